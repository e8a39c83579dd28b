(package_statement name: (_) @name) @package
(class_statement name: (_) @name) @package
(block) @scope
(subroutine_declaration_statement name: (_) @name body: (_) @body) @sub
(method_declaration_statement name: (_) @name body: (_) @body) @sub.method
(anonymous_subroutine_expression) @closure

(use_statement module: (_) @module) @use
(require_expression (_) @module) @require
(expression_statement (ambiguous_function_call_expression function: (_) @word) @moose)

[(variable_declaration) (signature)] @variables
(for_statement variable: (scalar) @name) @local
(assignment_expression left: (scalar) @target right: (_) @value) @assignment
(assignment_expression left: [(variable_declaration) (array)] @target right: (_) @value) @list

[(function) (bareword)] @function
(method_call_expression) @method
(coderef_call_expression . (_) @function.indirect)
(comment) @comment
