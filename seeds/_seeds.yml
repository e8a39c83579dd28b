seeds:
  - name: node_kinds
    description: One row per value of `kb_nodes.type`, with the specification that names it.
  - name: allowed_pairs
    description: >
      One row per edge type and pair of node kinds that it may join. With cardinality N:1, a source
      has at most one edge of that type.
  - name: zones
    description: >
      One row per policy zone: its edit policy, the folder that the contract gives it, and the names
      of folders that belong to it anywhere, separated by spaces.
  - name: file_languages
    description: >
      One row per language that is no code or has no reader, with the extensions by which its files
      are known where no reader names them. The category is code, configuration or prose.
  - name: language_families
    description: >
      One row per family of languages, with what decides whether a name that was not found is
      certainly missing, and whether a function that nothing calls may be dead. Lists are separated by spaces.
    columns:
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
      - name: macro_spaces
        description: The spaces in which a macro that can declare names is sought.
      - name: comment_types_in
        description: The language of the family, if any, in which comments declare types.
      - name: reflective_names
        description: Names that show that a file may declare more than its text spells out.
      - name: entry_functions
        description: Globs for the functions that a runtime or a library calls by their name.
      - name: entry_methods
        description: The same for methods, also of a type with no base.
      - name: built_in_names
        description: The names, first names of packages, and members that need no declaration.
