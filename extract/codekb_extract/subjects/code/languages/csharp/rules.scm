; Types

((array_type type: (_) @of) @type.library (#set! type "Array`1"))
((pointer_type type: (_) @of) @type.library (#set! type "Pointer`1"))
[
  (ref_type type: (_) @of)
  (scoped_type type: (_) @of)
  (primary_constructor_base_type type: (_) @of)
] @type.same

; Values

"this" @value.self
"base" @value.super
[
  (predefined_type) @of
  (cast_expression type: (_) @of)
  (as_expression right: (_) @of)
  (default_expression type: (_) @of)
  (declaration_expression type: (_) @of)
  (array_creation_expression type: (_) @of)
] @value.instance
(conditional_access_expression (_) @of .) @value.same
((await_expression) @value.invoke (#set! methods "GetAwaiter GetResult"))

((prefix_unary_expression "!") @value.literal (#set! type "Boolean"))
((prefix_unary_expression "^") @value.literal (#set! type "Index"))
((prefix_unary_expression "&") @value.container (#set! type "Pointer`1"))
((prefix_unary_expression "*") @value.part (#set! place "0"))
(prefix_unary_expression) @value.either

; The first few alternatives tell the type of all, and `null` adds nothing to it.
; `this` has no name in the grammar, so `(_)` alone would miss it.
((conditional_expression consequence: _ @of alternative: _ @of) @value.either
  (#set! except "null_literal"))
((switch_expression (switch_expression_arm "=>" _ @of)) @value.either
  (#set! limit 4) (#set! except "null_literal"))
((implicit_array_creation_expression (initializer_expression [(_) "this"] @of)) @value.container
  (#set! type "Array`1") (#set! limit 4) (#set! except "null_literal"))
