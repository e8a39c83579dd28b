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
  - name: int_union_alternatives
    description: >
      One row per alias or type parameter that stands for a union and type of that union, with the
      type arguments that it is given.
  - name: int_type_traits
    description: >
      One row per type and function, with what choosing an overload needs to know of it.
  - name: int_descriptors
    description: >
      One row per type that decides what reading a field gives, when the field holds one of its
      instances. Such a field has no known type.
  - name: int_own_members
    description: >
      One row per member that a container declares or has attached, with aliases followed.
  - name: int_types_named
    description: One row per entity that stands in some written type.
  - name: int_member_providers
    description: >
      One row per type or module and container that it has members from: itself, an ancestor or a
      star import. For a union, `alternative_id` is the type of it that has them.
  - name: int_members_used
    description: >
      One row per member that a container has itself or is given by a framework, for the names that
      some expression uses. `universal_in` is the family of languages whose every type it extends.
  - name: int_member_candidates
    description: >
      One row per owner and sought member that it has from anywhere. `super` in a class is an owner
      too, under the negative of the class's id.
  - name: int_members
    description: One row per owner and offered member that no nearer one hides.
  - name: int_cross_unit_members
    description: >
      One row per method that one unit gives to a type of another, with the units that can call it.
