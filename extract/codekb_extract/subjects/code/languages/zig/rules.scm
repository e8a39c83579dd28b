; A pointer, an optional and an error union have the members of what they hold.
[(pointer_type (_) @of .) (nullable_type (_) @of .) (error_union_type ok: (_) @of)] @type.same
([(slice_type (_) @of .) (array_type (_) @of .)] @type.library (#set! type "Slice"))

; The grammar reads `!a.b()` as `(!a).b()`, and that as a type.
(error_union_type ok: (_) @of) @value.same
[(try_expression) (null_coercion_expression) (dereference_expression) (catch_expression)
 (comptime_expression) (parenthesized_expression) (struct_initializer)] @value.same
(unary_expression operator: "&" argument: (_) @of) @value.same
(binary_expression left: (_) @of operator: "orelse") @value.same
(index_expression object: (_) @of index: (range_expression)) @value.same
((index_expression object: (_) @of) @value.part (#set! place "0"))
((builtin_function (builtin_identifier) @name (arguments . (_) @of)) @value.same (#eq? @name "@as"))
