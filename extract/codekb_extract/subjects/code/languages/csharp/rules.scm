; A pattern that names a child takes milliseconds to compile with this grammar. So where the
; operand is the first child, it is left unsaid.

; Types

((array_type) @type.library (#set! type "Array`1") (#set! limit 1))
((pointer_type) @type.library (#set! type "Pointer`1"))
[(ref_type) (scoped_type) (primary_constructor_base_type)] @type.same

; Values

"this" @value.self
"base" @value.super
[
  (cast_expression)
  (default_expression)
  (declaration_expression)
  (array_creation_expression)
  (as_expression right: (_) @of)
  (predefined_type) @of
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
