macros:
  - name: file_hash
    description: The id that a file gets, unless another has the same hash.
  - name: file_key
    description: What a file's local numbers are added to, to be unique in the graph.
  - name: file_of
    description: The `file_id` within the key of a fact.
  - name: named_key
    description: The id of something that no one file defines. It never equals that of a fact.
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
  - name: max_overloads
    description: >
      How many overloads of one name a type may have before a call to it counts as ambiguous. Each
      call is compared with each overload.
  - name: python_module
    description: The name of the module at a path that has no extension.
  - name: python_name
    description: The dotted name of the module at a path, below a folder that is a given package.
  - name: type_space
    description: The space in which types, modules and namespaces are sought.
  - name: all_spaces
    description: A mask that matches every space but those of accessors.
  - name: instance_space
    description: The space of the members that an instance has, where its class has others.
  - name: static_space
    description: The space of the members that only a class itself has.
  - name: accessor_spaces
    description: The spaces of setters and deleters.
  - name: term_part
    description: One position in a type.
  - name: empty_term
    description: A term with no parts.
  - name: heads
    description: The parts that are the type itself. A union has several.
  - name: type_arguments
    description: The parts that are not the type itself.
  - name: moved
    description: The parts of a term at and below one place, put at another.
  - name: substitute
    description: >
      A term with each slot replaced by what another term has at that place. A slot that nothing
      fills stays.
  - name: class_mark
    description: The place of a part which says that a value is a class, and no instance of it.
  - name: pointer_mark
    description: The place of a part which says that a value is a smart pointer to its type.
  - name: is_class_or_pointer
    description: Whether a term has either mark, so that an instance's members are not its own.
  - name: has_slot
    description: Whether a term has anything to substitute.
  - name: identity_arguments
    description: The type arguments that a type gives itself.
  - name: max_term_size
    description: How many parts a term keeps, which bounds types that grow by recursion.
  - name: source_root
    description: A folder without the last parts that only repeat the namespace of its files.
  - name: proximity_keys
    description: The keys under which a type is offered to, or sought by, the files around it.
  - name: included_containers
    description: Each container and all that it includes, directly or not, given resolved paths.
  - name: c3_orders
    description: The ancestors of each type in Python's order, given an order to start from.
  - name: c3_merge
    description: One order that agrees with each of some lists. It holds a null where there is none.
  - name: search_order
    description: The containers in which a name is sought from each start, with their distances.
  - name: resolve_paths
    description: >
      What each path that meets `condition` leads to, seeing the star imports and bases that an earlier pass
      resolved.
  - name: walk
    description: The body of the recursion that takes each expression one step further.
  - name: take_step
    description: The values of the steps that apply to some receivers.
  - name: narrow
    description: The values of the steps that keep those types of a union that a test allows.
  - name: passes_test
    description: Whether a value of a type with some tags can give a test the outcome that it had.
  - name: step_lookups
    description: One row per step and type of its receiver, with the owner and name to look up.
  - name: as_hash_build_side
    description: The same rows, in a form that makes DuckDB build its hash tables from them.
  - name: stale_expressions
    description: The expressions that follow a value or a choice that the last round changed.
  - name: infer_results
    description: The type of each undeclared field or result, from the values that it is given.
  - name: walk_again
    description: A later round, which walks the stale steps and keeps the other values.
  - name: overloads_by_file
    description: The `meta` of a round's choices.
  - name: inferred_by_file
    description: The `meta` of a round's inferred results.
  - name: paths_by_file
    description: The `meta` of a pass over the paths.
