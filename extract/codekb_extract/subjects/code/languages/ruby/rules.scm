; Values. The first few items of a literal tell its type.

((array . (_) @of .) @value.container (#set! type "Array"))
([(array) (right_assignment_list)] @value.tuple (#set! type "Tuple") (#set! limit 4))
(argument_list . (_) @of .) @value.same
((argument_list) @value.tuple (#set! type "Tuple") (#set! limit 4))
(binary operator: ["||" "or"]) @value.either
(binary operator: ["&&" "and"] right: (_) @of) @value.either
(assignment right: (_) @of) @value.either
(operator_assignment operator: "||=") @value.either
(rescue_modifier) @value.either
(conditional consequence: (_) @of alternative: (_) @of) @value.either
[(if [(then) (elsif) (else)] @of) (elsif [(then) (elsif) (else)] @of) (unless [(then) (else)] @of)] @value.either
[(case [(when) (else)] @of) (case_match [(in_clause) (else)] @of)] @value.either
[
  (when body: (_) @of)
  (in_clause body: (_) @of)
  (rescue body: (_) @of)
  (if_modifier body: (_) @of)
  (unless_modifier body: (_) @of)
] @value.same

; Type tests

((call receiver: (_) @of method: (_) @name arguments: (_ . [(constant) (scope_resolution)] @of .))
  @test.is (#any-of? @name "is_a?" "kind_of?" "instance_of?"))
(unary operator: ["!" "not"]) @test.not
(parenthesized_statements) @test.same
(binary operator: ["&&" "and"]) @test.and
(binary operator: ["||" "or"]) @test.or
