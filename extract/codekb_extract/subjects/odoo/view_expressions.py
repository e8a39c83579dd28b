"""The names in the Python expressions of views: modifiers, domains and contexts."""

import ast
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache

RECORD_NUMBER = re.compile(r"%\([\w.-]+\)[ds]")
OPERATOR = re.compile(r"[<>!]?=\??|<>|[<>]|(?:not )?(?:=?i?like|in|any!?)|child_of|parent_of")
PATH = re.compile(r"[A-Za-z_][\w.]*")
LONGEST = 20_000
# What the web client gives to an expression, beside the record's fields.
NOT_FIELDS = {
    *("true", "false", "parent", "self", "uid", "context", "allowed_company_ids", "companies"),
    *("current_company_id", "current_date", "today", "now", "time", "datetime", "relativedelta"),
    *("context_today", "raw_value"),
}
OWN_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@lru_cache(maxsize=1024)
def parse(expression: str) -> ast.expr | None:
    """None where it is no Python. It is parsed, and never run."""
    if len(expression) > LONGEST:
        return None
    if "%" in expression:
        expression = RECORD_NUMBER.sub("0", expression).replace("%%", "%")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(f"({expression}\n)", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@lru_cache(maxsize=4096)
def variables(expression: str) -> tuple[str, ...]:
    """The record's fields that it reads. One of an outer view's starts with `parent.`."""
    found = []
    pending: list[ast.AST | None] = [parse(expression)]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name | ast.Attribute) and (names := _dotted(node)):
            parents = next((i for i, name in enumerate(names) if name != "parent"), 0)
            if names[parents] not in NOT_FIELDS:
                found.append(".".join(names[: parents + 1]))
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            pending += [*node.args, *node.keywords]
        elif node and not isinstance(node, (ast.Constant, *OWN_SCOPES)):
            pending += ast.iter_child_nodes(node)
    return tuple(dict.fromkeys(reversed(found)))


def domain_paths(expression: str) -> Iterator[tuple[tuple[str, ...], str]]:
    """The path on the left of each term, after the fields of the `any` terms around it."""
    pending: list[tuple[tuple[str, ...], ast.AST | None]] = [((), parse(expression))]
    while pending:
        outer, node = pending.pop()
        match node:
            case ast.Tuple([left, operator, right]) | ast.List([left, operator, right]) if (
                OPERATOR.fullmatch(text_of(operator))
            ):
                if PATH.fullmatch(path := text_of(left)):
                    yield outer, path
                    if "any" in text_of(operator):
                        pending.append(((*outer, *path.split(".")), right))
            case ast.Tuple() | ast.List() | ast.Dict() | ast.IfExp() | ast.BoolOp() | ast.BinOp():
                pending += [(outer, child) for child in ast.iter_child_nodes(node)][::-1]


def entries(expression: str) -> Iterator[tuple[str, str]]:
    """The keys of a dictionary, each with its value if that is a string, or else ''."""
    if isinstance(node := parse(expression), ast.Dict):
        for key, value in zip(node.keys, node.values, strict=True):
            yield text_of(key), text_of(value)


def text_of(node: ast.AST | None) -> str:
    """A string's value, if it is plain text, and otherwise ''."""
    value = node.value if isinstance(node, ast.Constant) else None
    return value if isinstance(value, str) and value.isprintable() else ""


def _dotted(node: ast.expr) -> list[str]:
    names = []
    while isinstance(node, ast.Attribute):
        names.append(node.attr)
        node = node.value
    return [node.id, *reversed(names)] if isinstance(node, ast.Name) else []
