models:
  - name: int_functions
    description: One row per function or constructor that is overloadable or generic.
  - name: int_signatures
    description: >
      One row per overloadable function and per function type, with its parameters, its result and
      its number of parameters as the places of one term.
  - name: int_conversions
    description: >
      One row per pair of types that a declared implicit conversion or an unboxing leads from and
      to, with its cost on the scale of `conversion_cost`.
  - name: int_containers_in_scope
    description: One row per file and namespace or type that it declares or imports.
  - name: int_extensions_out_of_scope
    description: >
      One row per file and extension method whose name the file calls, but whose namespace it does
      not import or whose project it cannot see.
