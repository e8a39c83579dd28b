(module_definition name: (_) @name) @module
[(using_statement) (import_statement)] @using
(export_statement) @exports
((call_expression . (identifier) @word (argument_list . (string_literal . (content) @file .) .))
  @include (#eq? @word "include"))

[(function_definition) (macro_definition) (assignment)] @assign
[(struct_definition) (abstract_definition) (primitive_definition)] @type
[(arrow_function_expression) (do_clause) (catch_clause)] @lambda
[(let_statement) (for_statement) (while_statement) (comprehension_expression) (quote_statement)
  (argument_list (for_clause)) (parenthesized_expression (for_clause))] @scope
[(for_binding) (let_binding) (local_statement)] @variables
(named_argument . (identifier) @ignore)
(quote_expression . (identifier) @ignore)
((macrocall_expression (macro_identifier) @word (macro_argument_list (identifier) @ignore))
  (#any-of? @word "@goto" "@label"))

[(call_expression) (broadcast_call_expression) (macrocall_expression)] @apply
[(identifier) (field_expression)] @use
[(line_comment) (block_comment)] @comment
