models:
  - name: int_file_projects
    description: One row per C# or Java file, with a key for the set of projects that compile it.
  - name: int_project_sets_visible
    description: One row per set of projects and set whose namespaces it can look into.
  - name: int_source_roots
    description: One row per file that declares a namespace, with the folder that namespaces start in.
  - name: int_duplicate_types
    description: One row per declaration of a type that shares its namespace and name with another.
  - name: int_duplicate_types_chosen
    description: >
      One row per file and name of twins that it uses, with the one that it means: its own, that of
      its source root, of the nearest folder in its project, or of a dependency. Where two are
      equally near, the entity is `ambiguous_id`.
  - name: int_partial_types
    description: One row per part of a partial type, with the first part in its project.
  - name: int_definitions
    description: >
      One row per definition. Its `entity_id` is the thing that it defines, which several may share,
      as the parts of a partial type, the files of a module and the blocks of a namespace do.
  - name: int_submodules
    description: One row per name under which a module or namespace holds another.
  - name: int_containers_included
    description: One row per container and other whose names it offers through star imports.
  - name: int_bindings
    description: >
      One row per name that a container declares. A container is a module, a namespace or a type, or
      the private names of one file or block. Aliases are not followed yet.
  - name: int_star_bindings
    description: >
      One row per name that a star import assigns in a module, as Python's does, with what the
      name means in the module that declares it.
  - name: int_bindings_used
    description: >
      The bindings that resolving the paths can need: namespaces, and the names that some path uses.
  - name: int_path_starts
    description: >
      One row per path and container that it starts in. An import that leaves the graph starts in
      the library.
  - name: int_path_starts_shared
    description: >
      The starts of the paths that other files' paths can depend on: those of aliases, star imports
      and bases. Most edits leave them as they are.
  - name: int_scope_chains
    description: >
      One row per scope that a bare name starts in and container around it, with how far out that
      lies.
  - name: int_inclusions
    description: >
      One row per container and other container whose names it takes in, through a star import or a
      base. Most rows give that other one as a path, not yet resolved.
  - name: int_paths_pass_1
    description: >
      One row per path of a star import or a base and thing that it leads to, through declared names
      and aliases alone.
  - name: int_paths_pass_2
    description: The same paths as in the first pass, now seeing what that pass included.
  - name: int_star_closure
    description: One row per container and another whose names it star-imports, at any depth.
  - name: int_paths_resolved
    description: >
      One row per path and entity that it leads to. `outcome` is found, ambiguous, external or
      unknown, and the last two end at a library entity. `holder_id` is the type around a bare name that means one of
      that type's members.
  - name: int_path_targets
    description: One row per entity that some path leads to.
