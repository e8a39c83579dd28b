(generic_type base: (_) @of arguments: (_) @arguments) @type.generic
((array_type) @type.library (#set! type "Array"))
(multi_type) @type.either

[(cast_expression type: (_) @of) (parenthesized_type_cast type: (_) @of)] @value.instance
