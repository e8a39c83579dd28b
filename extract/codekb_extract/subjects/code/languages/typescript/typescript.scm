; JavaScript is read with the TSX grammar, so this serves it too. `tsx.scm` adds the tags.

; Declarations

[(class_declaration) (abstract_class_declaration) (class body: (_))] @class
(interface_declaration name: (_) @name body: (_) @body) @interface
(enum_declaration name: (_) @name body: (_) @body) @enum
(type_alias_declaration name: (_) @name) @type_alias
[(internal_module) (module body: (_))] @namespace
(extends_type_clause type: (_) @supertype.extends)
(implements_clause (type) @supertype.implements)

[(function_declaration) (generator_function_declaration) (function_signature)] @function
[(method_definition) (method_signature) (abstract_method_signature)] @method
[(arrow_function) (function_expression) (generator_function)] @closure
[(public_field_definition) (property_signature)] @field
[(call_signature) (construct_signature)] @call_signature
(index_signature) @index_signature
(object) @object
(object_type) @object_type
(pair value: [(arrow_function) (function_expression) (generator_function)]) @function_pair

(import_statement) @import
(import_alias) @import_alias
(export_statement) @export
(ambient_declaration (statement_block) @globals)

; Local names

[(statement_block) (for_statement) (switch_body)] @block
(lexical_declaration kind: "const" (variable_declarator) @variable.const)
(lexical_declaration kind: "let" (variable_declarator) @variable.let)
(variable_declaration (variable_declarator) @variable.var)
; These give no local name a new value, as `@assignment` would: a variable keeps its first type.
(assignment_expression) @store
[(augmented_assignment_expression) (update_expression)] @update
(arguments . (member_expression object: (identifier) @type property: (_) @key) . (object) @mixin)
[(for_in_statement) (catch_clause)] @scope
(for_in_statement
  "for" . (comment)* . "(" kind: _ left: (_) @target operator: "of" right: (_) @value) @loop
(for_in_statement "await" kind: _ left: (_) @target right: (_) @value) @loop.async
(for_in_statement kind: _ left: (_) @target operator: "in") @local
(catch_clause parameter: (_) @target) @local
(return_statement (expression) @return)
(yield_expression) @yield
[(function_type type_parameters: (_)) (constructor_type type_parameters: (_))] @generic_type
(conditional_type) @scope
(infer_type . (type_identifier) @name) @opaque_type
(mapped_type_clause name: (_) @name) @opaque_type
; Asking for the operator here would take seconds on a sum of a thousand strings.
[(if_statement) (ternary_expression) (binary_expression) (while_statement)] @condition
(switch_statement) @switch
(expression_statement
  (call_expression function: (identifier) @callee arguments: (_) @arguments)
  (#eq? @callee "assert")) @assertion

; Uses

; Each capture costs more than finding the same child later, which tells on the commonest nodes.
(call_expression function: (_) @callee arguments: (_)) @call
(new_expression constructor: (_) @callee arguments: (_)? @arguments) @call
(call_expression function: [(non_null_expression (_) @ignore) (parenthesized_expression (_) @ignore)])
(member_expression property: (_)) @property
(subscript_expression index: (string)) @indexed
[(primary_expression/identifier) (shorthand_property_identifier)] @reference
(decorator (identifier) @reference)
(type_query (identifier) @reference)
(type_identifier) @type_name
(nested_type_identifier name: (_) @name) @type_name
(comment) @comment
