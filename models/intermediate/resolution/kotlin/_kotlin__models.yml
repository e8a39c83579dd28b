models:
  - name: int_kotlin_links
    description: >
      One row per class by which Java reaches the top-level functions of a Kotlin file. It stands
      for the file's whole package.
  - name: int_kotlin_actuals
    description: OVERRIDES from each `actual` declaration to the `expect` declaration that it fulfils.
  - name: int_kotlin_extensions_unseen
    description: >
      One row per file and extension that has the name of a member which the file uses, and that is
      private, or neither imported nor declared in a package or a type around that use.
