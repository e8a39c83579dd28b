; First, since a block of one statement has that statement's range.
(block) @block

; Declarations

(class_definition name: (identifier) @name body: (_) @body) @definition.class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @base.extends))
(function_definition
  name: (identifier) @name return_type: (_)? @type body: (_) @body) @definition.function
(type_alias_statement left: (_) @name right: (_) @value) @type_alias
(class_definition type_parameters: (type_parameter (type) @generic))
(function_definition type_parameters: (type_parameter (type) @generic))
[(parameters) (lambda_parameters)] @parameters
(lambda body: (_) @value) @closure
(return_statement (_) @return)
(yield) @yield

[(import_statement) (import_from_statement)] @import
[(global_statement) (nonlocal_statement)] @outer_names

; Local names

[(assignment) (named_expression)] @assignment
(augmented_assignment left: (attribute) @update)
(delete_statement) @deletion
(for_statement left: (_) @target right: (_) @value body: (_) @body) @loop
[
  (list_comprehension)
  (set_comprehension)
  (dictionary_comprehension)
  (generator_expression)
] @comprehension
(as_pattern . (_) @value alias: (as_pattern_target (_) @target)) @as
(case_clause (case_pattern) @case)
(if_statement condition: (_) @value) @guard
(elif_clause condition: (_) @value) @guard
(while_statement condition: (_) @value) @guard
(if_clause (_) @value) @guard
(conditional_expression . (_) . (_) @value) @guard
(boolean_operator left: (_) @value) @guard
(assert_statement . (_) @value) @guard

; Uses

; Each capture costs more than finding the same child later, which tells on the commonest nodes.
(call function: (_) @callee arguments: (_)) @call
(attribute attribute: (_)) @member
((primary_expression/identifier) @reference (#not-eq? @reference "self"))
(comment) @comment
