; First, since a branch of one statement has that statement's range.
(if_statement body: (_) @branch) @choice
(if_statement alternative: (_) @branch) @choice
(switch_block (case_statement (break_statement) .) @branch) @choice
[(case_statement) (default_statement) (catch_clause)] @branch
(foreach_statement body: (_) @branch)
(while_statement body: (_) @branch)
(for_statement body: (_) @branch)
(try_statement body: (_) @branch)

; Declarations

((comment) @docblock (#match? @docblock "^/[*][*]"))
((comment) @hint (#match? @hint "var "))
(namespace_definition) @namespace
(namespace_use_clause) @import
[
  (require_expression)
  (require_once_expression)
  (include_expression)
  (include_once_expression)
] @import.file
(class_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(trait_declaration name: (_) @name body: (_) @body) @definition.trait
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(anonymous_class body: (_) @anonymous)
(function_definition name: (_) @name) @definition.function
(method_declaration name: (_) @name) @definition.method
(property_declaration (property_element name: (variable_name (name) @name))) @definition.field
(const_declaration (const_element . (name) @name)) @definition.constant
(enum_case name: (_) @name) @definition.constant
[(anonymous_function) (property_hook)] @closure
(arrow_function body: (_) @value) @closure
(formal_parameters) @parameters
(return_statement . (expression) @return)
(yield_expression) @yield

; Variables

(assignment_expression left: (_) @target right: (_) @value) @assignment
(reference_assignment_expression left: (_) @target right: (_) @value) @assignment
(augmented_assignment_expression left: (_) @target operator: "??=" right: (_) @value) @default
(static_variable_declaration name: (_) @target value: (_) @value) @assignment
(foreach_statement) @foreach
(catch_clause type: (_) @type name: (_) @target) @local

; Type tests

(if_statement condition: (_) @value body: (_) @then) @guard.if
(else_if_clause condition: (_) @value body: (_) @then) @guard.elif
(while_statement condition: (_) @value body: (_) @then) @guard
(conditional_expression condition: (_) @value body: (_) @then alternative: (_) @else) @guard
(binary_expression left: (_) @value operator: ["&&" "||" "and" "or"]) @guard.operator
(match_conditional_expression
  conditional_expressions: (_ . (_) @value .) return_expression: (_) @then) @guard
(case_statement value: (binary_expression) @value) @case
((function_call_expression function: (_) @function arguments: (_ . (_ . (binary_expression) @value)))
  @guard.assert (#any-of? @function "assert" "\\assert"))
(member_call_expression
  name: (_) @method arguments: (_) @assertion (#eq? @method "assertInstanceOf"))
(scoped_call_expression
  name: (_) @method arguments: (_) @assertion (#any-of? @method "assertInstanceOf" "isInstanceOf"))

; Uses

(function_call_expression function: (_) @callee) @call
(member_call_expression name: (_) @callee) @call.member
(nullsafe_member_call_expression name: (_) @callee) @call.member
(scoped_call_expression name: (_) @callee) @call.static
(object_creation_expression . [(name) (qualified_name) (relative_name) (expression)] @callee) @call.new
(member_access_expression object: (_) @receiver name: (name) @name) @member
(nullsafe_member_access_expression object: (_) @receiver name: (name) @name) @member
[(class_constant_access_expression) (scoped_property_access_expression)] @static
(array_creation_expression
  . (_ . [(variable_name) (class_constant_access_expression)] @holder .)
  . (_ . (string) @method .) .) @callable
(binary_expression operator: "instanceof" right: (_) @reference.type)
(attribute . (_) @reference.type)
[(primary_expression/name) (primary_expression/qualified_name)] @constant
(comment) @comment
