(user_defined_type) @type.named
((type_name value_type: (_) @of) @type.library (#set! type "Mapping"))
((type_name . (type_name) @of) @type.library (#set! type "Array"))
(type_name . [(user_defined_type) (primitive_type)] @of .) @type.same

(type_cast_expression . (_) @of) @value.instance
(new_expression name: (_) @of) @value.instance
