; Values

(as_expression right: (_) @of) @value.instance
((range_expression . (_) @of) @value.container (#set! type "ClosedRange"))

; Type tests

(is_expression left: (_) @of "is" right: (_) @of) @test.is
(is_expression left: (_) @of "!is" right: (_) @of) @test.is_not
(unary_expression operator: "!") @test.not
(parenthesized_expression) @test.same
(binary_expression operator: "&&") @test.and
(binary_expression operator: "||") @test.or
