models:
  - name: stg_code_files
    description: >
      One row per source file and per library stub. Facts are numbered within their file, and
      `file_key` plus such a number is unique in the graph. It is also the key of the file's own
      definition.
  - name: stg_code_definitions
    description: One row per thing that a name can be bound to.
  - name: stg_code_parameters
    description: One row per parameter that has a type or belongs to an overloadable function.
  - name: stg_code_paths
    description: One row per dotted name that resolves without knowing the type of any value.
  - name: stg_code_types
    description: One row per position in a written type.
  - name: stg_code_bases
    description: One row per base type, bound or aliased type of a definition.
  - name: stg_code_imports
    description: One row per path whose file is imported.
  - name: stg_code_star_imports
    description: One row per import of all the names in a module or a type.
  - name: stg_code_expressions
    description: One row per step of an expression and step that it applies to.
  - name: stg_code_keys
    description: One row per string that indexes a named value or is the first argument of a named call.
  - name: stg_code_calls
    description: One row per call.
  - name: stg_code_arguments
    description: One row per argument of a call whose overload or type arguments may matter.
  - name: stg_code_open_parameters
    description: One row per parameter that declares no type, and may take one from its callers.
  - name: stg_code_passed
    description: One row per callee, keyword or position, and value that its calls pass there.
  - name: stg_code_mentions
    description: One row per symbol and thing that it names without calling it.
  - name: stg_code_export_lists
    description: One row per file that lists the names which a star import takes from it.
  - name: stg_code_inactive_lines
    description: One row per stretch of code that the default build leaves out.
  - name: stg_code_tests
    description: One row per step that narrows a union, with its test.
  - name: stg_code_discriminants
    description: One row per member that has a literal type or is optional.
