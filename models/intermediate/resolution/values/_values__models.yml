models:
  - name: int_self_types
    description: >
      One row per `self` or `super` expression and class that it stands in, with the type of `self`
      there.
  - name: int_super_lookups
    description: One row per class and name that it looks up in `super`.
  - name: int_chain_starts
    description: >
      One row per expression that starts a chain and type that it may have. For a bare name, the row
      is that of the receiver which `name_receiver` gives it.
  - name: int_steps
    description: >
      One row per step of an expression, receiver and `precedence`, which ranks the places where a
      name is sought. `name_key` is the hash of the name that the step looks up in the receiver's type.
  - name: int_step_names
    description: One row per name that some step looks up, as a hash.
  - name: int_narrowings
    description: One row per step that narrows a union, with its test.
    columns:
      - name: tags
        description: The hashes of the literals or the types that the test compares with.
      - name: supertype_ids
        description: The ancestors of a type that the test has proved the value to have.
  - name: int_type_tags
    description: >
      One row per type and question that some test asks of it: which literals a member can equal,
      whether it has a member, or which of the tested types it is a subtype of.
  - name: int_member_results
    description: >
      One row per member and set of type arguments that its owners give it, and per target of a path,
      with the type that reading it gives.
  - name: int_call_results
    description: >
      One row per function or type and thing that a call may ask of it: its result, the type that it
      expects of an argument, or a parameter of a function type.
  - name: int_part_and_wrap_results
    description: >
      One row per way in which a step takes a type argument out of a type, or wraps a type in a
      library type.
  - name: int_results
    description: One row per thing that a step may give.
    columns:
      - name: target_id
        description: The definition that the step names, if it names one.
      - name: result
        description: The step's type, as a term whose slots the receiver fills.
      - name: inferred_from_id
        description: Where no type is declared, the definition from whose value one is inferred.
  - name: int_transitions
    description: >
      One row per owner, name that a step may look up in it, and result. Every step of every round
      probes this table, so it holds integers alone, and the terms are in `int_results`.
