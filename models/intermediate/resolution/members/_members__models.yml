models:
  - name: int_types
    description: >
      One row per type that the source spells out, as a term. macros/resolution/terms.sql explains
      terms.
  - name: int_entities
    description: One row per type, type parameter, function, value and inline module.
    columns:
      - name: declared
        description: Its declared type, or a function's declared result, as a term.
      - name: inferred_from_id
        description: The definition from whose value its type is inferred, if there is one.
  - name: int_parameters
    description: One row per parameter, with its type as a term.
  - name: int_constructors
    description: >
      One row per type and function that calling it runs. That is a constructor of its own
      (`entity_id`), or else a base's (`inherited_id`). Calling an instance runs `operator_id`.
  - name: int_bases
    description: >
      One row per direct base of a type, in order, with the type arguments that the type gives it.
  - name: int_ancestors
    description: >
      One row per type and ancestor. `position` is the order in which members are looked up, and
      `arguments` are the ancestor's type arguments in terms of the type's own.
  - name: int_union_alternatives
    description: >
      One row per alias or type parameter that stands for a union and type within that union, with
      its type arguments.
  - name: int_type_traits
    description: >
      One row per entity, with what overload resolution asks of a type: whether it is primitive or
      callable, say, or has an ancestor outside the graph. A value's traits are null.
  - name: int_descriptors
    description: >
      One row per descriptor: a type that decides what reading a field gives, when the field holds
      one of its instances. Such a field has no known type.
  - name: int_own_members
    description: >
      One row per member that a container declares or has attached to it, with aliases followed.
  - name: int_types_named
    description: One row per language family and entity that stands in one of its written types.
  - name: int_member_providers
    description: >
      One row per owner and container that it has members from: itself, an ancestor, or a module
      that it star-imports. For a union, `alternative_id` is the type within it that has them.
  - name: int_members_used
    description: >
      One row per member that a container has itself or from a framework, if some expression uses
      its name. `extends_all_of` is the language family to whose every type it is added, if any.
  - name: int_member_candidates
    description: >
      One row per owner and used member that it has from anywhere, hidden or not. The `super` of a
      class is an owner too.
  - name: int_members
    description: >
      The member table: one row per owner and member that no nearer one hides. `name_key` is the
      hash of the member's name.
  - name: int_cross_unit_members
    description: >
      One row per method that one unit of compilation adds to another's type, with the units that
      can call it.
