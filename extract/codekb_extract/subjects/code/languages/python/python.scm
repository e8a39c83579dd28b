; First, since a block of one statement has that statement's range.
(block) @branch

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

(assignment left: (_) @target type: (_)? @type right: (_)? @value) @assignment
(named_expression name: (_) @target value: (_) @value) @assignment
(augmented_assignment left: (attribute) @update)
(delete_statement) @deletion
(for_statement . "for" left: (_) @target right: (_) @value body: (_) @body) @loop
(for_statement "async" left: (_) @target right: (_) @value body: (_) @body) @loop.async
[
  (list_comprehension)
  (set_comprehension)
  (dictionary_comprehension)
  (generator_expression)
] @comprehension
(as_pattern . (_) @value alias: (as_pattern_target (_) @target)) @as
(case_clause (case_pattern) @case)

; Type tests

(if_statement condition: (_) @value consequence: (_) @then) @guard.if
(elif_clause condition: (_) @value consequence: (_) @then) @guard.elif
(while_statement condition: (_) @value body: (_) @then) @guard
(conditional_expression . (_) @then . (_) @value (_) @else .) @guard
(boolean_operator left: (_) @value) @guard.operator
(if_clause (_) @value) @guard.filter
(assert_statement . (_) @value) @guard.assert

; Uses

; Each capture costs more than finding the same child later, which tells on the commonest nodes.
(call function: (_) @callee arguments: (_)) @call
(attribute attribute: (_)) @member
((primary_expression/identifier) @reference (#not-eq? @reference "self"))
(comment) @comment
