; Declarations

(import_declaration) @import
(class_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(annotation_type_declaration name: (_) @name body: (_) @body) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(record_declaration name: (_) @name body: (_) @body) @definition.record
(record_declaration parameters: (formal_parameters) @components)
(method_declaration type: (_) @type name: (_) @name body: (_)? @body) @definition.method
(annotation_type_element_declaration type: (_) @type name: (_) @name) @definition.method
(constructor_declaration name: (_) @name body: (_) @body) @definition.constructor
(compact_constructor_declaration name: (_) @name body: (_) @body) @definition.constructor
(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @name)) @definition.field
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @name)) @definition.constant
(enum_constant name: (_) @name) @definition.constant
(enum_constant body: (class_body) @anonymous)
(object_creation_expression (class_body) @anonymous)

(superclass (_) @base.extends)
(super_interfaces (type_list (_) @base.implements))
(extends_interfaces (type_list (_) @base.extends))
(type_parameter (type_identifier) @name) @type_parameter
(type_bound (_) @bound)
(method_declaration parameters: (_) @parameters)
(constructor_declaration parameters: (_) @parameters)
(lambda_expression body: (_) @value) @closure
(lambda_expression parameters: (_) @parameters)
(return_statement (expression) @return)

; Local names

[
  (block)
  (switch_block)
  (switch_rule)
  (for_statement)
  (enhanced_for_statement)
  (catch_clause)
  (try_with_resources_statement)
] @scope
(local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @name)) @variable
(resource type: (_) @type name: (_) @name) @variable
(catch_formal_parameter (catch_type) @type name: (_) @name) @variable
(instanceof_expression right: (_) @type name: (_) @name) @variable
(type_pattern (_) @type . (identifier) @name .) @variable
(record_pattern) @record_pattern
(enhanced_for_statement type: (_) @type name: (_) @target value: (_) @value) @loop

; Uses
(program) @accessors

(method_invocation name: (_) @callee arguments: (_) @arguments) @call
(object_creation_expression type: (_) @callee arguments: (_) @arguments) @call.new
(explicit_constructor_invocation constructor: (_) @callee arguments: (_) @arguments) @call.own
(enum_constant name: (_) @callee arguments: (_) @arguments) @call.own
(field_access object: (_) @receiver field: (identifier) @name) @member
(method_reference) @method_reference
(primary_expression/identifier) @reference
(assignment_expression left: (identifier) @reference)
[(type_identifier) (scoped_type_identifier)] @type_name
[(annotation name: (_) @reference.type) (marker_annotation name: (_) @reference.type)]
[(line_comment) (block_comment)] @comment
