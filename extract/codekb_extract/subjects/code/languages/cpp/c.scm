; A declarator nests its name to any depth, so hooks take the declarations apart.

(function_definition) @routine
[(declaration) (field_declaration)] @declarators
(type_definition) @typedef
[(struct_specifier body: (_)) (union_specifier body: (_)) (enum_specifier body: (_))] @record
(enumerator name: (_) @name) @enumerator
[(compound_statement) (for_statement)] @scope

(call_expression function: (_) @callee arguments: (_) @arguments) @call
(field_expression argument: (_) @receiver field: (_) @name) @member
(expression/identifier) @reference
(assignment_expression left: (identifier) @reference)
(type_descriptor) @reference.type
(comment) @comment
