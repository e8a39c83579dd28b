"""What the Python in a record's values names: its domains, contexts and server code."""

import ast
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from codekb_extract.subjects.odoo.literals import as_text

OPERATOR = re.compile(r"[<>!]?=\??|<>|[<>]|(?:not )?(?:=?i?like|in|any!?)|child_of|parent_of")
PATH = re.compile(r"[A-Za-z_]\w*(?:\.\w+)*")
REF_CALL = re.compile(r"""\bref\(\s*["']([^"'%{]+)["']\s*([,)])""")
TEMPLATE_PATH = re.compile(r"(?<![\w.])object\.([A-Za-z_][\w.]*\w)(\(?)")
SAME_MODEL = re.compile(r"sudo|with_\w+|browse|search|filtered(?:_domain)?|sorted|exists|create")
SUBJECT = None
"""Stands for the model that the record is about, which another file may give."""


class Named(NamedTuple):
    role: str
    name: str
    model: str | None = SUBJECT
    is_optional: bool = False


Recordset = tuple[str | None, tuple[str, ...]]
"""A model, and the fields that lead from it."""


def parse(code: str) -> ast.Module:
    """The code's syntax, or none where it is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code.strip())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def in_refs(code: str, role: str) -> Iterator[Named]:
    """A second argument makes `ref` return False for an id that does not exist."""
    calls = REF_CALL.findall(code)
    tested = {xml_id for xml_id, after in calls if after == ","}
    is_conditional = bool(re.search(r"\b(?:if|try)\b", code))
    for xml_id, _ in calls:
        yield Named(role, xml_id, is_optional=is_conditional or xml_id in tested)


def in_domain(domain: str, model: str | None = SUBJECT) -> Iterator[Named]:
    tree = parse(domain)
    pending: list[tuple[ast.AST, str]] = [(tree, "")]
    while pending:
        node, prefix = pending.pop()
        if isinstance(node, ast.Tuple | ast.List) and len(node.elts) == 3:
            path, operator = map(_string, node.elts[:2])
            if PATH.fullmatch(path) and OPERATOR.fullmatch(operator):
                yield Named("searches", prefix + path, model)
                # A term with `any` holds a domain on its field's comodel.
                pending += [(node.elts[2], f"{prefix}{path}.")] if "any" in operator else []
                continue
        if not isinstance(node, ast.Call):
            pending += [(child, prefix) for child in ast.iter_child_nodes(node)]
    yield from _members(tree, {"user": ("res.users", ())})


def in_context(context: str) -> Iterator[Named]:
    """Odoo ignores a key that names nothing."""
    for node in ast.walk(parse(context)):
        if isinstance(node, ast.Dict):
            for key, value in zip(map(_string, node.keys), node.values, strict=True):
                if key.startswith("default_"):
                    yield Named("context", key.removeprefix("default_"), is_optional=True)
                elif key.endswith("_view_ref") and "." in _string(value):
                    yield Named("looks_up", _string(value), is_optional=True)
                elif key == "group_by":
                    for grouping in filter(None, map(_string, ast.walk(value))):
                        yield Named("context", grouping.partition(":")[0], is_optional=True)


def in_server_code(code: str) -> Iterator[Named]:
    variables: dict[str, Recordset] = dict.fromkeys(("model", "record", "records"), (SUBJECT, ()))
    yield from _members(parse(code), variables)
    yield from in_refs(code, "looks_up")


def in_template(template: str) -> Iterator[Named]:
    """A mail or SMS template calls its record `object`, and may test what that has."""
    for path, bracket in dict.fromkeys(TEMPLATE_PATH.findall(template)):
        yield Named("runs" if bracket else "reads", path, is_optional=True)


def _members(tree: ast.Module, variables: dict[str, Recordset]) -> Iterator[Named]:
    nodes = list(ast.walk(tree))
    _bind(nodes, variables)
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    is_conditional = any(isinstance(node, ast.If | ast.IfExp | ast.Try) for node in nodes)
    for node in nodes:
        if not isinstance(node, ast.Attribute | ast.Subscript):
            continue
        if found := _recordset(node, variables):
            model, path = found
            if path:
                role = "runs" if node in called else "reads"
                yield Named(role, ".".join(path), model, is_conditional)
            elif model and isinstance(node, ast.Subscript):
                yield Named("model", model, is_optional=is_conditional)


def _bind(nodes: list[ast.AST], variables: dict[str, Recordset]) -> None:
    """A variable stands for a recordset only if the code sets it once."""
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    stored += [node.arg for node in nodes if isinstance(node, ast.arg)]
    for name in stored:
        variables.pop(name, None)
    for node in nodes:
        match node:
            case ast.For(ast.Name(name), value) | ast.Assign([ast.Name(name)], value):
                if stored.count(name) == 1 and (found := _recordset(value, variables)):
                    variables[name] = found


def _recordset(node: ast.expr, variables: dict[str, Recordset]) -> Recordset | None:
    path: list[str] = []
    while True:
        match node:
            case ast.Name(name) if name in variables:
                return variables[name][0], (*variables[name][1], *path)
            case ast.Subscript(ast.Name("env") | ast.Attribute(attr="env"), key) if _string(key):
                return _string(key), tuple(path)
            case ast.Call(ast.Attribute(receiver, method)) if SAME_MODEL.fullmatch(method):
                node = receiver
            case ast.Attribute(receiver, name):
                node, path = receiver, [name, *path]
            case _:
                return None


def _string(node: ast.AST | None) -> str:
    return (as_text(node.value) or "") if isinstance(node, ast.Constant) else ""
