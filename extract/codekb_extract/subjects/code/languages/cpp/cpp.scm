; What C++ adds to c.scm.

(namespace_definition) @namespace
[(using_declaration) (namespace_alias_definition)] @using
(alias_declaration) @typedef
(concept_definition name: (_) @name) @concept
(class_specifier body: (_)) @record
(lambda_expression) @lambda
(catch_clause) @catch
[(if_statement) (while_statement) (switch_statement)] @condition
(for_range_loop) @range
(return_statement (_) @return)

[(new_expression type: (_) @callee) (compound_literal_expression type: (_) @callee)] @call.new
(field_initializer . (_) @callee) @call.initializer
[(expression/qualified_identifier) (expression/template_function)] @qualified
