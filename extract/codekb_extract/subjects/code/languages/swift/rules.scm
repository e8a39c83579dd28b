[(type_annotation) (optional_type) (opaque_type) (existential_type) (metatype)] @type.same
(tuple_type . (tuple_type_item (_) @of .) .) @type.same
(protocol_composition_type) @type.either
((array_type) @type.library (#set! type "Array"))
((dictionary_type) @type.library (#set! type "Dictionary"))

(self_expression) @value.self
(super_expression) @value.super
(value_argument value: (_) @of) @value.same
[(try_expression (_) @of .) (await_expression (_) @of .)] @value.same
(postfix_expression target: (_) @of (bang)) @value.same
(tuple_expression . (_) @of .) @value.same
(nil_coalescing_expression value: (_) @of) @value.same
(as_expression (_) @of .) @value.instance
((call_expression . (_) @of (call_suffix (value_arguments "["))) @value.invoke
  (#set! methods "subscript"))
