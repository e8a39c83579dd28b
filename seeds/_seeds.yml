seeds:
  - name: node_kinds
    description: One row per value of `kb_nodes.type`, with the specification that names it.
  - name: allowed_pairs
    description: >
      One row per edge type and pair of node kinds that it may join. With cardinality N:1, a source
      has at most one edge of that type.
  - name: file_languages
    description: >
      One row per language that is no code or has no reader, with the extensions by which its files
      are known where no reader names them. The category is code, configuration or prose.
  - name: test_runners
    description: >
      One row per way to recognise a test and to name it to its runner. `kb_test_runners` describes
      the columns. Lists are separated by spaces.
  - name: language_families
    description: >
      One row per family of languages, with the rules in which the families differ: how names and
      overloads are resolved, when a name that was not found is certainly missing, and which
      functions a runtime calls. Lists are separated by spaces.
    columns:
      - name: module_strategy
        description: >
          How files share their top-level names, and what an import names. With `path`, each file
          is a module. With `folder`, each folder is one. With `namespace`, an import names a
          namespace that files declare. With `global`, all files share their names, and an import
          only says which file is needed. It is null for a family that has models of its own.
      - name: module_separator
        description: What joins the parts of a module's name in an import, if that is not a slash.
      - name: module_paths
        description: >
          Where an imported file or folder is looked for, with `?` for its name. Each is tried in
          the importing file's folder, and then in each folder above it. The default is `?`.
      - name: has_closed_scopes
        description: Whether a bare name must be declared, imported or built in.
      - name: has_contextual_names
        description: >
          Whether a bare name that is only read can get its meaning from where it stands, as a case
          label or a macro's argument does.
      - name: has_dynamic_members
        description: Whether running code can add members to an object or a module.
      - name: has_extensions
        description: Whether importing a library can add methods to the repository's own types.
      - name: has_reified_generics
        description: >
          Whether overloads are compared with all their type arguments in place, as in C#. Where
          type arguments are erased, as in Java, only the outermost ones count.
      - name: project_registry
        description: >
          The registry, if any, whose projects decide which part of a namespace a file can see.
      - name: private_prefix
        description: A star import that assigns names leaves out those that start with this.
      - name: macro_spaces
        description: >
          The spaces in which a macro that can declare names is looked up, as a mask. 8 is the
          space that holds macros alone.
      - name: comment_types_in
        description: The language of the family, if any, in which comments declare types.
      - name: call_operator
        description: The method, if any, that runs when an instance is called.
      - name: reflective_names
        description: >
          Names that show that a file may declare more than its text spells out. One that starts with
          a dot shows that only of the file's types, unless the file itself declares it. One
          that ends in `()` counts only as a bare name.
      - name: entry_functions
        description: Globs for the functions that a runtime or a library calls by their name.
      - name: entry_methods
        description: The same for methods, also of a type with no base.
      - name: built_in_names
        description: The names, first names of packages, and members that need no declaration.
  - name: odoo_framework_names
    description: >
      One row per group of names that Odoo's framework supplies, which is seldom in the repository:
      the members of every model, the decorators of `odoo.api` and the parameters of fields. The
      members are complete for Odoo 19. Of earlier series, only the public ones are.
    columns:
      - name: dropped_in
        description: The first series that is known to lack the names. It is null if Odoo 19 has them.
  - name: finding_rules
    description: One row per value of `kb_findings.rule`.
    columns:
      - name: languages
        description: For a general rule, the languages that it checks, separated by spaces.
