models:
  - name: int_file_projects
    description: One row per C# or Java file, with a key for the set of projects that compile it.
  - name: int_project_sets_visible
    description: One row per set of projects and set whose namespaces it can look into.
  - name: int_definitions
    description: >
      One row per definition. Its `entity_id` is the thing that it defines, which several may share,
      as the parts of a partial type, the files of a module and the blocks of a namespace do.
  - name: int_bindings
    description: >
      One row per name that a container declares. A container is a module, a namespace or a type, or
      the private names of one file or block. Aliases are not followed yet.
  - name: int_path_starts
    description: >
      One row per path and container that it starts in. An import that leaves the graph starts in
      the library.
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
  - name: int_paths_resolved
    description: >
      One row per path and entity that it leads to. `outcome` is found, external or unknown, and the
      last two end at a library entity. `holder_id` is the type around a bare name that means one of
      that type's members.

unit_tests:
  - name: paths_follow_aliases_and_end_on_cycles
    description: >
      Module 1 has `a`, an alias of `b` in module 2, and `x` and `y`, which are aliases of each other.
    model: int_paths_resolved
    given:
      - input: ref('int_path_starts')
        format: sql
        rows: |
          select
              *, 'python' as family, false as is_lexical, 15 as spaces, 0 as type_arity,
              null::ubigint as project_set
          from (values
              (101, 1::bigint, ['a']), (102, 2, ['b']), (103, 1, ['x']), (104, 1, ['y']), (105, 2, ['c'])
          ) as paths (path_id, start_id, names)
      - input: ref('int_bindings')
        format: csv
        rows: |
          container_id,name,entity_id,role,target_id,spaces
          1,a,10,alias,102,15
          2,b,20,function,,15
          1,x,11,alias,104,15
          1,y,12,alias,103,15
      - input: ref('int_scope_chains')
        rows: []
      - input: ref('int_inclusions')
        rows: []
      - input: ref('int_paths_pass_2')
        rows: []
      - input: ref('int_project_sets_visible')
        rows: []
    expect:
      format: csv
      rows: |
        path_id,outcome
        101,found
        102,found
        103,unknown
        104,unknown
        105,unknown

  - name: inner_scopes_are_nearer_and_private_names_come_first
    model: int_scope_chains
    given:
      - input: ref('int_path_starts')
        rows:
          - {start_id: 2, is_lexical: true}
      - input: ref('int_definitions')
        rows:
          - {definition_id: 1, entity_id: 100, role: file}
          - {definition_id: 2, entity_id: 2, role: type, outer_scope_id: 1}
    expect:
      rows:
        - {container_id: 2, holder_id: 2, distance: 0}
        - {container_id: 1, holder_id: null, distance: 1000}
        - {container_id: 100, holder_id: null, distance: 1001}
