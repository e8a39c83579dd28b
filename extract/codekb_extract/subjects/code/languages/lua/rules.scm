(binary_expression operator: "or") @value.either
(binary_expression operator: "and" right: (_) @of) @value.either

; `setmetatable(object, Class)` has the members of both.
((function_call name: (_) @callee arguments: (_ . (_) @of . [
  (identifier) @of
  (table_constructor (field name: (_) @key value: (_) @of (#eq? @key "__index")))
])) @value.either (#eq? @callee "setmetatable"))
((function_call name: (_) @callee arguments: (_ . (_) @of)) @value.either
  (#any-of? @callee "setmetatable" "assert"))
