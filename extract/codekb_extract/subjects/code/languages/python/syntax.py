"""Shapes of names and nodes that several parts of Python's reader look for."""

import re

WORD = re.compile(r"\w+")
DOTTED_NAME = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)*")
CLASS_NAME = re.compile(r"_*[A-Z]\w*?[a-z]\w*")
SEQUENCES = frozenset(
    {"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"}
)
