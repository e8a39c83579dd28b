unit_tests:
  - name: a_union_has_a_target_for_each_type_and_a_tie_is_ambiguous
    model: int_calls_resolved
    given:
      - {input: ref('int_c_prototypes'), rows: []}
      - input: ref('stg_code_calls')
        rows:
          - {call_id: 1, callee_id: 1, name: run}
          - {call_id: 2, callee_id: 2, name: put}
      - input: ref('int_values_round_4')
        format: csv
        rows: |
          expression_id,owner_id,target_id,position
          1,100,10,0
          1,200,20,0
          2,100,11,0
          2,100,12,0
          2,100,13,0
      - input: ref('int_overloads_round_4')
        format: sql
        rows: >
          select
          2 as call_id, [11, 12] as function_ids, null::bigint[] as callee_ids, false as is_undecided
      - input: ref('int_entities')
        format: csv
        rows: |
          entity_id,role,is_overloadable,is_conditional
          10,function,false,false
          20,function,false,false
          11,function,true,false
          12,function,true,false
          13,function,true,false
      - input: ref('int_constructors')
        rows: []
    expect:
      format: csv
      rows: |
        call_id,target_id,is_ambiguous
        1,10,false
        1,20,false
        2,11,true
        2,12,true

  - name: creating_an_object_calls_its_one_constructor_or_else_the_type
    model: int_calls_resolved
    given:
      - {input: ref('int_c_prototypes'), rows: []}
      - input: ref('stg_code_calls')
        rows:
          - {call_id: 1, callee_id: 1, name: Order}
          - {call_id: 2, callee_id: 2, name: Line}
      - input: ref('int_values_round_4')
        rows:
          - {expression_id: 1, target_id: 100, position: 0}
          - {expression_id: 2, target_id: 200, position: 0}
      - input: ref('int_entities')
        rows:
          - {entity_id: 100, role: type}
          - {entity_id: 200, role: type}
          - {entity_id: 101, role: constructor, is_overloadable: false, is_symbol: true}
      - input: ref('int_constructors')
        rows: [{type_id: 100, entity_id: 101}]
      - {input: ref('int_overloads_round_4'), rows: []}
    expect:
      rows:
        - {call_id: 1, target_id: 101, created_id: 100}
        - {call_id: 2, target_id: 200, created_id: 200}

  - name: the_kind_of_edge_follows_the_target_and_whether_it_is_called
    model: int_references
    given:
      - {input: ref('int_c_prototypes'), rows: []}
      - input: ref('stg_code_calls')
        rows:
          - {file_id: 1, call_id: 1, name: function}
          - {file_id: 1, call_id: 2, name: held}
      - input: ref('int_calls_resolved')
        rows: [{call_id: 1, target_id: 10}, {call_id: 2, target_id: 20}]
      - input: ref('stg_code_mentions')
        rows:
          - {file_id: 1, expression_id: 3, name: passed}
          - {file_id: 1, expression_id: 4, name: Type}
      - input: ref('int_mention_targets')
        format: sql
        rows: >
          select unnest([3, 4]) as expression_id, unnest([10, 30]) as target_id,
          false as is_ambiguous, null::bigint as expected_id
      - input: ref('int_indirect_targets')
        format: sql
        rows: select 0 as call_id, 0 as target_id, false as is_call
      - {input: ref('int_default_build_variants'), rows: []}
      - {input: ref('int_inactive_lines'), rows: []}
      - input: ref('int_entities')
        rows:
          - {entity_id: 10, role: function}
          - {entity_id: 20, role: value}
          - {entity_id: 30, role: type}
      - input: ref('stg_files')
        rows: [{file_id: 1}]
      - {input: ref('stg_symbols'), rows: []}
      - {input: ref('int_given_targets'), rows: []}
    expect:
      rows:
        - {name: function, type: CALLS}
        - {name: held, type: REFERENCES}
        - {name: passed, type: REFERENCES}
        - {name: Type, type: USES}

  - name: each_unlinked_call_has_its_reason
    model: int_references_unresolved
    given:
      - input: ref('int_references_unlinked')
        format: csv
        rows: |
          name,type,expression_id,has_target,is_ambiguous
          tie,CALLS,1,true,true
          stubbed,CALLS,2,true,false
          inherited,CALLS,3,false,false
          untyped,CALLS,4,false,false
      - input: ref('stg_code_expressions')
        rows: [{expression_id: 3, receiver_id: 9}]
      - input: ref('int_unlinked_receivers')
        rows: [{expression_id: 9, is_in_graph: true, may_be_outside: true}]
      - {input: ref('int_entities'), rows: []}
      - {input: ref('int_paths_failed'), rows: []}
      - {input: ref('int_paths_broken'), rows: []}
      - {input: ref('int_built_in_names'), rows: []}
    expect:
      rows:
        - {name: tie, reason: ambiguous}
        - {name: stubbed, reason: external}
        - {name: inherited, reason: external}
        - {name: untyped, reason: unknown}

  - name: a_member_of_super_may_come_from_a_base_outside_the_graph
    description: The receiver 9 is the `super` of class 100, which extends a library's class.
    model: int_unlinked_receivers
    given:
      - {input: ref('int_references_unlinked'), rows: [{expression_id: 3}]}
      - {input: ref('stg_code_expressions'), rows: [{expression_id: 3, receiver_id: 9}]}
      - {input: ref('int_values_round_4'), rows: [{expression_id: 9, head_id: -100}]}
      - {input: ref('int_entities'), rows: [{entity_id: 100, is_library: false}]}
      - {input: ref('int_type_traits'), rows: [{entity_id: 100, has_outside_ancestor: true}]}
      - {input: ref('int_file_modules'), rows: []}
      - {input: ref('int_given_ancestors'), rows: []}
      - {input: ref('int_paths_broken'), rows: []}
    expect:
      rows: [{expression_id: 9, is_in_graph: true, may_be_outside: true}]

  - name: a_class_implements_an_interface_and_an_interface_extends_one
    model: int_base_references
    given:
      - input: ref('int_bases')
        format: csv
        rows: |
          type_id,definition_id,base_id,path_id,position,relation
          1,1,2,12,1,inherits
          1,1,3,13,2,inherits
          3,3,4,14,1,inherits
      - input: ref('int_entities')
        rows:
          - {entity_id: 1, kind: class}
          - {entity_id: 2, kind: class}
          - {entity_id: 3, kind: interface}
          - {entity_id: 4, kind: interface}
      - input: ref('int_definitions')
        rows:
          - {definition_id: 1, node_id: 00000000-0000-0000-0000-000000000001}
          - {definition_id: 3, node_id: 00000000-0000-0000-0000-000000000003}
      - input: ref('stg_code_paths')
        rows:
          - {path_id: 12, names: "[Base]"}
          - {path_id: 13, names: "[IList]"}
          - {path_id: 14, names: "[ICollection]"}
      - {input: ref('int_paths_failed'), rows: []}
    expect:
      rows:
        - {name: Base, type: EXTENDS}
        - {name: IList, type: IMPLEMENTS}
        - {name: ICollection, type: EXTENDS}

  - name: a_method_overrides_only_the_nearest_of_its_name
    description: Type 3 extends 2, which extends 1, and each has `save`.
    model: int_overrides
    given:
      - {input: ref('int_c_prototypes'), rows: []}
      - input: ref('int_own_members')
        rows:
          - {owner_id: 1, name: save, entity_id: 10, is_extension: false}
          - {owner_id: 2, name: save, entity_id: 20, is_extension: false}
          - {owner_id: 3, name: save, entity_id: 30, is_extension: false}
      - input: ref('int_entities')
        format: csv
        rows: |
          entity_id,is_virtual,spaces,node_id
          10,true,15,00000000-0000-0000-0000-000000000010
          20,true,15,00000000-0000-0000-0000-000000000020
          30,true,15,00000000-0000-0000-0000-000000000030
      - input: ref('int_definitions')
        rows: [{definition_id: 10}, {definition_id: 20}, {definition_id: 30}]
      - input: ref('int_bases')
        rows:
          - {type_id: 3, base_id: 2, relation: extends, is_ambiguous: false}
          - {type_id: 2, base_id: 1, relation: extends, is_ambiguous: false}
      - input: ref('int_ancestors')
        rows: [{type_id: 2, ancestor_id: 1, position: 1, is_inherited: true}]
      - {input: ref('int_parameters'), rows: []}
    expect:
      format: csv
      rows: |
        src_id,dst_id
        00000000-0000-0000-0000-000000000030,00000000-0000-0000-0000-000000000020
        00000000-0000-0000-0000-000000000020,00000000-0000-0000-0000-000000000010

  - name: an_import_leads_to_the_file_of_a_module_or_of_the_thing_imported
    model: int_imports_resolved
    given:
      - input: ref('stg_code_imports')
        rows:
          - {file_id: 1, path_id: 11, is_module_only: false}
          - {file_id: 1, path_id: 12, is_module_only: false}
          - {file_id: 1, path_id: 13, is_module_only: false}
      - input: ref('stg_code_paths')
        rows:
          - {path_id: 11, specifier: shop}
          - {path_id: 12, specifier: barrel, names: "[Order]"}
          - {path_id: 13, specifier: outside}
      - input: ref('int_paths_resolved')
        rows:
          - {path_id: 11, entity_id: 100}
          - {path_id: 12, entity_id: 30}
          - {path_id: 13, entity_id: 999}
      - input: ref('int_file_modules')
        rows: [{file_id: 2, module_id: 100}]
      - input: ref('int_entities')
        rows: [{entity_id: 30, file_id: 3, is_library: false}]
      - {input: ref('int_definitions'), rows: []}
      - {input: ref('int_bindings'), rows: []}
      - {input: ref('stg_files'), rows: [{file_id: 1}]}
      - {input: ref('int_paths_failed'), rows: []}
      - {input: ref('int_specifiers_unlinked'), rows: []}
    expect:
      rows:
        - {name: shop, target_file_id: 2}
        - {name: Order, target_file_id: 3}
        - {name: outside, target_file_id: null}
