sources:
  - name: code
    description: >
      What each source file says by itself. The columns are declared and described in
      `codekb_extract.subjects.code.tables`.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: code_units
        description: One row per blob that was read as code.
      - name: code_libraries
        description: One row per stub of library types.
      - name: code_definitions
        description: One row per thing that a name can be bound to.
      - name: code_parameters
        description: One row per parameter that has a type or belongs to an overloadable function.
      - name: code_paths
        description: One row per dotted name that resolves without knowing the type of any value.
      - name: code_types
        description: One row per position in a written type.
      - name: code_bases
        description: One row per base type, bound or aliased type of a definition.
      - name: code_imports
        description: One row per path whose file is imported.
      - name: code_star_imports
        description: One row per import of all the names in a module or a type.
      - name: code_expressions
        description: One row per step of an expression and step that it applies to.
      - name: code_export_lists
        description: One row per file that lists the names which a star import takes from it.
      - name: code_inactive_lines
        description: One row per stretch of code that the default build leaves out.
      - name: code_tests
        description: One row per step that narrows a union, with its test.
      - name: code_discriminants
        description: One row per member that has a literal type or is optional.
      - name: code_keys
        description: One row per string that indexes a named value or is the first argument of a named call.
      - name: code_calls
        description: One row per call.
      - name: code_arguments
        description: One row per argument of a call whose overload or type arguments may matter.
      - name: code_open_parameters
        description: One row per parameter that declares no type, and may take one from its callers.
      - name: code_passed
        description: One row per callee, keyword or position, and value that its calls pass there.
      - name: code_mentions
        description: One row per symbol and thing that it names without calling it.
