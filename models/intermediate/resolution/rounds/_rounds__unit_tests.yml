unit_tests:
  - name: a_chain_carries_type_arguments_and_keeps_a_target_of_unknown_type
    description: >
      Expression 1 is a Box<Tree>. Its member `item` is a T, and a Tree's `leaf` has no known type.
    model: int_values_round_1
    given:
      - {input: ref('int_narrowings'), rows: []}
      - {input: ref('int_union_alternatives'), rows: []}
      - {input: ref('int_type_tags'), rows: []}
      - input: ref('int_chain_starts')
        rows:
          - {expression_id: 1, head_id: 100,
            term: '[{place: "", entity_id: 100, slot: null}, {place: "0", entity_id: 200, slot: null}]'}
      - input: ref('int_steps')
        format: csv
        rows: |
          expression_id,receiver_id,name_key,spaces,takes_any_receiver
          2,1,51,15,false
          3,2,52,15,false
          4,3,51,15,false
      - input: ref('int_transitions')
        rows:
          - {owner_id: 100, name_key: 51, spaces: 15, result_id: 1}
          - {owner_id: 200, name_key: 52, spaces: 15, result_id: 2}
      - input: ref('int_results')
        rows:
          - {result_id: 1, target_id: 101, result: '[{place: "", entity_id: 8, slot: "0"}]'}
          - {result_id: 2, target_id: 201, inferred_from_id: 77}
    expect:
      rows:
        - {expression_id: 1, owner_id: null, target_id: null, head_id: 100, inferred_from_id: null}
        - {expression_id: 2, owner_id: 100, target_id: 101, head_id: 200, inferred_from_id: null}
        - {expression_id: 3, owner_id: 200, target_id: 201, head_id: null, inferred_from_id: 77}

  - name: a_later_round_walks_on_from_a_type_that_the_last_one_inferred
    description: Expression 2 waits for the type of expression 77, and expression 3 is a member of it.
    model: int_values_round_2
    given:
      - {input: ref('int_narrowings'), rows: []}
      - {input: ref('int_union_alternatives'), rows: []}
      - {input: ref('int_type_tags'), rows: []}
      - input: ref('int_values_round_1')
        rows:
          - {expression_id: 1, head_id: 100,
            term: '[{place: "", entity_id: 100, slot: null}]'}
          - {expression_id: 2, target_id: 101, inferred_from_id: 77}
          - {expression_id: 77, head_id: 200,
            term: '[{place: "", entity_id: 200, slot: null}]'}
      - input: ref('int_steps')
        format: csv
        rows: |
          expression_id,receiver_id,name_key,spaces,takes_any_receiver
          2,1,51,15,false
          3,2,52,15,false
      - input: ref('int_transitions')
        rows:
          - {owner_id: 100, name_key: 51, spaces: 15, result_id: 1}
          - {owner_id: 200, name_key: 52, spaces: 15, result_id: 2}
      - input: ref('int_results')
        rows:
          - {result_id: 1, target_id: 101, inferred_from_id: 77}
          - {result_id: 2, target_id: 201}
      - input: ref('int_inferred_round_1')
        rows:
          - {result_id: 1, inferred_from_id: 77, has_changed: true,
            result: '[{place: "", entity_id: 200, slot: null}]'}
      - {input: ref('int_overloads_round_1'), rows: []}
    expect:
      rows:
        - {expression_id: 1, target_id: null, head_id: 100}
        - {expression_id: 77, target_id: null, head_id: 200}
        - {expression_id: 2, target_id: 101, head_id: 200}
        - {expression_id: 3, target_id: 201, head_id: null}

  - name: an_undeclared_field_has_every_type_that_it_is_given
    model: int_inferred_round_1
    given:
      - input: ref('stg_code_definitions')
        rows: [{definition_id: 77, value_id: 77}, {definition_id: 78, value_id: 78}]
      - {input: ref('int_descriptors'), rows: []}
      - input: ref('int_results')
        rows: [{result_id: 1, inferred_from_id: 77}, {result_id: 2, inferred_from_id: 78}]
      - input: ref('int_values_round_1')
        rows:
          - {expression_id: 77, term: '[{place: "", entity_id: 200, slot: null}]'}
          - {expression_id: 77, term: '[{place: "", entity_id: 100, slot: null}]'}
    expect:
      rows:
        - result_id: 1
          result: >-
            [{place: "", entity_id: 100, slot: null}, {place: "", entity_id: 200, slot: null}]

  - name: a_type_has_changed_where_it_is_new_or_different_or_gone
    model: int_inferred_round_2
    given:
      - input: ref('stg_code_definitions')
        format: sql
        rows: select n as definition_id, n as value_id from range(71, 75) as numbers (n)
      - {input: ref('int_descriptors'), rows: []}
      - input: ref('int_results')
        rows:
          - {result_id: 1, inferred_from_id: 71}
          - {result_id: 2, inferred_from_id: 72}
          - {result_id: 3, inferred_from_id: 73}
          - {result_id: 4, inferred_from_id: 74}
      - input: ref('int_values_round_2')
        rows:
          - {expression_id: 71, term: &tree '[{place: "", entity_id: 200, slot: null}]'}
          - {expression_id: 72, term: *tree}
          - {expression_id: 73, term: *tree}
      - input: ref('int_inferred_round_1')
        rows:
          - {result_id: 1, inferred_from_id: 71, result: *tree}
          - {result_id: 3, inferred_from_id: 73, result: '[{place: "", entity_id: 100, slot: null}]'}
          - {result_id: 4, inferred_from_id: 74, result: *tree}
    expect:
      rows:
        - {result_id: 1, has_changed: false}
        - {result_id: 2, has_changed: true}
        - {result_id: 3, has_changed: true}
        - {result_id: 4, has_changed: true}

  - name: overloads_are_chosen_by_arity_then_by_the_nearest_type_and_a_tie_keeps_both
    description: >
      Function 11 takes an Animal (100), 12 a Dog (200), and 13 two arguments. Call 1 passes a
      Puppy (300), call 2 an Animal, and call 3 something unknown.
    model: int_overloads_round_1
    given:
      - {input: ref('int_c_typedefs'), rows: []}
      - input: ref('stg_code_calls')
        rows:
          - {call_id: 1, callee_id: 5, arity: 1}
          - {call_id: 2, callee_id: 5, arity: 1}
          - {call_id: 3, callee_id: 5, arity: 1}
      - input: ref('stg_code_arguments')
        rows:
          - {call_id: 1, position: 0, expression_id: 6, is_type: false}
          - {call_id: 2, position: 0, expression_id: 7, is_type: false}
      - input: ref('int_values_round_1')
        rows:
          - {expression_id: 5, owner_id: 9, head_id: 11, is_extension: false}
          - {expression_id: 5, owner_id: 9, head_id: 12, is_extension: false}
          - {expression_id: 5, owner_id: 9, head_id: 13, is_extension: false}
          - {expression_id: 6, head_id: 300, term: '[{place: "", entity_id: 300, slot: null}]'}
          - {expression_id: 7, head_id: 100, term: '[{place: "", entity_id: 100, slot: null}]'}
      - input: ref('int_functions')
        format: csv
        rows: |
          function_id,family,role,is_overloadable,is_extension,type_arity,min_arity,max_arity
          11,java,function,true,false,0,1,1
          12,java,function,true,false,0,1,1
          13,java,function,true,false,0,2,2
      - input: ref('int_parameters')
        rows:
          - {function_id: 11, position: 0, term: '[{place: "", entity_id: 100, slot: null}]'}
          - {function_id: 12, position: 0, term: '[{place: "", entity_id: 200, slot: null}]'}
      - input: ref('int_ancestors')
        rows:
          - {type_id: 300, ancestor_id: 200, position: 1, depth: 1}
          - {type_id: 300, ancestor_id: 100, position: 2, depth: 2}
      - input: ref('int_type_traits')
        rows:
          - {entity_id: 100, is_library: false, has_outside_ancestor: false}
          - {entity_id: 200, is_library: false, has_outside_ancestor: false}
      - {input: ref('int_constructors'), rows: []}
      - {input: ref('int_definitions'), rows: []}
      - {input: ref('int_extensions_out_of_scope'), rows: []}
      - {input: ref('stg_code_expressions'), rows: []}
      - {input: ref('int_signatures'), rows: []}
      - {input: ref('int_conversions'), rows: []}
    expect:
      rows:
        - {call_id: 1, function_ids: "[12]"}
        - {call_id: 2, function_ids: "[11]"}
        - {call_id: 3, function_ids: "[11, 12]"}

  - name: a_type_parameter_takes_what_the_argument_has_at_its_place
    description: Function 11 takes a List<T>, and the call passes a List<Tree>.
    model: int_overloads_round_1
    given:
      - {input: ref('int_c_typedefs'), rows: []}
      - input: ref('stg_code_calls')
        rows: [{call_id: 1, callee_id: 5, arity: 1}]
      - input: ref('stg_code_arguments')
        rows: [{call_id: 1, position: 0, expression_id: 6, is_type: false}]
      - input: ref('int_values_round_1')
        rows:
          - {expression_id: 5, head_id: 11, is_extension: false}
          - {expression_id: 6, head_id: 100,
            term: '[{place: "", entity_id: 100, slot: null}, {place: "0", entity_id: 200, slot: null}]'}
      - input: ref('int_functions')
        rows:
          - {function_id: 11, family: python, role: function, is_overloadable: false,
            is_extension: false, has_generic_parameter: true}
      - input: ref('int_parameters')
        rows:
          - {function_id: 11, position: 0, is_generic: true,
            term: '[{place: "", entity_id: 100, slot: null}, {place: "0", entity_id: 8, slot: "a"}]'}
      - {input: ref('int_ancestors'), rows: []}
      - {input: ref('int_type_traits'), rows: []}
      - {input: ref('int_constructors'), rows: []}
      - {input: ref('int_definitions'), rows: []}
      - {input: ref('int_extensions_out_of_scope'), rows: []}
      - {input: ref('stg_code_expressions'), rows: []}
      - {input: ref('int_signatures'), rows: []}
      - {input: ref('int_conversions'), rows: []}
    expect:
      rows:
        - {call_id: 1, type_arguments: '[{place: "a", entity_id: 200, slot: null}]'}
