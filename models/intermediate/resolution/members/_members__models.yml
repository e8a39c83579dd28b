models:
  - name: int_types
    description: >
      One row per written type, as a term. A term is a list of (place, entity_id, slot), which
      docs/resolution.md explains.
  - name: int_entities
    description: >
      One row per type, function, value and inline module, with its declared type or the expression
      to infer one from.
  - name: int_parameters
    description: One row per parameter, with its type as a term.
  - name: int_constructors
    description: One row per type and constructor that it declares.
  - name: int_bases
    description: >
      One row per type and direct base, in order, with the type arguments that it gives the base. An
      impl block's bases are those of its type.
  - name: int_ancestors
    description: >
      One row per type and ancestor, in the order in which members are sought, with the ancestor's
      type arguments in terms of the type's own.
  - name: int_type_traits
    description: >
      One row per type and function, with what choosing an overload needs to know of it.
  - name: int_own_members
    description: >
      One row per member that a container declares or has attached, with aliases followed.
  - name: int_member_providers
    description: >
      One row per type or module and container that it has members from: itself, an ancestor or a
      star import.
  - name: int_members
    description: >
      One row per owner and member that is not hidden, for the names that some expression uses.
      `super` in a class is an owner too, under the negative of the class's id.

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
