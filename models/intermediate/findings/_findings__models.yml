models:
  - name: int_files_checked
    description: One row per file that the general rules check, with those that its language has.
  - name: int_names_unseen
    description: >
      One row per repository and glob, in lower case, for names that may exist although no indexed
      code declares them: those of generated, ignored and unread files.
  - name: int_types_open
    description: >
      One row per type and reason why it may have members that the graph lacks, such as a library's
      base or a decorator.
    columns:
      - name: is_interface
        description: Whether those members come from an interface, which implements nothing.
      - name: is_lone_part
        description: Whether it is a partial type with no other part in the graph.
  - name: int_imports_missing
    description: One row per import that must lead into the repository, and leads to nothing.
  - name: int_calls_misfit
    description: One row per call that fits none of the functions that it may mean, and such function.
  - name: int_members_owed
    description: One row per type and abstract member that it must implement.
  - name: int_members_unimplemented
    description: One row per type and abstract member that it must implement, and lacks.
  - name: int_findings_problems
    description: One row per rule that the settings silence, and that does not exist.
  - name: int_rule_missing_import
    description: One row per import of a module or a name that the repository should have, and lacks.
  - name: int_rule_missing_name
    description: One row per use of a name that its scope, module or type lacks.
  - name: int_rule_wrong_arguments
    description: One row per call whose arguments do not fit its function's parameters.
  - name: int_rule_unimplemented_member
    description: One row per concrete type and abstract member that it lacks.
