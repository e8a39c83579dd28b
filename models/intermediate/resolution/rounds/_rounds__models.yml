models:
  - name: int_values_round_1
    description: One row per expression and type that it may have, given declared types alone.
    columns:
      - name: head_id
        description: The type without its arguments, or null if it is unknown. `term` has all of it.
      - name: target_id
        description: The definition that the expression names.
      - name: owner_id
        description: The type or the module of which that definition is a member.
      - name: position
        description: How far up the owner's ancestors the member was found.
      - name: inferred_from_id
        description: The definition whose inferred type this expression waits for.
  - name: int_overloads_round_1
    description: >
      One row per call of an overloaded or generic function, with the overloads that fit it best and
      the type arguments that it gives them, by the values of round 1.
    columns:
      - name: is_undecided
        description: Whether the choice depends on an argument of unknown type.
      - name: has_unknown_result
        description: Whether the overloads that tie return different types.
  - name: int_inferred_round_1
    description: One row per result with no declared type, with the type that round 1 found for it.
  - name: int_values_round_2
    description: One row per expression and type that it may have, given what round 1 worked out.
  - name: int_overloads_round_2
    description: One row per call, as in `int_overloads_round_1`, by the values of round 2.
  - name: int_inferred_round_2
    description: >
      One row per result with no declared type, with the type that round 2 found for it.
      `has_changed` says that round 1 found another.
  - name: int_values_round_3
    description: One row per expression and type that it may have, given what round 2 worked out.
  - name: int_overloads_round_3
    description: One row per call, as in `int_overloads_round_1`, by the values of round 3.
  - name: int_inferred_round_3
    description: >
      One row per result with no declared type, with the type that round 3 found for it.
      `has_changed` says that round 2 found another.
  - name: int_values_round_4
    description: One row per expression and type that it may have. These are the final values.
  - name: int_overloads_round_4
    description: One row per call, as in `int_overloads_round_1`. These are the final choices.
