; Types

(this_type) @type.self
((array_type) @type.library (#set! type "Array"))
; The stub tells apart the first four items, as `TUPLE_ITEMS` does.
((tuple_type) @type.library (#set! type "Tuple") (#set! limit 4))
((type_predicate type: (_) @of) @type.library (#set! type "TypeGuard"))

; Values

(super) @value.super
(spread_element) @value.element
(ternary_expression consequence: (_) @of alternative: (_) @of) @value.either
(binary_expression operator: ["||" "??"]) @value.either
(binary_expression operator: "&&" right: (_) @of) @value.either
(assignment_expression right: (_) @of) @value.either
((augmented_assignment_expression) @value.either (#set! limit 1))
(sequence_expression (_) @of .) @value.same
