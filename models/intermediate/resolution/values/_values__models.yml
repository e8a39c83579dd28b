models:
  - name: int_self_types
    description: >
      One row per `self` or `super` expression, with its class and the type of `self` there.
  - name: int_step_names
    description: One row per name that some step asks for.
  - name: int_super_lookups
    description: One row per class and name that it asks of `super`.
  - name: int_chain_starts
    description: >
      One row per expression that starts a chain, and type that it may have. A name's row is that of
      its receiver, under the negative of its id.
  - name: int_steps
    description: >
      One row per step and receiver, with the hash of the name that it asks of the receiver.
  - name: int_narrowings
    description: >
      One row per step that narrows a union, with the tags that its test compares: literals or
      types. `wider_ids` are the ancestors of a type that the value has proved to have.
  - name: int_type_tags
    description: >
      One row per type and thing that some test asks of it: the literals that a member can equal,
      that it has a member, or which tested types it is of.
  - name: int_member_results
    description: >
      One row per way in which a member is seen, with what reading it gives, in terms of the
      receiver's type arguments.
  - name: int_call_results
    description: >
      One row per function or type and thing that a call may ask of it: its result, what it expects
      of an argument, or a parameter of a function type.
  - name: int_part_and_wrap_results
    description: >
      One row per way in which a step takes a part out of a type, or wraps one in a library type.
  - name: int_results
    description: >
      One row per thing that a step may give. `result` is a term whose slots the receiver fills.
      Where it is null, `valued_by_id` is the expression to infer it from.
  - name: int_transitions
    description: >
      One row per owner and name that a step may ask of it, with the result. Every step of every
      round probes this table, so it holds integers alone.
