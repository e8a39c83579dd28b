; Types

((primitive_type) @type.library (#set! type "{}"))
((unit_type) @type.library (#set! type "unit"))
((array_type element: (_) @of) @type.library (#set! type "slice"))
[
  (reference_type type: (_) @of)
  (pointer_type type: (_) @of)
  (higher_ranked_trait_bound type: (_) @of)
] @type.same

; Values. The first few arms or items tell the type of all.

(reference_expression value: (_) @of) @value.either
(type_cast_expression type: (_) @of) @value.instance
((await_expression) @value.field (#set! name "_output"))
(if_expression consequence: (_) @of alternative: (_)? @of) @value.either
((match_expression body: (_ (match_arm value: (_) @of))) @value.either (#set! limit 6))
((array_expression) @value.container (#set! type "slice") (#set! limit 1))
((tuple_expression) @value.tuple (#set! type "tuple") (#set! limit 6))
