macros:
  - name: paired_by_name
    description: >-
      The old and new items of each change, with a `pair_key` that is the same for an old one and the new one
      that it became, and null for the rest. `within` lists the columns that identify a change.
  - name: paired_by_text
    description: >-
      The two sides of each rename, with a shared `rename_key`. A rename is an old and a new symbol of one file
      whose `content` differs in their names alone, where no other symbol fits either.
