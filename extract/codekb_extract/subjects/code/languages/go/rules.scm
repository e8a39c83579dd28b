; Types

(qualified_type) @type.named
(generic_type type: (_) @of type_arguments: (_) @arguments) @type.generic
([
  (slice_type element: (_) @of)
  (array_type element: (_) @of)
  (implicit_length_array_type element: (_) @of)
] @type.library (#set! type "Slice"))
((map_type) @type.library (#set! type "Map"))
((channel_type) @type.library (#set! type "Channel"))
; In `new(pkg.T)` and `f[*T]()`, the grammar takes the type for an expression.
(selector_expression) @type.named
(unary_expression operator: "*") @type.same

; Values

[(composite_literal type: (_) @of) (type_assertion_expression type: (_) @of)] @value.instance
[(func_literal) (generic_type) (qualified_type)] @of @value.instance
(type_instantiation_expression) @value.same
((unary_expression operator: "<-") @value.invoke (#set! methods "_key"))
(unary_expression) @value.either
(binary_expression left: (_) @of) @value.either
((index_expression) @value.invoke (#set! methods "_value"))
