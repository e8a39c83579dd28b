models:
  - name: int_given_roots
    description: One row per folder or file that a framework lets any repository import by a name.
  - name: int_given_selves
    description: One row per class whose `self` has a type that a framework assembles.
  - name: int_given_ancestors
    description: One row per such type and class that it takes members from. The lowest position wins.
  - name: int_given_members
    description: One row per member that such a type has from no ancestor.
  - name: int_given_definition_types
    description: One row per definition whose type a framework decides.
  - name: int_given_expression_types
    description: One row per expression whose type a framework decides.
  - name: int_given_steps
    description: One row per expression that a framework turns into a member of its receiver.
  - name: int_given_targets
    description: >
      One row per expression and member found for it, with the declaration that a framework says it
      means; null where that is none of the graph's.
  - name: int_given_reasons
    description: One row per member that such a type lacks, where the framework knows why.
