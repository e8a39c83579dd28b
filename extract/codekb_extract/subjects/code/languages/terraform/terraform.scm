(for_expr) @scope
(template_for) @scope
(config_file (body (block . (identifier) @keyword) @block))
((block . (identifier) @keyword . (string_lit (template_literal) @label)) @dynamic
  (#eq? @keyword "dynamic"))
(for_intro (identifier) @name @local)
(template_for_start (identifier) @name @local)
(variable_expr) @reference
(comment) @comment
