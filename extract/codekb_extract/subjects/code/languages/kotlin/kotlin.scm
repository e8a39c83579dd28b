; The tree is an edited one and has no text, so a predicate such as `#eq?` cannot be used.

; Declarations

(import) @import
(file_annotation) @file_annotation
(class_declaration) @class
(object_declaration) @class.object
(companion_object) @class.companion
(object_literal (class_body) @anonymous) @holder
(enum_entry (class_body) @anonymous) @holder
(enum_entry (identifier) @name) @entry
(type_alias type: (identifier) @name) @typealias
(function_declaration name: (_) @name) @function
(anonymous_function) @function.anonymous
(secondary_constructor) @constructor
(anonymous_initializer) @initializer
(class_parameter ["val" "var"] . (identifier) @name) @property @holder
(source_file (property_declaration (variable_declaration (identifier) @name) @holder) @property)
(class_body (property_declaration (variable_declaration (identifier) @name) @holder) @property)
(enum_class_body (property_declaration (variable_declaration (identifier) @name) @holder) @property)
[(getter) (setter)] @accessor
(lambda_literal) @lambda
(return_expression (_) @value) @return

; Local names

[(block) (for_statement) (when_expression) (when_entry) (catch_block)] @scope
(block (property_declaration) @variable)
(lambda_literal (property_declaration) @variable)
(catch_block (identifier) @name . (_) @type) @local
(for_statement [(variable_declaration) (multi_variable_declaration)] @target . (_) @value) @loop
(assignment left: [(identifier) (navigation_expression)] @written)

; Smart casts

(when_expression (when_subject) @subject) @when
(if_expression condition: (_) @value . (_) @then) @guard.if
(while_statement condition: (_) @value . (_) @then) @guard
(when_entry . condition: (_) @value . (_) @then) @guard.elif
(binary_expression left: (_) @value operator: ["&&" "||"]) @guard.operator
(call_expression
  . (identifier) @check
  . (value_arguments . (value_argument . [(is_expression) (binary_expression)] @value))) @assertion
(as_expression left: (_) @value "as" right: (_) @type) @cast
(binary_expression
  left: (as_expression left: (_) @value right: (_) @type)
  right: [(return_expression) (throw_expression)]) @cast

; Uses

(source_file) @accessors
[(call_expression . (_) @callee) (infix_expression . (_) . (identifier) @callee . (_) .)] @call
(delegation_specifier (constructor_invocation (user_type) @callee) @call.own)
(constructor_delegation_call ["this" "super"] @callee) @call.own
(enum_entry (identifier) @callee (value_arguments)) @call.own
(assignment left: (index_expression) @target operator: "=" right: (_) @value) @operator.assigned
(assignment operator: ["+=" "-="]) @operator
(binary_expression operator: ["+" "-" "*" "/" "%" "<" ">" "<=" ">="]) @operator
[(index_expression) (in_expression) (range_expression)] @operator
(navigation_expression . (_) @receiver (identifier) @name .) @member
(callable_reference (identifier) @name) @callable
(primary_expression/identifier) @reference
(interpolation (identifier) @reference)
(user_type) @reference.type
[(line_comment) (block_comment)] @comment
