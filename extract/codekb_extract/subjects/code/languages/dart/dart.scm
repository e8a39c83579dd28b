[(block) (for_statement) (for_element) (if_statement) (if_element) (try_statement)
 (switch_statement_case) (switch_expression_case)] @scope
[(import_specification) (library_export) (part_directive) (part_of_directive)] @import

; Declarations. A function's body is the node after its signature.
(class_definition name: (_) @name body: (_) @body) @definition.class
(class_definition (mixin_application_class . (identifier) @name)) @definition.class
(mixin_declaration (identifier) @name (class_body) @body) @definition.trait
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(extension_type_declaration name: (_) @name body: (_) @body) @definition.class
(extension_declaration "on" . (_) @extended body: (_) @body) @extension
(type_alias) @typedef
(enum_constant name: (_) @name) @definition.constant
[(superclass) (interfaces) (mixin_application) (mixin_declaration)] @bases
(type_parameter (type_identifier) @name (type_bound . (_) @type)?) @type_parameter
[(function_signature) (getter_signature) (setter_signature) (operator_signature)] @function
[(constructor_signature) (constant_constructor_signature) (factory_constructor_signature)
 (redirecting_factory_constructor_signature)] @function.constructor
[(initialized_identifier . (_) @name) (static_final_declaration . (_) @name)] @variable
(formal_parameter) @parameter

; Local names
(function_expression) @closure
(initialized_variable_definition name: (_) @name) @variable
(for_loop_parts name: (_) @name) @variable
(catch_parameters (identifier) @name @local)
(variable_pattern (identifier) @name) @variable
(pattern_variable_declaration (_) @pattern)
(for_loop_parts (_) @pattern)

; Uses. A chain such as `a.b().c` is a list of siblings, each of which goes on from the last.
(argument_part) @applied
[(new_expression) (const_object_expression) (constructor_invocation)] @created
[(initializer_list_entry (arguments)) (redirection)] @delegated
[(unconditional_assignable_selector (identifier) @name)
 (conditional_assignable_selector (identifier) @name)
 (cascade_selector (identifier) @name)
 (qualified (identifier) @name .)] @selected
[(identifier) (identifier_dollar_escaped)] @reference
(type_identifier) @type_name
(label (_) @ignore)
(object_pattern (identifier) @ignore)
(record_pattern (identifier) @ignore)
(dotted_identifier_list (_) @ignore)
(initializer_list_entry (identifier) @ignore)
(redirection (identifier) @ignore)
(new_expression (identifier) @ignore)
(const_object_expression (identifier) @ignore)
(constructor_invocation (identifier) @ignore)
(typed_identifier (identifier) @ignore)
(break_statement (identifier) @ignore)
(continue_statement (identifier) @ignore)
[(comment) (documentation_comment)] @comment
