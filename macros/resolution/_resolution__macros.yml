macros:
  # keys.sql
  - name: file_hash
    description: The id that a file gets, unless another has the same hash.
  - name: file_key
    description: What a file's local numbers are added to, to be unique in the graph.
  - name: file_of
    description: The `file_id` within the id of a fact.
  - name: named_key
    description: The id of something that no one file defines. It never equals that of a fact.
  - name: super_type
    description: The id of the type that `super` has in a class.
  - name: without_super
    description: A type's id, or the class's if the type is a `super_type`.
  - name: name_receiver
    description: The id of the receiver that a bare name is given.
  - name: specifier_key
    description: A key for one file's import of one module, as the import spells it.
  - name: library_key
    description: The id of a library type, whether or not a stub declares it.
  - name: library_module
    description: >
      The id of the module that holds a language's library, where every outside import leads.
  - name: namespace_module
    description: The name of a namespace's module.
  - name: namespace_key
    description: The id of a namespace.
  - name: ambiguous_name
    description: The target of an import that fits several modules equally.
  - name: ambiguous_id
    description: >
      The id that stands in for several definitions that a name fits equally. It has no members.

  # spaces.sql
  - name: type_space
    description: The space of types, modules and namespaces.
  - name: instance_space
    description: The space of the members that an instance has, where its class has others.
  - name: static_space
    description: The space of the members that only a class itself has.
  - name: accessor_spaces
    description: The spaces of setters and deleters.
  - name: all_spaces
    description: A mask that matches every space but those of accessors.
  - name: in_space
    description: Whether a mask has one of some spaces, and perhaps lacks another.

  # ranking.sql
  - name: max_overloads
    description: >
      How many overloads of one name a type may have before a call to it counts as ambiguous. Each
      call is compared with each overload.
  - name: submodule_preference
    description: The preference of a submodule among the names of its package.
  - name: sort_key
    description: One integer that sorts as some columns do, if each fits into so many bits.

  # terms.sql
  - name: place_of
    description: >
      A special place in a term, by its name. `self` is the slot that the whole receiver fills, and a
      mark is a part that only says something by being there.
  - name: argument_place
    description: The place of a type's argument, or of a function type's parameter.
  - name: function_slot
    description: The slot of a function's own type parameter.
  - name: is_function_slot
    description: Whether a slot is that of a function's own type parameter.
  - name: is_type_slot
    description: Whether a slot is a place in the receiver's type.
  - name: max_term_size
    description: How many parts a term keeps, which bounds types that grow by recursion.
  - name: term_part
    description: One part of a term.
  - name: head_part
    description: The part that is the type itself, as `List` is in `List<T>`.
  - name: empty_term
    description: A term with no parts.
  - name: heads
    description: The parts that are the type itself. A union has several.
  - name: type_arguments
    description: The parts that are not the type itself.
  - name: identity_arguments
    description: The type arguments that replace each of a type's parameters by itself.
  - name: move_subterm
    description: The parts of a term at and below one place, put at another. Both default to the head.
  - name: substitute
    description: A term with its type parameters replaced from another term.
  - name: has_slot
    description: Whether a term has anything to substitute.
  - name: parameter_heads
    description: What two signatures must share for a function to be exactly of a function type.
  - name: is_class
    description: Whether a term is marked as a class, and so is no instance.
  - name: is_class_or_pointer
    description: Whether a term is marked as a class or as a smart pointer, and so is no instance.

  # step_names.sql
  - name: itself_step
    description: The name under which an entity is its own member. A bare name looks it up.
  - name: call_step
    description: The name under which a function or a type has the result of calling it.
  - name: parameter_step
    description: The name under which a function type has the type of one of its parameters.
  - name: expected_step
    description: The name under which a function has the type that it expects of an argument.
  - name: any_owner
    description: The owner of the steps that apply to a receiver of any type.

  # names.sql, search_order.sql, duplicate_types.sql and c3.sql
  - name: next_hop
    description: The bindings that the next name of each path leads to.
  - name: resolve_paths
    description: What each path that meets `condition` leads to.
  - name: paths_by_file
    description: The `meta` of a pass over the paths.
  - name: included_containers
    description: Each container and all that it includes, directly or not, given resolved paths.
  - name: search_order
    description: The containers in which a name is looked up from each start, with their distances.
  - name: source_root
    description: A folder without the last parts that only repeat the namespace of its files.
  - name: proximity_keys
    description: A key for a file, for its source root, and for each folder above it.
  - name: c3_orders
    description: The ancestors of each type in C3 order, given an order to start from.
  - name: c3_merge
    description: One order that agrees with each of some lists. It holds a null where there is none.

  # walk.sql, narrow.sql and rounds.sql
  - name: walk
    description: The body of the recursion that takes each expression one step further.
  - name: take_step
    description: The values of the steps that apply to some receivers.
  - name: step_lookups
    description: One row per step and type of its receiver, with the owner and the name to look up.
  - name: as_hash_build_side
    description: The same rows, in a form that makes DuckDB build its hash tables from them.
  - name: narrow
    description: The values of the steps that keep those types of a union that a test allows.
  - name: type_test_key
    description: The `tag_key` of the tests that ask for a type.
  - name: passes_test
    description: Whether a value of a type with some tags can give a test the outcome that it had.
  - name: stale_expressions
    description: The expressions that follow a type or an overload that the last round changed.
  - name: infer_results
    description: The type of each undeclared field or result, from the values that it is given.
  - name: walk_again
    description: A later round, which walks the stale steps and keeps the other values.
  - name: overloads_by_file
    description: The `meta` of a round's overloads.
  - name: inferred_by_file
    description: The `meta` of a round's inferred results.
