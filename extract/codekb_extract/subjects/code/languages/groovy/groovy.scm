; The tree is an edited one and has no text, so a predicate such as `#eq?` cannot be used.

[(block) (for_statement) (for_in_statement) (catch_clause)] @scope
(import_declaration name: (_) @path alias: (_)? @name) @import

; Declarations
(class_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(record_declaration name: (_) @name body: (_) @body) @definition.record
(enum_constant name: (_) @name) @definition.constant
(superclass (_) @base.extends)
(extends_interfaces (_) @base.extends)
(super_interfaces (_) @base.implements)
(type_parameter name: (_) @name) @type_parameter
(constructor_declaration name: (_) @name body: (_) @body) @definition.constructor
(method_declaration return_type: (_)? @type name: (_) @name body: (_)? @body) @definition.function
(field_declaration type: (_)? @type (variable_declarator name: (_) @name)) @definition.field
(record_component type: (_) @type name: (_) @name) @definition.field
(formal_parameter type: (varargs_type (_) @type) name: (_) @name) @parameter.variadic
(formal_parameter type: (_)? @type name: (_) @name default: (_)? @value) @parameter

; Local names
(closure) @closure
(closure_parameter type: (_)? @type name: (_) @name) @parameter
(local_variable_declaration (variable_declarator name: (_) @name value: (_)? @value)) @local
(local_variable_declaration type: (_) @type name: (_) @name) @local
(multi_assignment_declaration (variable_declarator name: (_) @name)) @local
(catch_formal_parameter type: (_) @type name: (_) @name) @local
(for_in_statement variable: (_) @target value: (_) @value) @loop

; Uses
(method_invocation function: (_) @callee arguments: (_) @arguments) @call
(object_creation_expression type: (_) @callee arguments: (_) @arguments) @call.new
(field_access object: (_) @receiver field: (identifier) @name) @member
(safe_navigation_expression object: (_) @receiver property: (identifier) @name) @member
(direct_field_access_expression object: (_) @receiver field: (_) @name) @member
(method_pointer_expression object: (_) @receiver method: (_) @name) @member
(spread_dot_expression property: (_) @ignore)
(named_argument key: (identifier) @ignore)
(map_entry key: (identifier) @ignore)
(labeled_statement label: (_) @ignore)
(qualified_name (_) @ignore)
(identifier) @reference
[(type_identifier) (qualified_type)] @type_name
[(line_comment) (block_comment) (groovydoc_comment)] @comment
