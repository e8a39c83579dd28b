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
  - name: int_specifiers_unlinked
    description: >
      One row per specifier that leads to no module. Its language's verdict says whether it is
      missing, and at which name. With no verdict it is external.
  - name: int_file_units
    description: >
      One row per file of a language in which a unit of compilation can add members to another's
      types, with a key for its unit and those of the units that depend on it.
  - name: int_strategy_modules
    description: >
      One row per file of a family that has a `module_strategy` in `language_families`, with the
      module that the strategy puts it in.
  - name: int_strategy_imports
    description: >
      One row per specifier of such a file that is a path, with the nearest file or folder that it
      names, if there is one. A `package:` URI starts at the manifest of the package that it names.
  - name: int_strategy_links
    description: One row per specifier of such a file that names a module or a namespace.
  - name: int_strategy_verdicts
    description: >
      One row per specifier of such a file that is missing, or that names a file and no module.
