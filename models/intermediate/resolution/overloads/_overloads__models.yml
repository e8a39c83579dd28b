models:
  - name: int_functions
    description: >
      One row per function or constructor that is overloadable or generic. A call of any other
      leaves nothing to choose.
  - name: int_signatures
    description: >
      One row per overloadable function, and per function type. `signature` is one term that holds
      its parameters' types, its result and its number of parameters.
  - name: int_conversions
    description: >
      One row per way to convert one type to another by a user-defined conversion or by unboxing,
      with its cost on the scale of `cost_of`.
  - name: int_containers_in_scope
    description: One row per file and module, namespace or type that it declares or star-imports.
  - name: int_extensions_out_of_scope
    description: >
      One row per file and extension method whose name the file calls, but whose namespace it does
      not import or whose project it cannot see.
