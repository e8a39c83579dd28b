; Items

(function_item name: (_) @name return_type: (_)? @type body: (_) @body) @function
(function_signature_item name: (identifier) @name return_type: (_)? @type) @function
(struct_item name: (_) @name body: (field_declaration_list)? @body) @definition.struct
(union_item name: (_) @name body: (_) @body) @definition.struct
(enum_item name: (_) @name body: (_) @body) @definition.enum
(trait_item name: (_) @name body: (_) @body) @definition.trait
(trait_item bounds: (trait_bounds (_) @base.extends))
(type_item name: (_) @name) @definition.type
(type_item type: (_) @base.delegates)
(associated_type name: (_) @name) @definition.type
(associated_type bounds: (trait_bounds (_) @base.delegates))
(const_item name: (_) @name type: (_) @type) @definition.constant
(static_item name: (_) @name type: (_) @type) @static
(mod_item name: (_) @name body: (_)? @body) @module
(impl_item type: (_) @type body: (_) @body) @impl
(enum_variant name: (_) @name) @variant
(field_declaration name: (_) @name type: (_) @type) @field
(ordered_field_declaration_list) @positional_fields
(macro_definition name: (_) @name) @definition.macro

(type_parameter name: (_) @name) @generic
(const_parameter name: (_) @name) @generic
(where_predicate left: (_) @type bounds: (_) @bounds) @predicate

(attribute_item) @attribute
(use_declaration argument: (_) @value) @use
(extern_crate_declaration name: (_) @name) @extern_crate

; Local names

(block) @scope
(function_item parameters: (_) @parameters)
(function_signature_item parameters: (_) @parameters)
(closure_expression body: (_) @value) @closure
(closure_parameters) @parameters
(let_declaration) @let
(let_condition pattern: (_) @pattern value: (_) @value) @condition
(for_expression pattern: (_) @target value: (_) @value body: (_) @body) @loop
(match_expression value: (_) @value body: (_) @body) @match
(break_expression (_expression) @value) @break
(assignment_expression left: (identifier) @target right: (_) @value) @assignment

; Uses
(arguments [(string_literal) (raw_string_literal)] @format (#match? @format "[{][A-Z]|[A-Z][$]"))

(call_expression function: (_) @callee arguments: (_) @arguments) @call
(generic_function function: (_) @ignore)
(struct_expression) @creation
(macro_invocation macro: (_) @name) @opaque_macro
(field_expression value: (_) @receiver field: (field_identifier) @name) @member
(_expression/identifier) @reference
(shorthand_field_initializer (identifier) @reference)
(_expression/scoped_identifier name: (_) @name) @member.path
(type_cast_expression type: (_) @reference.type)
(closure_expression return_type: (_) @reference.type)
[(line_comment) (block_comment)] @comment
