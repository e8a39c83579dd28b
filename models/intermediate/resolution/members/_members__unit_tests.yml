unit_tests:
  - name: a_diamonds_top_comes_last_and_cycles_end
    model: int_ancestors
    given:
      - input: ref('int_bases')
        format: csv
        rows: |
          type_id,base_id,position,relation,is_ambiguous
          4,2,1,extends,false
          4,3,2,extends,false
          2,1,1,extends,false
          3,1,1,extends,false
          8,9,1,extends,false
          9,8,1,extends,false
      - input: ref('int_given_ancestors')
        rows: []
    expect:
      format: csv
      rows: |
        type_id,ancestor_id,position
        4,2,1
        4,3,2
        4,1,3
        2,1,1
        3,1,1
        8,9,1
        9,8,1

  - name: c3_keeps_the_order_that_each_base_gives_its_own
    description: 6 extends 4 and 5, 4 extends 1 and 2, and 5 extends 1 and 3.
    model: int_ancestors
    given:
      - input: ref('int_bases')
        format: csv
        rows: |
          type_id,base_id,position,lookup,is_ambiguous
          4,1,1,c3,false
          4,2,2,c3,false
          5,1,1,c3,false
          5,3,2,c3,false
          6,4,1,c3,false
          6,5,2,c3,false
      - {input: ref('int_given_ancestors'), rows: []}
    expect:
      format: csv
      rows: |
        type_id,ancestor_id,position
        4,1,1
        4,2,2
        5,1,1
        5,3,2
        6,4,1
        6,5,2
        6,1,3
        6,2,4
        6,3,5

  - name: type_arguments_pass_up_through_each_base
    description: 3 extends 2<string>, and 2<T> extends 1<T>. The string is 7, and T is 8.
    model: int_ancestors
    given:
      - input: ref('int_bases')
        rows:
          - {type_id: 3, base_id: 2, position: 1, relation: extends, is_ambiguous: false,
            arguments: '[{place: "0", entity_id: 7, slot: null}]'}
          - {type_id: 2, base_id: 1, position: 1, relation: extends, is_ambiguous: false,
            arguments: '[{place: "0", entity_id: 8, slot: "0"}]'}
      - {input: ref('int_given_ancestors'), rows: []}
    expect:
      rows:
        - {type_id: 3, ancestor_id: 2, arguments: '[{place: "0", entity_id: 7, slot: null}]'}
        - {type_id: 3, ancestor_id: 1, arguments: '[{place: "0", entity_id: 7, slot: null}]'}
        - {type_id: 2, ancestor_id: 1, arguments: '[{place: "0", entity_id: 8, slot: "0"}]'}

  - name: an_impl_block_gives_its_base_to_its_type_and_two_meanings_are_ambiguous
    model: int_bases
    given:
      - input: ref('stg_code_bases')
        rows:
          - {file_id: 9, definition_id: 1, type_id: 5, position: 0}
          - {file_id: 9, definition_id: 2, type_id: 6, position: 0}
      - {input: ref('stg_code_files'), rows: [{file_id: 9}]}
      - input: ref('int_definitions')
        rows:
          - {definition_id: 1, entity_id: 1, role: block, attached_to_id: 40}
          - {definition_id: 2, entity_id: 2, role: type}
          - {definition_id: 600, is_conditional: false}
      - input: ref('stg_code_types')
        rows:
          - {type_id: 5, place: "", path_id: 50}
          - {type_id: 6, place: "", path_id: 60}
      - input: ref('int_types')
        rows: [{type_id: 5}, {type_id: 6}]
      - input: ref('int_paths_resolved')
        rows:
          - {path_id: 40, entity_id: 400}
          - {path_id: 50, entity_id: 500}
          - {path_id: 60, entity_id: 600}
          - {path_id: 60, entity_id: 601}
    expect:
      rows:
        - {type_id: 400, base_id: 500, is_ambiguous: false}
        - {type_id: 2, base_id: 600, is_ambiguous: true}
        - {type_id: 2, base_id: 601, is_ambiguous: true}

  - name: only_an_overloadable_function_is_held_to_its_number_of_parameters
    model: int_entities
    given:
      - input: ref('int_definitions')
        format: csv
        rows: |
          definition_id,entity_id,role,is_overloadable
          1,1,function,true
          2,2,function,true
          3,3,function,false
          4,4,alias,false
      - input: ref('stg_code_parameters')
        format: csv
        rows: |
          definition_id,is_optional,is_variadic
          1,false,false
          1,true,false
          2,false,true
          3,false,false
      - {input: ref('int_types'), rows: []}
      - {input: ref('int_given_definition_types'), rows: []}
    expect:
      rows:
        - {entity_id: 1, min_arity: 1, max_arity: 2}
        - {entity_id: 2, min_arity: 0, max_arity: 1000000}
        - {entity_id: 3, min_arity: 0, max_arity: 1000000}

  - name: an_alias_is_followed_and_an_attached_method_joins_its_type
    model: int_own_members
    given:
      - input: ref('int_bindings')
        rows:
          - {container_id: 100, name: run, entity_id: 1, role: alias, target_id: 11}
          - {container_id: 100, name: lost, entity_id: 2, role: alias, target_id: 12}
      - input: ref('int_definitions')
        rows:
          - {entity_id: 3, name: stop, role: function, attached_to_id: 13}
      - input: ref('int_paths_resolved')
        rows:
          - {path_id: 11, entity_id: 7}
          - {path_id: 13, entity_id: 200}
      - {input: ref('int_entities'), rows: []}
    expect:
      rows:
        - {owner_id: 100, name: run, entity_id: 7, is_attached: false}
        - {owner_id: 200, name: stop, entity_id: 3, is_attached: true}

  - name: a_type_has_members_from_itself_and_its_ancestors_and_a_module_from_star_imports
    model: int_member_providers
    given:
      - {input: ref('int_union_alternatives'), rows: []}
      - input: ref('int_own_members')
        rows: [{owner_id: 2, is_attached: false}]
      - input: ref('int_ancestors')
        rows: [{type_id: 2, ancestor_id: 1, position: 1}]
      - input: ref('int_containers_included')
        rows:
          - {container_id: 100, included_id: 200, depth: 1}
          - {container_id: 200, included_id: 100, depth: 1}
      - {input: ref('int_entities'), rows: []}
    expect:
      rows:
        - {owner_id: 2, provider_id: 2, position: 0}
        - {owner_id: 2, provider_id: 1, position: 1}
        - {owner_id: 100, provider_id: 200, position: 1}
        - {owner_id: 200, provider_id: 100, position: 1}

  - name: only_used_names_are_kept_and_a_framework_stub_is_never_hidden
    description: Type 1 is a framework's stub, type 2 is not, and 3 is given a member of type 2.
    model: int_members_used
    given:
      - {input: ref('int_duplicate_types'), rows: []}
      - input: ref('int_own_members')
        rows:
          - {owner_id: 1, name: save, entity_id: 10, is_overloadable: false}
          - {owner_id: 2, name: save, entity_id: 20, is_overloadable: false}
          - {owner_id: 2, name: unused, entity_id: 21, is_overloadable: false}
      - input: ref('int_given_members')
        format: sql
        rows: select 3 as owner_id, 'save' as name, 20 as entity_id, 7 as position
      - input: ref('int_given_ancestors')
        format: sql
        rows: select unnest([1, 2]) as ancestor_id
      - input: ref('int_entities')
        rows: [{entity_id: 1, is_library: true}, {entity_id: 2, is_library: false}, {entity_id: 20}]
      - input: ref('int_step_names')
        format: sql
        rows: select hash('save') as name_key
    expect:
      format: csv
      rows: |
        owner_id,entity_id,is_never_hidden,given_position
        1,10,true,
        2,20,false,
        3,20,false,7

  - name: a_name_with_too_many_overloads_is_one_ambiguous_member
    description: Type 1 has three overloads and type 2 has two, with a limit of two.
    model: int_members_used
    given:
      - input: ref('int_own_members')
        format: csv
        rows: |
          owner_id,name,entity_id,is_overloadable
          1,put,10,true
          1,put,11,true
          1,put,12,true
          2,put,20,true
          2,put,21,true
      - input: ref('int_given_members')
        format: sql
        rows: select 0 as owner_id, '' as name, 0 as entity_id, 0 as position
      - {input: ref('int_given_ancestors'), format: sql, rows: select 0 as ancestor_id}
      - {input: ref('int_step_names'), format: sql, rows: select hash('put') as name_key}
      - {input: ref('int_entities'), rows: []}
      - {input: ref('int_duplicate_types'), rows: []}
    overrides:
      macros: {max_overloads: "2", ambiguous_id: "99"}
    expect:
      rows:
        - {owner_id: 1, entity_id: 99}
        - {owner_id: 2, entity_id: 20}
        - {owner_id: 2, entity_id: 21}

  - name: super_has_what_follows_its_class_among_the_ancestors_of_self
    description: Type 4 has the ancestors 3, 2 and 1, and each of them has `save`.
    model: int_member_candidates
    given:
      - input: ref('int_super_lookups')
        rows: [{owner_id: -2, class_id: 2, self_id: 4, name: save}]
      - input: ref('int_ancestors')
        rows:
          - {type_id: 4, ancestor_id: 3, position: 1}
          - {type_id: 4, ancestor_id: 2, position: 2}
          - {type_id: 4, ancestor_id: 1, position: 3}
      - input: ref('int_members_used')
        format: sql
        rows: |
          select
              range as owner_id, 10 * range as entity_id, hash('save') as name_key,
              false as is_given, null::integer as given_position, null::text as extends_all_of
          from range(1, 4)
      - {input: ref('int_member_providers'), rows: []}
      - {input: ref('int_types_named'), rows: []}
    expect:
      rows:
        - {owner_id: -2, entity_id: 10}

  - name: the_nearest_member_hides_the_others_but_no_overload
    description: Name 1 is overridden, name 2 is overloaded, and name 3 is only ever assigned.
    model: int_members
    given:
      - input: ref('int_member_candidates')
        format: csv
        rows: |
          owner_id,name_key,entity_id,position,preference,spaces,is_extension,is_never_hidden,is_only_assigned
          9,1,10,0,0,15,false,false,false
          9,1,11,1,0,15,false,false,false
          9,2,20,0,0,15,false,true,false
          9,2,21,1,0,15,false,true,false
          9,3,30,0,1,15,false,false,true
          9,3,31,1,1,15,false,false,true
    expect:
      rows: [{entity_id: 10}, {entity_id: 20}, {entity_id: 21}, {entity_id: 30}, {entity_id: 31}]

  - name: a_type_is_open_to_unseen_members_where_an_ancestor_is_from_outside
    model: int_type_traits
    given:
      - {input: ref('language_families'), rows: []}
      - {input: ref('int_bases'), rows: []}
      - input: ref('int_entities')
        format: csv
        rows: |
          entity_id,family,name,role,is_library
          1,java,Closed,type,false
          2,java,Open,type,false
          3,java,Object,type,true
      - input: ref('int_ancestors')
        rows:
          - {type_id: 1, ancestor_id: 3}
          - {type_id: 2, ancestor_id: 99}
    overrides:
      macros: {library_key: "3"}
    expect:
      rows:
        - {entity_id: 1, has_outside_ancestor: false}
        - {entity_id: 2, has_outside_ancestor: true}
        - {entity_id: 3, has_outside_ancestor: false}
