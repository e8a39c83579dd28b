[(block_statement) (for_statement) (try_statement) (catch_clause)] @scope
(import_directive source: (_) @module) @import

; Declarations
(contract_declaration name: (_) @name body: (_) @body) @definition.class
(library_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(struct_declaration name: (_) @name body: (_) @body) @definition.struct
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_value) @name @definition.constant
(user_defined_type_definition name: (_) @name) @definition.type
(error_declaration name: (_) @name) @definition.type
(event_definition name: (_) @name) @definition.event
(struct_member type: (_) @type name: (_) @name) @definition.field
(state_variable_declaration type: (_) @type "constant" name: (_) @name) @definition.constant
(state_variable_declaration type: (_) @type name: (_) @name) @definition.field
(constant_variable_declaration type: (_) @type name: (_) @name) @definition.constant
(function_definition name: (_) @name body: (_)? @body) @definition.function
(modifier_definition name: (_) @name body: (_)? @body) @definition.function
(constructor_definition "constructor" @name body: (_) @body) @definition.constructor
(fallback_receive_definition ["fallback" "receive" "function"] @name body: (_)? @body)
  @definition.function
(using_directive (type_alias) @library) @using
(parameter type: (_) @type) @parameter
(variable_declaration type: (_) @type name: (_) @name) @local

; Uses
(call_expression function: (_) @callee) @call
(emit_statement name: (_) @callee) @call
(revert_statement error: (expression [(identifier) (member_expression)]) @callee) @call
(modifier_invocation . (identifier) @callee) @call
(member_expression object: (_) @receiver property: (_) @name) @member
(expression (identifier) @reference)
(member_expression object: (identifier) @reference)
(user_defined_type) @reference.type
(comment) @comment
