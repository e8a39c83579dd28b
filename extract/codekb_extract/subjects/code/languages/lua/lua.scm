; A name that is not `local` is global, so it lies in the namespace that all files share.
(chunk) @namespace
[(block) (for_statement)] @scope
(return_statement (expression_list . (_) @return))

; Modules: `local json = require "json"`, any other `require`, and the file's last `return`.
((variable_declaration (assignment_statement
  (variable_list . (identifier) @name)
  (expression_list . (function_call name: (_) @callee arguments: (_ . (string) @module)))))
  @import.default (#eq? @callee "require"))
((function_call name: (_) @callee arguments: (_ . (string) @module)) @import.default
  (#eq? @callee "require"))
(chunk (return_statement (expression_list . (_) @export)))

; Functions. Where several patterns declare one name, the first wins.
(function_declaration "local" @private name: (_) @name parameters: (_) @header) @definition.function
(function_declaration
  name: (dot_index_expression table: (identifier) @owner field: (_) @name)
  parameters: (_) @header) @definition.function
(function_declaration
  name: (method_index_expression table: (identifier) @owner method: (_) @name)
  parameters: (_) @header) @definition.method
(function_declaration
  name: [(identifier) (_ table: (dot_index_expression))] @name
  parameters: (_) @header) @definition.function
(variable_declaration "local" @private (assignment_statement
  (variable_list . (identifier) @name .)
  (expression_list . (function_definition parameters: (_) @header) @function))) @definition.function
(assignment_statement
  (variable_list . (dot_index_expression table: (identifier) @owner field: (_) @name) .)
  (expression_list . (function_definition parameters: (_) @header) @function)) @definition.function
(chunk (assignment_statement
  (variable_list . (identifier) @name .)
  (expression_list . (function_definition parameters: (_) @header) @function)) @definition.function)
(function_definition) @closure
(parameters (identifier) @name @parameter)
(function_declaration name: (method_index_expression) parameters: (_) @self)
((parameters . (identifier) @name @self) (#eq? @name "self"))

; Tables, which serve as modules and classes.
(chunk (variable_declaration "local" @private (assignment_statement
  (variable_list . (identifier) @name .)
  (expression_list . (function_call name: (_) @callee arguments: (_ . (_) . [
    (identifier) @extends
    (table_constructor (field name: (_) @key value: (identifier) @extends (#eq? @key "__index")))
  ]))))) @definition.class (#eq? @callee "setmetatable"))
(chunk (variable_declaration "local" @private (assignment_statement
  (variable_list . (identifier) @name .)
  (expression_list . [(table_constructor) (function_call) (string) (number)] @value)))
  @definition.variable)
(chunk (assignment_statement
  (variable_list . (identifier) @name .)
  (expression_list . [(table_constructor) (function_call)] @value)) @definition.variable)
(table_constructor (field name: (identifier) value: [(function_definition) (identifier)])) @object
(field . name: (identifier) @name value: (function_definition parameters: (_) @header) @function)
  @definition.function
(field . name: (identifier) @name value: (identifier) @value) @alias
(chunk (assignment_statement
  (variable_list . (dot_index_expression table: (identifier) @owner field: (_) @name) .)
  (expression_list . (identifier) @value)) @alias)
(chunk (assignment_statement
  (variable_list . (dot_index_expression table: (identifier) @owner field: (_) @name) .)
  (expression_list . (_) @value)) @definition.field)

; Variables
(variable_declaration (variable_list) @target) @local
(variable_declaration (_ (variable_list) @target (expression_list) @value)) @local
(assignment_statement (variable_list) @target (expression_list) @value) @assignment
(chunk (assignment_statement (variable_list) @target (expression_list) @value) @local)
(for_generic_clause (variable_list) @target (expression_list) @value) @loop
(for_numeric_clause name: (_) @name) @local

; Uses
(function_call name: (_) @callee arguments: (_) @arguments) @call
(dot_index_expression table: (_) @receiver field: (_) @name) @member
(method_index_expression table: (_) @receiver method: (_) @name) @member
(variable/identifier) @reference
(comment) @comment
