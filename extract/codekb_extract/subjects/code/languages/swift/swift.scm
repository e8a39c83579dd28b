; The files of a module share their names with no import.
(source_file) @namespace
[(statements) (if_statement) (while_statement) (for_statement) (switch_entry) (catch_block)] @scope
(import_declaration (identifier . (_) @module)) @import
(directive) @directive

; Declarations
(class_declaration ["class" "actor"] name: (type_identifier) @name body: (_) @body) @definition.class
(class_declaration "struct" name: (type_identifier) @name body: (_) @body) @definition.struct
(class_declaration "enum" name: (type_identifier) @name body: (_) @body) @definition.enum
(class_declaration "extension" . (_) @name body: (_) @body) @definition.impl
(protocol_declaration name: (type_identifier) @name body: (_) @body) @definition.interface
(typealias_declaration (type_identifier) @name (_) @aliased .) @definition.type
(associatedtype_declaration (type_identifier) @name) @definition.type
(inheritance_specifier inherits_from: (_) @base)
(type_parameter . (type_identifier) @name (_)? @type) @type_parameter
[(function_declaration "func" @keyword) (protocol_function_declaration "func" @keyword)] @function
(init_declaration "init" @name) @function.constructor
(deinit_declaration "deinit" @name) @function
(subscript_declaration "subscript" @name) @function
(parameter) @labelled
(enum_entry name: (simple_identifier) @name) @definition.constant
(class_body (property_declaration (pattern bound_identifier: (_) @name)) @property)
(enum_class_body (property_declaration (pattern bound_identifier: (_) @name)) @property)
(source_file (property_declaration (pattern bound_identifier: (_) @name)) @property)
(protocol_property_declaration (pattern bound_identifier: (_) @name)) @property

; Local names
(lambda_literal) @closure
(lambda_parameter . (simple_identifier) @name (_)? @type) @parameter
(capture_list_item name: (simple_identifier) @name value: (_) @value) @local
(statements (property_declaration (pattern bound_identifier: (_) @name) @bound))
(if_statement bound_identifier: (_) @name @bound)
(guard_statement bound_identifier: (_) @name @bound)
(while_statement bound_identifier: (_) @name @bound)
(for_statement item: (pattern bound_identifier: (_) @target) collection: (_) @value) @loop
(pattern (pattern . (value_binding_pattern) . (simple_identifier) @name .) "as" . (_) @type) @local
(pattern (pattern (simple_identifier) @name .) @local)
(switch_pattern (pattern bound_identifier: (_) @name) @local)
(catch_block (pattern bound_identifier: (_) @name) @local)
(if_statement (pattern (simple_identifier) @name .) @local)
(guard_statement (pattern (simple_identifier) @name .) @local)
(while_statement (pattern (simple_identifier) @name .) @local)
(catch_block !error (statements) @caught)
[
  (computed_setter (simple_identifier) @name (statements))
  (willset_clause (simple_identifier) @name (statements))
  (didset_clause (simple_identifier) @name (statements))
] @local

; Uses
(source_file) @twins
((call_expression . (_) @callee (call_suffix . [(value_arguments "(") (lambda_literal)]) @arguments)
  @call (#not-eq? @callee "defer"))
(constructor_expression (user_type) @callee (constructor_suffix) @arguments) @call
(call_expression . (_) @called (call_suffix . [(value_arguments "(") (lambda_literal)]))
(navigation_expression . (_) @receiver (navigation_suffix (simple_identifier) @name)) @member
(prefix_expression "." (simple_identifier) @name) @member.implicit
(simple_identifier) @reference
(user_type) @reference.type
(value_argument_label (_) @ignore)
(call_suffix (simple_identifier) @ignore)
(constructor_suffix (simple_identifier) @ignore)
(tuple_expression name: (_) @ignore)
(tuple_type_item (simple_identifier) @ignore)
(enum_type_parameters (simple_identifier) @ignore)
(parameter (simple_identifier) @ignore)
(pattern (simple_identifier) @ignore)
(identifier (_) @ignore)
(directive (_) @ignore)
(macro_invocation (simple_identifier) @ignore)
(_ condition: "." . condition: (simple_identifier) @ignore)
[(comment) (multiline_comment)] @comment
