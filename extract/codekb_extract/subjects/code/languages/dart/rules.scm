(this) @value.self
(super) @value.super
[(parenthesized_expression (_) @of .) (argument (_) @of .) (named_argument (_) @of .)] @value.same
(unary_expression . (await_expression) @of) @value.same
(type_cast_expression (type_cast (as_operator) . (_) @of)) @value.instance
