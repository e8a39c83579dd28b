(jsx_opening_element name: (_) @tag)
(jsx_self_closing_element name: (_) @tag)
