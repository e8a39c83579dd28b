models:
  - name: int_contents
    description: >
      One row per file, page or added paper: its blob, its node, and what goes before the name of a
      node inside it.
