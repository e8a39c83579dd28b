[(module) (submodule) (program)] @unit
[(subroutine) (function) (module_procedure)] @procedure
(interface) @interface
(derived_type_definition) @type
(derived_type_procedures [(procedure_statement) (generic_statement)] @binding)
(use_statement) @directive
[(public_statement) (private_statement)] @access
(import_statement (identifier) @ignore)
(include_statement path: (_) @module) @include

[(block_construct) (associate_statement) (select_type_statement) (type_statement)] @scope
(variable_declaration) @variables
; Older code declares a variable by its shape alone, or by a common block.
(variable_modification (sized_declarator . (identifier) @implicit))
(variable_group [(identifier) @implicit (sized_declarator . (identifier) @implicit)])
[(association) (selector) (type_statement)] @associate
(keyword_argument name: (_) @ignore)

[(subroutine_call) (call_expression) (derived_type_member_expression)] @use
(identifier) @word
(derived_type name: (_) @reference.type)
(comment) @comment
