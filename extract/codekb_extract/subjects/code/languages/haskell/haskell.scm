(import) @directive
[(data_type) (newtype) (type_synonym) (class)] @type
(instance) @instance
[(data_constructor) (gadt_constructor) (newtype_constructor)] @constructor
[(signature) (function) (bind)] @function
[(lambda) (alternative) (match) (do) (let_in) (list_comprehension)] @scope
(pattern/variable) @variable
(as bind: (_) @variable)
(field_pattern . (field_name (variable) @variable) .)

(expression/variable) @use
(infix_id (variable) @use)
(field_name (variable) @use)
[(operator) (constructor) (constructor_operator) (name) (qualified)] @use
(comment) @comment
