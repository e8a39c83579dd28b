models:
  - name: int_values_round_1
    description: >
      One row per expression and type that it may have (`head_id`, `term`), with the definition that
      it names (`target_id`) and the type that has that member (`owner_id`). `valued_by_id` is the
      expression that its type waits for. This round knows declared types alone.
  - name: int_overloads_round_1
    description: >
      One row per call, with the overloads and type arguments that the values of round 1 choose.
  - name: int_inferred_round_1
    description: One row per result with no declared type, with the one that round 1 found for it.
  - name: int_values_round_2
    description: The values of all expressions, given what round 1 inferred and chose.
  - name: int_overloads_round_2
    description: >
      One row per call, with the overloads and type arguments that the values of round 2 choose.
  - name: int_inferred_round_2
    description: >
      One row per result with no declared type, with the one that round 2 found for it.
      `has_changed` where round 1 found another for its value.
  - name: int_values_round_3
    description: The values of all expressions, given what round 2 inferred and chose.
  - name: int_overloads_round_3
    description: >
      One row per call, with the overloads and type arguments that the values of round 3 choose.
  - name: int_inferred_round_3
    description: >
      One row per result with no declared type, with the one that round 3 found for it.
      `has_changed` where round 2 found another for its value.
  - name: int_values_round_4
    description: The values of all expressions, given what round 3 inferred and chose.
  - name: int_overloads_round_4
    description: >
      One row per call, with the overloads and type arguments that the values of round 4 choose.
