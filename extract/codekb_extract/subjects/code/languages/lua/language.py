"""Lua's settings. All else is in its two queries."""

from codekb_extract.subjects.code.language import Language


class Lua(Language):
    family = "lua"
    grammar = "tree_sitter_lua:language"
    comment_marks = r"(?m)^[ \t]*--(?:\[=*\[|-*) ?|\]=*\]\Z"
    transparent = frozenset({"parenthesized_expression"})
    sequences = frozenset({"variable_list", "expression_list"})
