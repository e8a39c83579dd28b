macros:
  - name: tokens_of
    description: The runs of two or more letters, digits and underscores in a text.
  - name: terms_of
    description: The stems of a token and of its parts, for passages and queries alike.
