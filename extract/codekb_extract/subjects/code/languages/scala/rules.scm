; Java's stub has a Map too, whose `get` gives no Option.
((generic_type type: (_) @of) @type.same (#match? @of "Map$"))
(generic_type type: (_) @of type_arguments: (_) @arguments) @type.generic
[(lazy_parameter_type) (annotated_type) (applied_constructor_type)] @type.same
(compound_type) @type.either

(ascription_expression type: (_) @of) @value.instance
((generic_function
  function: (field_expression field: (_) @name)
  type_arguments: (_ (_) @of)) @value.instance (#eq? @name "asInstanceOf"))
(generic_function function: (_) @of) @value.same
; A further list of arguments belongs to the same call.
(call_expression function: (call_expression) @of) @value.same
[(block (_) @of .) (indented_block (_) @of .)] @value.same
