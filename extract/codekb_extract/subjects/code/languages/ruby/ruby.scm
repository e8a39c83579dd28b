; First, since a branch of one statement has that statement's range.
[
  (if consequence: (_) @branch)
  (if alternative: (_) @branch)
  (unless consequence: (_) @branch)
  (unless alternative: (_) @branch)
  (elsif consequence: (_) @branch)
  (case [(when) (else)] @branch)
] @choice
[
  (if_modifier body: (_) @branch)
  (unless_modifier body: (_) @branch)
  (binary operator: ["&&" "||" "and" "or"] right: (_) @branch)
]
[(do) (rescue) (in_clause)] @branch

; Declarations

[(class) (module)] @module
(singleton_class) @singleton
[(method) (singleton_method)] @method
(alias) @synonym
((call . (identifier) @word) @factory (#eq? @word "factory"))
(body_statement (identifier) @section (#any-of? @section "public" "protected" "private"))
[(block) (do_block) (lambda)] @block
(return (argument_list) @return)
(yield (argument_list) @yield)

; Variables

(assignment left: (_) @target right: (_) @value) @assignment
(operator_assignment) @update
(binary left: (instance_variable) @target operator: "<<" right: (_) @value) @append
(for pattern: (_) @target value: (_ (_) @value)) @loop
(rescue variable: (_ (_) @target)) @rescue
[(in_clause pattern: (_) @pattern) (match_pattern pattern: (_) @pattern) (test_pattern pattern: (_) @pattern)]

; Type tests

(if condition: (_) @value consequence: (_) @then) @guard.if
(elsif condition: (_) @value consequence: (_) @then) @guard.elif
(if_modifier body: (_) @then condition: (_) @value) @guard
(conditional condition: (_) @value consequence: (_) @then alternative: (_) @else) @guard
(binary left: (_) @value operator: ["&&" "||" "and" "or"]) @guard.operator
(unless_modifier body: (_) @then condition: (_) @value) @unless
(case value: [(identifier) (instance_variable)] @value) @case

; Uses

(call method: (_) @callee) @call
[(identifier) (super)] @bare
[(constant) (scope_resolution)] @constant
(pair key: (hash_key_symbol) @bare !value)
(comment) @comment
