; Declarations

(namespace_declaration name: (_) @name) @namespace
(file_scoped_namespace_declaration name: (_) @name) @namespace
(using_directive) @using
(class_declaration) @definition.class
[(struct_declaration) (union_declaration)] @definition.struct
(interface_declaration) @definition.interface
(record_declaration) @definition.record
(enum_declaration) @definition.enum
(delegate_declaration) @definition.type
(enum_member_declaration) @definition.constant
(constructor_declaration) @definition.constructor
(destructor_declaration) @definition.method
(method_declaration returns: (_) @type) @definition.method
(operator_declaration type: (_) @type) @definition.method
(conversion_operator_declaration type: (_) @type) @definition.method
(local_function_statement type: (_) @type) @definition.function
(property_declaration type: (_) @type) @definition.property
(indexer_declaration type: (_) @type) @definition.property
(event_declaration type: (_) @type) @definition.event
(field_declaration (variable_declaration type: (_) @type (variable_declarator) @definition.field))
(event_field_declaration
  (variable_declaration type: (_) @type (variable_declarator) @definition.event))
(extension_declaration (receiver_parameter type: (_) @type name: (_)? @name)) @extension
[(lambda_expression) (anonymous_method_expression)] @closure
(return_statement) @return
(tuple_type) @tuple_type
[(anonymous_object_creation_expression) (tuple_expression)] @anonymous_object

; Local names

[
  (block)
  (catch_clause)
  (fixed_statement)
  (for_statement)
  (foreach_statement)
  (switch_body)
  (using_statement)
  (while_statement)
] @scope
(variable_declaration) @variables
(catch_declaration type: (_) @type name: (_) @name) @local
(argument "out" (declaration_expression) @out_variable)
(assignment_expression left: [(declaration_expression) (tuple_expression)] @target right: _ @value) @local
(foreach_statement . "foreach" type: (_)? @type left: (_) @target right: _ @value) @loop
(foreach_statement "await" type: (_)? @type left: (_) @target right: _ @value) @loop.async
(is_pattern_expression) @match
[(switch_expression_arm) (switch_section)] @case
(query_expression) @query
(conditional_access_expression) @conditional_access

; Uses

((invocation_expression function: _ @callee arguments: (_) @arguments) @call
  (#not-eq? @callee "nameof"))
(object_creation_expression type: (_) @callee arguments: (_)? @arguments) @call.new
(implicit_object_creation_expression) @creation
(constructor_initializer (argument_list) @chain)
(base_list (argument_list) @chain)
(primary_constructor_base_type (argument_list) @chain)
(member_access_expression name: [(identifier) @name (generic_name (identifier) @name)]) @member
(member_binding_expression name: [(identifier) @name (generic_name (identifier) @name)]) @member
(initializer_expression (assignment_expression left: (identifier) @name) @setting)
(with_initializer . (identifier) @name) @setting
(attribute name: (_) @attribute)
(lvalue_expression/identifier) @reference
(member_access_expression expression: (generic_name) @reference.type)
(array_creation_expression type: (_) @reference.type)
(as_expression right: (_) @reference.type)
(cast_expression type: (_) @reference.type)
(catch_declaration type: (_) @reference.type)
(declaration_pattern type: (_) @reference.type)
(default_expression type: (_) @reference.type)
(explicit_interface_specifier (_) @reference.type)
(is_expression right: (_) @reference.type)
(recursive_pattern type: (_) @reference.type)
(sizeof_expression type: (_) @reference.type)
(type_pattern type: (_) @reference.type)
(typeof_expression type: (_) @reference.type)
[(comment) (documentation_comment)] @comment
