; Types. A keyword cannot name a type of the stub, so there it starts with a dollar sign.

([(integral_type) (floating_point_type) (boolean_type)] @type.library (#set! type "${}"))
((void_type) @type.library (#set! type "Void"))
[(wildcard (_) @of .) (annotated_type (_) @of .)] @type.same
(catch_type) @type.either

; Values

([(decimal_integer_literal) (hex_integer_literal) (octal_integer_literal) (binary_integer_literal)]
  @value.literal (#match? @value.literal "[lL]$") (#set! type "$long"))
((decimal_floating_point_literal) @value.literal
  (#match? @value.literal "[fF]$") (#set! type "$float"))
(this) @value.self
(super) @value.super
; `Outer.this`
(field_access object: (_) @of field: (this)) @value.either
(cast_expression type: (_) @of) @value.instance
((array_access) @value.part (#set! place "0"))
(assignment_expression left: (_) @of) @value.either
((ternary_expression consequence: (_) @of alternative: (_) @of) @value.either
  (#set! except "null_literal"))
