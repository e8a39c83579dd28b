; Types. A value of an intersection has the members of each of its types, as one of a union may.

[
  (union_type)
  (intersection_type)
  (disjunctive_normal_form_type)
  (type_list)
] @type.either

; Values

(array_element_initializer (_) @of .) @value.same
(variadic_unpacking) @value.element
(conditional_expression body: (_) @of alternative: (_) @of) @value.either
(conditional_expression condition: (_) @of alternative: (_) @of) @value.either
(binary_expression operator: "??") @value.either
(augmented_assignment_expression operator: "??=") @value.either
(assignment_expression right: (_) @of) @value.either
(match_expression body: (_) @of) @value.same
((match_block) @value.either (#set! limit 16))
[
  (match_conditional_expression return_expression: (_) @of)
  (match_default_expression return_expression: (_) @of)
] @value.same

; Type tests

(parenthesized_expression (assignment_expression left: (_) @of)) @test.subject
(binary_expression operator: "instanceof" right: [(name) (qualified_name) (relative_name)]) @test.is
(unary_op_expression operator: "!") @test.not
(parenthesized_expression) @test.same
(binary_expression operator: ["&&" "and"]) @test.and
(binary_expression operator: ["||" "or"]) @test.or
