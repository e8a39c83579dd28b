unit_tests:
  - name: paths_follow_aliases_and_end_on_cycles
    description: >
      Module 1 has `a`, an alias of `b` in module 2, and `x` and `y`, which are aliases of each other.
    model: int_paths_resolved
    given:
      - {input: ref('int_c_unseen'), rows: []}
      - {input: ref('int_duplicate_types_chosen'), rows: []}
      - input: ref('int_path_starts')
        format: sql
        rows: &starts |
          select
              *, 'python' as family, false as is_lexical, 15 as spaces, 0 as type_arity,
              null::ubigint as project_set, null::ubigint as unlinked_key
          from (values
              (101, 1::bigint, ['a']), (102, 2, ['b']), (103, 1, ['x']), (104, 1, ['y']), (105, 2, ['c'])
          ) as paths (path_id, start_id, names)
      - {input: ref('int_path_starts_shared'), format: sql, rows: *starts}
      - input: ref('int_bindings_used')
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
        - {container_id: 2, enclosing_type_id: 2, distance: 0}
        - {container_id: 1, enclosing_type_id: null, distance: 1000}
        - {container_id: 100, enclosing_type_id: null, distance: 1001}

  - name: a_star_import_is_seen_unless_the_module_has_the_name_itself
    description: Module 1 declares `a` and star-imports module 2, which declares `a` and `b`.
    model: int_paths_resolved
    given:
      - {input: ref('int_c_unseen'), rows: []}
      - {input: ref('int_duplicate_types_chosen'), rows: []}
      - input: ref('int_path_starts')
        rows:
          - {path_id: 101, start_id: 1, is_lexical: false, names: '[a]', spaces: 15, family: python}
          - {path_id: 102, start_id: 1, is_lexical: false, names: '[b]', spaces: 15, family: python}
      - input: ref('int_bindings_used')
        format: csv
        rows: |
          container_id,name,entity_id,role,spaces
          1,a,10,function,15
          2,a,20,function,15
          2,b,21,function,15
      - input: ref('int_inclusions')
        rows:
          - {container_id: 1, path_id: 100, continues_namespace: false}
      - input: ref('int_paths_pass_2')
        rows:
          - {path_id: 100, entity_id: 2, outcome: found}
      - {input: ref('int_path_starts_shared'), rows: []}
      - {input: ref('int_scope_chains'), rows: []}
      - {input: ref('int_project_sets_visible'), rows: []}
    expect:
      rows:
        - {path_id: 101, entity_id: 10}
        - {path_id: 102, entity_id: 21}

  - name: the_parts_of_a_partial_type_are_one_entity_within_their_project
    model: int_partial_types
    given:
      - input: ref('stg_code_definitions')
        format: csv
        rows: |
          file_id,definition_id,role,symbol,is_partial,type_arity
          1,11,type,0,true,0
          2,21,type,0,true,0
          3,31,type,0,true,0
      - input: ref('stg_code_files')
        rows:
          - {file_id: 1, path: shop/Order.cs}
          - {file_id: 2, path: shop/OrderLines.cs}
          - {file_id: 3, path: other/Order.cs}
      - input: ref('int_source_roots')
        rows:
          - {file_id: 1, project_set: 7}
          - {file_id: 2, project_set: 7}
          - {file_id: 3, project_set: 8}
      - input: ref('stg_symbols')
        rows:
          - {file_id: 1, symbol: 0, namespace: Shop, name: Order}
          - {file_id: 2, symbol: 0, namespace: Shop, name: Order}
          - {file_id: 3, symbol: 0, namespace: Shop, name: Order}
    expect:
      rows:
        - {definition_id: 11, first_part_id: 11}
        - {definition_id: 21, first_part_id: 11}
        - {definition_id: 31, first_part_id: 31}

  - name: star_imports_may_form_a_cycle_and_a_base_is_none
    model: int_containers_included
    given:
      - input: ref('int_inclusions')
        rows:
          - {container_id: 100, included_id: 200, is_base: false}
          - {container_id: 200, included_id: 100, is_base: false}
          - {container_id: 2, included_id: 1, is_base: true}
      - {input: ref('int_paths_resolved'), rows: []}
    expect:
      rows:
        - {container_id: 100, included_id: 200, depth: 1}
        - {container_id: 200, included_id: 100, depth: 1}

  - name: a_shared_name_goes_to_the_module_and_a_private_one_stays_in_its_file
    model: int_bindings
    given:
      - input: ref('int_star_bindings')
        format: sql
        rows: select 0 as container_id where false
      - input: ref('int_definitions')
        format: csv
        rows: |
          definition_id,parent_id,parent_entity_id,entity_id,name,role,placement,preference
          1,,,100,,file,none,0
          2,1,100,2,shared,function,shared,0
          3,1,100,3,own,alias,private,0
          4,2,2,4,local,function,none,0
      - {input: ref('int_module_links'), rows: []}
      - input: ref('int_submodules')
        rows:
          - {container_id: 100, name: shared, entity_id: 200, preference: 1000}
      - {input: ref('int_path_starts'), rows: []}
    expect:
      rows:
        - {container_id: 100, name: shared, entity_id: 2, preference: 0}
        - {container_id: 1, name: own, entity_id: 3, preference: 0}
        - {container_id: 100, name: shared, entity_id: 200, preference: 1000}

  - name: an_import_starts_in_the_module_that_its_own_file_means_or_in_the_library
    model: int_path_starts
    overrides:
      macros: {library_module: "999"}
    given:
      - input: ref('stg_code_paths')
        rows:
          - {file_id: 1, path_id: 11, origin: module, specifier: utils}
          - {file_id: 2, path_id: 21, origin: module, specifier: utils}
          - {file_id: 2, path_id: 22, origin: scope, start_id: 20}
      - input: ref('int_module_links')
        rows:
          - {file_id: 1, name: utils, target_id: 100}
      - input: ref('stg_code_star_imports')
        rows: [{path_id: 11}]
      - {input: ref('int_definitions'), rows: []}
      - {input: ref('int_file_projects'), rows: []}
      - {input: ref('stg_code_bases'), rows: []}
      - {input: ref('stg_code_types'), rows: []}
    expect:
      rows:
        - {path_id: 11, start_id: 100, is_lexical: false, is_inclusion: true}
        - {path_id: 21, start_id: 999, is_lexical: false, is_inclusion: false}
        - {path_id: 22, start_id: 20, is_lexical: true, is_inclusion: false}

  - name: a_base_is_included_by_its_head_and_not_by_its_arguments
    model: int_inclusions
    given:
      - input: ref('int_definitions')
        rows:
          - {definition_id: 1, entity_id: 100, role: file}
          - {definition_id: 2, entity_id: 2, role: type}
      - input: ref('stg_code_star_imports')
        rows:
          - {definition_id: 1, path_id: 11, is_shared: true}
          - {definition_id: 1, path_id: 12, is_shared: false}
      - input: ref('stg_code_bases')
        rows: [{definition_id: 2, type_id: 5}]
      - input: ref('stg_code_types')
        rows:
          - {type_id: 5, place: "", path_id: 13}
          - {type_id: 5, place: "0", path_id: 14}
      - {input: ref('int_module_links'), rows: []}
      - {input: ref('int_projects_visible'), rows: []}
    expect:
      rows:
        - {container_id: 100, path_id: 11, is_base: false}
        - {container_id: 1, path_id: 12, is_base: false}
        - {container_id: 2, path_id: 13, is_base: true}
