[(block) (if_statement) (if_expression) (else_clause) (for_statement) (for_expression)
 (while_statement) (while_expression) (switch_case) (catch_expression) (errdefer_statement)] @scope

; Declarations
(variable_declaration ["const" "var"] . (identifier) @name) @variable
[(struct_declaration) (enum_declaration) (union_declaration) (opaque_declaration)] @container
(function_declaration name: (_) @name type: (_) @type body: (_)? @body) @definition.function
(test_declaration (block) @body) @test
(container_field name: (identifier) @name type: (_)? @type) @definition.field
(error_set_declaration (identifier) @name @definition.constant)
(parameter name: (_) @name type: (_) @type) @parameter
(payload) @payload
(return_expression (_) @return .)
((builtin_function (builtin_identifier) @callee (arguments (string (string_content) @module)))
  @import (#eq? @callee "@import"))

; Uses
(call_expression function: (_) @callee) @call
(field_expression object: (_) @receiver member: (_) @name) @member
(field_expression !object member: (_) @ignore)
(block_label (_) @ignore)
(break_label (_) @ignore)
(error_type (_) @ignore)
(field_initializer . (identifier) @ignore)
(identifier) @reference
(comment) @comment
