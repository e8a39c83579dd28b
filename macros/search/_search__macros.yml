macros:
  - name: tokens_of
    description: The runs of two or more letters and digits in a text.
  - name: terms_of
    description: The stems of a token and of its camel-case parts, for passages and queries alike.
