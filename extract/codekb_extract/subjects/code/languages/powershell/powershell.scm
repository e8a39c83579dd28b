(function_statement (function_name) @name) @function
(class_statement . (simple_name) @name) @type.class
(enum_statement . (simple_name) @name) @type.enum
(class_method_definition (simple_name) @name) @method
(class_property_definition (variable) @name) @field.property
(enum_member (simple_name) @name) @field.constant

(script_block_expression) @scope
[(script_parameter) (class_method_parameter) (foreach_statement)] @variable
(statement_block) @branch
(assignment_expression (left_assignment_expression) @target value: (_) @value) @store

(command command_name: (_) @callee) @command
(invocation_expression (member_name) @name) @access.call
(member_access (member_name) @name) @access
(type_literal) @reference.type
(comment) @comment
