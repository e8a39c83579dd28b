macros:
  - name: all_by
    description: A mapping that gives each of several inputs the same key or reach.
  - name: in_keys
    description: The condition that a key is one of those being updated.
  - name: paths_of_nodes
    description: The paths of the nodes that the changed rows belong to.
  - name: edge_by_edge
    description: The `meta` of a test that looks at each edge together with its two nodes.
  - name: path_by_path
    description: The `meta` of a test that looks at each node or chunk together with those of its path.
  - name: steps_need
    description: The transitions and results that some files' steps can ask for.
  - name: files_of
    description: The files that some ids belong to.
  - name: files_naming
    description: The files with a path that leads to a changed entity or module.
  - name: files_naming_changed_bindings
    description: The files with a path that may pass through a changed binding.
  - name: files_calling
    description: The files with an expression that stands for one of some functions, or for its type.
  - name: files_choosing
    description: The files in which one of some calls has an overload to choose, or had one.
  - name: calls_of_expressions
    description: The calls that have a changed expression as their callee, its receiver, or an argument.
  - name: changed_inclusions
    description: The changed paths that name a base or a star import.
  - name: files_with_changed_words
    description: The files whose text may hold a function's name that came or went.
  - name: changed_parameters_with_callers
    description: The changed parameters without a type whose function something may call.
  - name: assumptions_reach
    description: The files whose assumed values a change in a shared input can alter.
  - name: misfits_reach
    description: The files with a call that does not fit, and that a changed function may excuse.
  - name: call_results_by_file
    description: The `meta` by which what calls give is updated for the files of their owners.
  - name: walk_reach
    description: The `reach` of a round, which is the files that take a step whose outcome changed.
  - name: files_stepping
    description: The files in which some value is asked for one of the given transitions.
  - name: calls_reach
    description: The files that call a changed entity, or create a type whose constructors changed.
  - name: references_reach
    description: The files that name a changed entity.
  - name: unresolved_reach
    description: Those too that hold a value of a changed type, or use a name that came or went.
  - name: nodes_seeking_in_changed_entities
    description: The nodes that seek a member, and do not find it, in an entity that changed.
  - name: whole_if
    description: For a model with no key, which only those changed rows affect that meet a condition.
  - name: files_using_changed_entities
    description: The files in which a value or a reference leads to an entity that changed.
  - name: files_with_value
    description: The files in which the last round gave some expression one of the given ids.
