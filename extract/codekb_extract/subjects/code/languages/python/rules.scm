; Annotations

[(union_type) (binary_operator) (tuple)] @type.either
; The parameters of a `Callable`.
((list) @type.library (#set! type "tuple"))

; Values. The first few items of a literal tell its type.

((list) @value.container (#set! type "list") (#set! limit 8))
((set) @value.container (#set! type "set") (#set! limit 8))
([(tuple) (expression_list)] @value.tuple (#set! type "tuple") (#set! limit 8))
((list_comprehension) @value.container (#set! type "list") (#set! limit 1))
((set_comprehension) @value.container (#set! type "set") (#set! limit 1))
((generator_expression) @value.container (#set! type "Iterator") (#set! limit 1))
((dictionary_comprehension body: (pair (_) @of)) @value.tuple (#set! type "dict"))
(conditional_expression . (_) @of (_) @of .) @value.either
(boolean_operator) @value.either
[(assignment right: (_) @of) (named_expression value: (_) @of)] @value.either

; Type tests

((call function: (identifier) @name arguments: (_ (_) @of)) @test.is (#eq? @name "isinstance"))
(not_operator) @test.not
(parenthesized_expression) @test.same
(boolean_operator operator: "and") @test.and
(boolean_operator operator: "or") @test.or
(named_expression name: (_) @of) @test.subject
