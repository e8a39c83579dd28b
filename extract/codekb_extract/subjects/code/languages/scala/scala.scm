[(block) (indented_block) (case_clause) (for_expression) (extension_definition)] @scope
(package_clause name: (_) @name) @namespace
(package_object name: (_) @name body: (_) @body) @namespace
(import_declaration) @import

; Declarations
(class_definition name: (_) @name body: (_)? @body) @definition.class
(object_definition name: (_) @name body: (_)? @body) @definition.class
(trait_definition name: (_) @name body: (_)? @body) @definition.trait
(enum_definition name: (_) @name body: (_)? @body) @definition.enum
(full_enum_case name: (_) @name) @definition.class
(simple_enum_case name: (_) @name) @definition.constant
(type_definition name: (_) @name type: (_)? @aliased) @definition.type
(given_definition name: (_) @name return_type: (_) @type) @definition.variable
(instance_expression (template_body) @anonymous)
(given_definition (with_template_body) @anonymous)
(extends_clause) @bases
(extends_clause (arguments) @passed)
(self_type . (identifier) @name (_)? @type) @self
(class_parameter name: (_) @name type: (_)? @type) @definition.field
((function_definition name: (_) @name body: (_) @body) @definition.constructor (#eq? @name "this"))
(function_definition name: (_) @name return_type: (_)? @type body: (_) @body @value)
  @definition.function
(function_declaration name: (_) @name return_type: (_)? @type) @definition.function
(val_declaration name: (_) @name type: (_) @type) @definition.field
(var_declaration name: (_) @name type: (_) @type) @definition.field
(val_definition pattern: (_) @target type: (_)? @type value: (_) @value) @variable
(var_definition pattern: (_) @target type: (_)? @type value: (_) @value) @variable
(type_parameters name: (_) @name @type_parameter)
(covariant_type_parameter name: (_) @name) @type_parameter
(contravariant_type_parameter name: (_) @name) @type_parameter
(parameter name: (_) @name type: (_)? @type) @parameter

; Local names
(lambda_expression) @closure
(lambda_expression parameters: (identifier) @name @parameter)
(binding name: (_) @name type: (_)? @type) @parameter
(case_clause pattern: (_) @target) @local
(enumerator . (_) @target . "=" . (_) @value) @local
(enumerator . (_) @target . "<-" . (_) @value) @loop

; Uses
(call_expression
  function: [(identifier) (operator_identifier) (field_expression) (generic_function)] @callee
  arguments: (_) @arguments) @call
(infix_expression left: (_) @receiver operator: (_) @callee right: (_) @arguments) @call.infix
(instance_expression . (_) @callee) @call.new
(field_expression value: (_) @receiver field: (_) @name) @member
(stable_identifier . (_) @receiver (_) @name .) @member
(call_expression function: (generic_function function: (_) @ignore))
(arguments (assignment_expression left: (identifier) @ignore))
(interpolated_string_expression interpolator: (_) @ignore)
(access_qualifier (_) @ignore)
(identifier) @reference
[(type_identifier) (stable_type_identifier)] @type_name
[(comment) (block_comment)] @comment
