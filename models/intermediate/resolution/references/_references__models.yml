models:
  - name: int_calls_resolved
    description: >
      One row per named call and target. Creating an object calls the one constructor that fits, or
      else the type.
  - name: int_indirect_targets
    description: >
      One row per call and what it reaches without naming it: what a variable holds, a call operator
      or an inherited constructor. A call of a value that leads nowhere has a row with no target.
  - name: int_mention_targets
    description: >
      One row per expression that is named without a call, type that is wanted of it, if any, and
      definition that it means.
  - name: int_inactive_lines
    description: One row per stretch of code that the default build leaves out.
  - name: int_default_build_variants
    description: >
      One row per entity that the default build has in place of another build's entity of the same
      name, and per member of it.
  - name: int_references
    description: >
      One row per call or mention and target. `dst_id` is null where there is no node to link to.
  - name: int_references_unlinked
    description: One row per call or mention that has no edge, and no target in the indexed code.
  - name: int_unlinked_receivers
    description: >
      One row per expression of which such a reference is a member, with its types and whether they
      lie in the graph.
  - name: int_references_unresolved
    description: >
      One row per call that is not linked, and per other mention that could have meant a symbol,
      with the reason.
  - name: int_base_references
    description: One row per base that the source names, with its edge or the reason for none.
  - name: int_reference_edges
    description: One row per CALLS, USES or REFERENCES edge, with the lines that make it.
  - name: int_overrides
    description: One row per member and nearest member that it overrides through each direct base.
  - name: int_imports_resolved
    description: One row per import and file that it leads to, if any.
