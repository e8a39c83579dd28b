(module_binding) @module
(module_type_definition) @interface
[(open_module) (include_module) (local_open_expression)] @open
[(type_binding) (class_binding)] @type
(constructor_declaration) @constructor
(external) @external
(let_binding) @let

[(let_expression) (fun_expression) (match_case) (for_expression) (method_definition) (signature)
  (object_expression) (structure) (functor)] @scope
[(value_pattern) (instance_variable_name)] @variable
(field_pattern . (field_path (field_name) @variable) .)
(module_parameter (module_name) @variable)
(package_pattern (module_name) @variable)

[(value_path) (constructor_path) (type_constructor_path)] @use
(infix_expression operator: (_) @use)
(method_invocation method: (_) @unknown)
(comment) @comment
