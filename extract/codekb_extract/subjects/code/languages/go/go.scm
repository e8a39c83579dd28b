; Declarations

(package_clause (package_identifier) @name) @package
(import_spec path: (_) @value) @import
(type_spec name: (_) @name type: (struct_type (_) @body)) @definition.struct
(type_spec name: (_) @name type: (interface_type)) @definition.interface
(type_spec name: (_) @name type: (_) @value) @named_type
(type_alias name: (_) @name type: (_) @value) @named_type
(function_declaration name: (_) @name result: (_)? @type body: (_)? @body) @definition.function
(method_declaration name: (_) @name result: (_)? @type body: (_)? @body) @definition.method
(method_elem name: (_) @name result: (_)? @type) @method_element
(field_declaration type: (_) @type) @fields
(interface_type (type_elem . (_) @embedded .))
(struct_type) @anonymous
(interface_type) @anonymous
[(var_spec) (const_spec)] @variables
(type_parameter_declaration name: (_) @name type: (_) @type) @type_parameter
(func_literal) @closure
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @type) @own))
(function_declaration parameters: (_) @parameters)
(method_declaration parameters: (_) @parameters)
(func_literal parameters: (_) @parameters)
(function_declaration result: (parameter_list) @results)
(method_declaration result: (parameter_list) @results)
(func_literal result: (parameter_list) @results)

; Local names

[
  (block)
  (if_statement)
  (for_statement)
  (expression_switch_statement)
  (type_switch_statement)
  (expression_case)
  (type_case)
  (default_case)
  (communication_case)
] @scope
(short_var_declaration left: (_) @target right: (_) @value) @local
(receive_statement left: (_) @target ":=" right: (_) @value) @local
(range_clause left: (expression_list . (_) @target) ":=" right: (_) @value) @loop.key
(range_clause left: (expression_list "," (identifier) @target) ":=" right: (_) @value) @loop
(type_switch_statement
  alias: (expression_list . (_) @target) value: (_) @value [(type_case) (default_case)] @switched)

; Uses

(call_expression function: (_) @callee type_arguments: (_)? @type_arguments arguments: (_) @arguments) @call
(call_expression function: (index_expression operand: (_) @ignore))
(type_conversion_expression type: (generic_type type: (_) @callee) operand: (_) @operand) @call.indexed
(composite_literal type: [(type_identifier) (qualified_type) (generic_type)] @callee) @call.new
(selector_expression operand: (_) @receiver field: (_) @name) @member
(_expression/identifier) @reference
(keyed_element key: (literal_element (identifier) @name @key))
[(type_identifier) (qualified_type)] @type_name
(comment) @comment
