models:
  - name: int_built_in_names
    description: One row per family and name that needs no declaration in it.
  - name: int_files_reflective
    description: >
      One row per file that may declare names that cannot be read from it, through reflection, code
      generation or a macro. With `only_types`, that holds for the members of its types alone.
  - name: int_namespaces_owned
    description: >
      One row per namespace that holds types of the graph, and that no library is known to share.
  - name: int_containers_incomplete
    description: >
      One row per scope, module or type that may have names beyond those that the graph knows.
  - name: int_paths_failed
    description: >
      One row per path that leads to nothing in the graph, with the reason and the name at which it
      failed.
    columns:
      - name: placeholder_id
        description: The library entity at which the path ended, for want of a real one.
      - name: is_broken
        description: Whether it was meant to lead into the repository.
      - name: file_lacks_inclusion
        description: Whether a base or a star import of its file is missing.
  - name: int_paths_broken
    description: One row per file and placeholder at which a path into the repository ended.
  - name: int_modules_importing_extensions
    description: One row per file that imports a library which may add methods to any type.
  - name: int_members_missing
    description: >
      One row per member that a file names and that its receiver certainly lacks.
