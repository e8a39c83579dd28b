"""A Python declaration's signature, docstring and decorators."""

import inspect
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import ANY, DELETE, STATIC, WRITE

DECORATOR_MODIFIERS = {
    "staticmethod": "static",
    "classmethod": "class",
    "abstractmethod": "abstract",
}
SECONDARY_DECORATORS = {"overload": ANY, "setter": WRITE, "deleter": DELETE}
"""These add to a definition of the same name. Each has the spaces in which it is found."""


def docstring(reader: EvaluationPass, body: Node) -> str | None:
    statement = reader.inner(body)
    string = statement and statement.type == "expression_statement" and statement.child(0)
    if not string or string.type != "string":
        return None
    pieces = string.children
    text = reader.data[pieces[0].end_byte : pieces[-1].start_byte].decode(errors="replace")
    return inspect.cleandoc(text).rstrip() or None


def describe(reader: EvaluationPass, declaration: Declaration) -> None:
    node, name = declaration.node, declaration.name
    is_private = name.startswith("_") and not name.endswith("__")
    declaration.visibility = "private" if is_private else "public"
    # Definitions of one name that nothing tells apart are in different branches. Each may be meant.
    declaration.is_conditional = True
    if declaration.kind == "class":
        declaration.base_lookup, declaration.spaces = "c3", ANY | STATIC
    if declaration.body is None:
        return
    declaration.doc = docstring(reader, declaration.body)
    colon = _header_end(node, declaration.body)
    header = reader.data[node.start_byte : colon].decode(errors="replace")
    declaration.signature = one_line(header)
    declaration.modifiers = ["async"] if header.startswith("async") else []
    if name == "__get__" and declaration.kind == "method" and declaration.parent:
        descriptor = partial(reader.build.library_type, "Descriptor")
        reader.add_base(declaration.parent, descriptor, "delegates", node)
    if name == "__init__" and declaration.kind == "method":
        declaration.kind = declaration.role = "constructor"
    elif is_private and name.startswith("__"):
        declaration.is_virtual = False
    if (outer := node.parent) and outer.type == "decorated_definition":
        declaration.start = outer.start_byte
        decorators = [reader.inner(c) or c for c in outer.children if c.type == "decorator"]
        _decorate(declaration, [one_line(reader.text(decorator)) for decorator in decorators])


def _header_end(node: Node, body: Node) -> int:
    for child in node.children:
        if child.type == ":":
            return child.start_byte
    return body.start_byte


def _decorate(declaration: Declaration, decorators: list[str]) -> None:
    names = [text.partition("(")[0].rpartition(".")[2] for text in decorators]
    declaration.attributes = decorators
    declaration.modifiers = [
        *declaration.modifiers,
        *(DECORATOR_MODIFIERS[name] for name in names if name in DECORATOR_MODIFIERS),
    ]
    is_property = any(n.endswith("property") or n in ("setter", "deleter") for n in names)
    if declaration.kind == "method" and is_property:
        declaration.kind, declaration.role = "property", "value"
    if secondary := next((name for name in names if name in SECONDARY_DECORATORS), None):
        declaration.label = f"{declaration.name}({secondary})"
        declaration.preference, declaration.is_virtual = 2, False
        declaration.spaces = SECONDARY_DECORATORS[secondary]
