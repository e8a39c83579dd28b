models:
  - name: int_file_projects
    description: >
      One row per file whose projects limit what it sees of a namespace. `project_set` is a key for
      the set of projects that compile it, which is usually one.
  - name: int_project_sets_visible
    description: One row per pair of project sets where the first can see the second's types.
  - name: int_source_roots
    description: >
      One row per file that declares a namespace, with the folder at which its namespaces start,
      such as `src/main/java`.
  - name: int_duplicate_types
    description: One row per declaration of a type whose full name another type has too.
  - name: int_duplicate_types_chosen
    description: >
      One row per file and duplicated type name that it uses, with the type that it means: its own,
      then that of its source root, of the nearest folder in its project, or of a dependency. If two
      are equally near, the entity is `ambiguous_id`.
  - name: int_partial_types
    description: One row per part of a partial type, with the first part, which stands for them all.
  - name: int_definitions
    description: >
      One row per definition, with the entity that it defines. Several definitions can share an
      entity, as the parts of a partial type, the files of a module and the blocks of a namespace do.
  - name: int_submodules
    description: One row per name under which a module or a namespace holds another.
  - name: int_bindings
    description: >
      The symbol table: one row per container, name and definition of that name. An import is an
      alias, whose `target_id` is a path that has not been followed yet.
  - name: int_star_bindings
    description: >
      One row per name that a star import assigns in a module, with the definition that the name has
      in the module that declares it.
  - name: int_bindings_used
    description: >
      One row per binding that some path may look up, and per namespace. A name with duplicate types
      or too many overloads has a single row, with `ambiguous_id`.
  - name: int_path_starts
    description: >
      One row per path and container in which its first name is looked up. If `is_lexical`, the
      scopes around that container are searched too. An import that leaves the graph starts in the
      library.
  - name: int_path_starts_shared
    description: >
      One row per start of a path that other files can depend on: that of an alias, a star import or
      a base. Most edits leave this table as it is, and so resolve no other file's paths again.
  - name: int_scope_chains
    description: >
      One row per scope in which a bare name is used and container around it. The lowest `distance`
      is searched first.
  - name: int_inclusions
    description: >
      One row per star import or base, by which a container takes in the names of another. Most rows
      give the other as a path, not yet resolved.
  - name: int_paths_pass_1
    description: >
      One row per path of a star import or a base and entity that it leads to, through declared
      names and aliases alone.
  - name: int_paths_pass_2
    description: >
      One row per such path and entity that it leads to, now also through the star imports and the
      bases that the first pass resolved.
  - name: int_paths_resolved
    description: One row per path and entity that it leads to.
    columns:
      - name: outcome
        description: found, ambiguous, external or unknown. The last two end at a library entity.
      - name: enclosing_type_id
        description: For a bare name that means a member of a type around it, that type.
      - name: absent_name
        description: The name at which the path failed. `sought_in_id` is where it was looked up.
      - name: is_qualifier
        description: Whether further names follow the absent one.
  - name: int_path_targets
    description: One row per entity that some path leads to.
  - name: int_containers_included
    description: >
      One row per container and another whose names it offers through a chain of star imports. Those
      that assign names are left out, since their names are bindings already.
  - name: int_star_closure
    description: One row per container and another that it reaches through any chain of star imports.
