(function_definition name: (_) @name body: (_) @body) @function
(declaration_command ["local" "declare" "typeset"] [
  (variable_name) @name
  (variable_assignment name: (variable_name) @name)
]) @variable.local
(for_statement variable: (_) @name) @variable.local
(program (variable_assignment name: (variable_name) @name) @variable)
(program (declaration_command (variable_assignment name: (variable_name) @name)) @variable)

((command name: (_) @callee . argument: (_) @module) @source (#any-of? @callee "source" "."))
(command name: (command_name) @command)
((command name: (_) @callee . argument: (word) @word.handler) (#eq? @callee "trap"))
(variable_name) @word
(comment) @comment
