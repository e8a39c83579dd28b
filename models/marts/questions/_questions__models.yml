models:
  - name: callers
    description: >
      `callers(wanted)`: one row per caller and callee, with the lines of the calls. `via` is direct;
      base or interface, where the call names a method that this one overrides; override, where it
      names one that overrides this; or reference, where the callee is only passed or named.
      A SQL table's callers are the views and queries that use it.
  - name: callees
    description: "`callees(wanted)`: one row per call from it or from a symbol inside it."
  - name: implementations
    description: >
      `implementations(wanted)`: one row per subtype or override, at any depth. The name may be that
      of a base from outside the graph.
  - name: dependencies
    description: >
      `dependencies(wanted, max_depth := 3)`: one row per node that it or its members need, with the
      node that it was first reached `through`.
  - name: impact
    description: >
      `impact(wanted, max_depth := null)`: one row per node that a change to it or its members can
      reach, with tests marked.
  - name: impact_of
    description: >
      `impact_of(changed_ids, max_depth := null, removed_names := [])`: as `impact`, from a list of
      node ids and of the bare names of symbols that are gone.
  - name: path
    description: >
      `path(wanted_start, wanted_end)`: one row per step of a shortest chain of dependencies from one
      to the other.
  - name: mentions
    description: >
      `mentions(word)`: one row per file that holds the word and was not parsed whole, such as a
      template. A reference in such a file is in no answer.
  - name: with_members
    description: "`with_members(wanted)`: the ids of the named nodes and of all inside them."
