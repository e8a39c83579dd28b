models:
  - name: int_passed_types
    description: >
      One row per file, function or type of the graph that it calls, keyword or position, and type
      that it passes there. `type_id` is null where that is unknown, and `parameter_id` is set where
      the caller passes on a parameter of its own.
  - name: int_parameter_types
    description: One row per parameter that declares no type, and to which all known callers pass one.
  - name: int_held_types
    description: One row per such parameter and field that is given it, if there is any.
  - name: int_assumed_values
    description: >
      One row per expression and value that it has by those types, or by what a framework assumes.
      `basis` says which. The other columns are those of `int_values_round_4`.
  - name: int_assumed_targets
    description: One row per expression and member that it names by such a value.
