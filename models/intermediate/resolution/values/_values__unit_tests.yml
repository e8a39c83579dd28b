unit_tests:
  - name: a_framework_may_give_self_another_type_than_its_class
    model: int_self_types
    given:
      - input: ref('stg_code_expressions')
        rows:
          - {expression_id: 1, step: self, operand_id: 5}
          - {expression_id: 2, step: super, operand_id: 6}
      - input: ref('int_types')
        rows:
          - {type_id: 5, term: '[{place: "", entity_id: 50, slot: "s"}]'}
          - {type_id: 6, term: '[{place: "", entity_id: 60, slot: "s"}]'}
      - input: ref('int_given_selves')
        rows: [{definition_id: 60, type_id: 600}]
    expect:
      rows:
        - {expression_id: 1, class_id: 50, self_id: 50}
        - {expression_id: 2, class_id: 60, self_id: 600}

  - name: a_name_starts_at_its_holder_and_a_union_at_each_of_its_types
    model: int_chain_starts
    given:
      - input: ref('stg_code_expressions')
        rows:
          - {expression_id: 1, step: name, operand_id: 11}
          - {expression_id: 2, step: name, operand_id: 12}
          - {expression_id: 3, step: typed, operand_id: 5}
      - input: ref('int_paths_resolved')
        rows:
          - {path_id: 11, entity_id: 100}
          - {path_id: 12, entity_id: 201, enclosing_type_id: 200}
      - input: ref('int_types')
        rows:
          - {type_id: 5, term: '[{place: "", entity_id: 7, slot: null}, {place: "", entity_id: 8, slot: null}]'}
      - input: ref('int_self_types')
        rows: [{expression_id: 4, step: super, class_id: 9, self_id: 9}]
      - {input: ref('int_given_expression_types'), rows: []}
    expect:
      rows:
        - {expression_id: -1, head_id: 100}
        - {expression_id: -2, head_id: 200}
        - {expression_id: 3, head_id: 7}
        - {expression_id: 3, head_id: 8}
        - {expression_id: 4, head_id: -9}

  - name: what_a_framework_gives_takes_the_place_of_the_written_step
    model: int_steps
    given:
      - {input: ref('int_file_units'), rows: []}
      - input: ref('stg_code_expressions')
        rows:
          - {expression_id: 1, step: name}
          - {expression_id: 2, step: member, receiver_id: 1}
          - {expression_id: 3, step: call, receiver_id: 2}
          - {expression_id: 4, step: call, receiver_id: 2}
          - {expression_id: 5, step: self}
      - input: ref('int_given_expression_types')
        rows: [{expression_id: 3}]
      - input: ref('int_given_steps')
        rows: [{expression_id: 4, receiver_id: 1, name: partner_id}]
      - {input: ref('stg_code_calls'), rows: []}
      - {input: ref('int_paths_resolved'), rows: []}
    expect:
      rows:
        - {expression_id: 1, receiver_id: -1}
        - {expression_id: 2, receiver_id: 1}
        - {expression_id: 4, receiver_id: 1}

  - name: a_field_gives_its_type_as_the_owner_fills_it_and_a_method_gives_itself
    model: int_member_results
    given:
      - {input: ref('int_descriptors'), rows: []}
      - input: ref('int_cross_unit_members')
        format: sql
        rows: select 0 as entity_id, [0] as visible_in
      - input: ref('int_members')
        rows:
          - {result_id: 1, entity_id: 10, arguments: '[{place: "0", entity_id: 7, slot: null}]'}
          - {result_id: 2, entity_id: 20, arguments: "[]"}
      - input: ref('int_entities')
        rows:
          - {entity_id: 10, role: value, declared: '[{place: "", entity_id: 8, slot: "0"}]'}
          - {entity_id: 20, role: function}
      - {input: ref('int_parameters'), rows: []}
      - {input: ref('int_path_targets'), rows: []}
    expect:
      rows:
        - {target_id: 10, result: '[{place: "", entity_id: 7, slot: null}]'}
        - {target_id: 20, result: '[{place: "", entity_id: 20, slot: null}]'}

  - name: calling_a_function_gives_its_result_and_calling_a_type_gives_that_type
    model: int_call_results
    given:
      - input: ref('int_entities')
        rows:
          - {entity_id: 1, role: function, declared: '[{place: "", entity_id: 7, slot: null}]'}
          - {entity_id: 2, role: function, inferred_from_id: 99}
          - {entity_id: 3, role: function}
          - {entity_id: 4, role: type, type_arity: 0}
      - input: ref('int_step_names')
        format: sql
        rows: select hash('()') as name_key
      - {input: ref('int_parameters'), rows: []}
      - {input: ref('stg_code_files'), rows: []}
      - {input: ref('int_ancestors'), rows: []}
      - {input: ref('int_path_targets'), rows: []}
      - {input: ref('int_constructors'), rows: []}
    expect:
      rows:
        - {owner_id: 1, inferred_from_id: null, result: '[{place: "", entity_id: 7, slot: null}]'}
        - {owner_id: 2, inferred_from_id: 99, result: null}
        - {owner_id: 4, inferred_from_id: null, result: '[{place: "", entity_id: 4, slot: null}]'}
