models:
  - name: int_values_round_1
    description: >
      One row per expression and type that it may have (`head_id`, `term`), with the definition that
      it names (`target_id`) and the type that has that member (`owner_id`). This round knows
      declared types alone.
  - name: int_open_steps
    description: >
      One row per step that a later round may change, because it follows an inferred type, an
      overload or a generic call.
  - name: int_choices_round_1
    description: >
      One row per call, with the overloads and type arguments that the values of round 1 choose.
  - name: int_values_round_2
    description: The values of all expressions, given what round 1 inferred and chose.
  - name: int_choices_round_2
    description: >
      One row per call, with the overloads and type arguments that the values of round 2 choose.
  - name: int_values_round_3
    description: The values of all expressions, given what round 2 inferred and chose.
  - name: int_choices_round_3
    description: >
      One row per call, with the overloads and type arguments that the values of round 3 choose.
  - name: int_values_round_4
    description: The values of all expressions, given what round 3 inferred and chose.
  - name: int_choices_round_4
    description: >
      One row per call, with the overloads and type arguments that the values of round 4 choose.

unit_tests:
  - name: all_that_follows_a_provisional_value_is_open
    model: int_open_steps
    given:
      - input: ref('int_steps')
        rows:
          - {expression_id: 2, receiver_id: 1}
          - {expression_id: 3, receiver_id: 2}
          - {expression_id: 4, receiver_id: 3}
          - {expression_id: 5, receiver_id: 2}
      - input: ref('int_values_round_1')
        rows:
          - {expression_id: 2, is_provisional: false}
          - {expression_id: 3, is_provisional: true}
    expect:
      rows:
        - {expression_id: 3}
        - {expression_id: 4}
