models:
  - name: int_file_modules
    description: >
      One row per source file, with the module that its shared top-level names go to. It unites each
      language's model.
  - name: int_specifiers
    description: One row per file and module that it names, as its imports spell that.
  - name: int_module_links
    description: >
      One row per meaning of an import's specifier in a file, per submodule of a module, and per
      module that another star-imports unasked. It unites each language's model.
