models:
  - name: callers
    description: >
      `callers(wanted)`: one row per caller and callee, with the lines of the calls. `via` is direct;
      inferred, where the receiver's type is only assumed;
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
      `impact(wanted, max_depth := null, body_only := false)`: one row per node that a change to it
      or its members can reach, with tests marked. `may_break` marks the direct users and the
      overrides, which a new signature can break. With `body_only`, none may.
  - name: impact_of
    description: >
      `impact_of(changed_ids, max_depth := null, removed := '[]', signature_ids := null)`: as
      `impact`, from a list of node ids and from what is gone, as `left_dangling` takes it.
      `signature_ids` are those whose signature has changed, and null means that any may have.
  - name: left_dangling
    description: >
      `left_dangling(removed)`: one row per node that used something that is gone. `removed` is a
      JSON list with the `name`, `kind`, language `family` and `path` of each. A member also has the
      `owners` that had it, its own type first, and in Odoo its `model`.
  - name: left_unresolved
    description: >
      `left_unresolved(removed)`: one row per node and removed name that it still seeks, for
      `left_dangling`.
  - name: former_owners
    description: >
      `former_owners(removed)`: one row per removed member and type from which its own type inherits,
      and with `is_heir` one per type that inherited the member. Its own type is both.
  - name: path
    description: >
      `path(wanted_start, wanted_end)`: one row per step of a shortest chain of dependencies from one
      to the other.
  - name: mentions
    description: >
      `mentions(words)`: one row per line of a file and word of the list that the line holds,
      with the nodes that it stands in.
  - name: blind_spots
    description: >
      `blind_spots(words, subject_ids := [])`: one row per line that holds one of the words and that
      no edge or declaration accounts for, the likeliest uses first. `why` is the reason of an
      unresolved reference there, or else string, configuration, code, comment or prose. A symbol's
      further reads of one of `subject_ids` are left out, since an edge already leads there.
  - name: with_members
    description: "`with_members(wanted)`: the ids of the named nodes and of all inside them."
