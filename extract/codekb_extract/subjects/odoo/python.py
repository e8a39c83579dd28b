"""The Odoo facts of a Python file: what it imports, and its models and routes."""

import re
from collections.abc import Iterator
from itertools import accumulate

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.syntax import syntax_tree
from codekb_extract.subjects.odoo.classes import ClassReader
from codekb_extract.subjects.odoo.literals import as_text
from codekb_extract.subjects.odoo.orm_strings import read_orm_strings
from codekb_extract.subjects.odoo.python_ids import read_assigned_ids, read_xml_ids
from codekb_extract.subjects.odoo.scope import (
    Scope,
    assigned,
    operands,
    statements,
    text,
    undecorated,
)
from codekb_extract.subjects.odoo.tables import Import, UrlConstant

SIGNS_OF_ODOO = (b"odoo", b"openerp", b"_inherit", b" _name =", b".env[")
# A file that never names Odoo can still decide when a model loads, or hold a route's address.
SIGNS_OF_A_PART = (b"from .", b"= '/", b'= "/')
STAR_EXPORTS = {"odoo.models": ("AbstractModel", "Model", "TransientModel")}
ADDONS_PACKAGE = re.compile(r"(?:odoo|openerp)\.addons\.")


def read_python(source: Source, facts: Facts) -> None:
    holds_odoo = any(sign in source.data for sign in SIGNS_OF_ODOO)
    if not holds_odoo and not any(sign in source.data for sign in SIGNS_OF_A_PART):
        return
    scope = Scope()
    classes = ClassReader(source, facts, scope)
    root = syntax_tree(source, "tree_sitter_python:language").root_node
    if holds_odoo:
        read_orm_strings(source, root, facts)
        read_xml_ids(source, root, facts)
        read_assigned_ids(source, facts)
    for statement in statements(root):
        try:
            if statement.type in ("import_statement", "import_from_statement"):
                _read_import(statement, scope, facts)
            elif statement.type == "assignment":
                _read_constants(statement, scope, facts)
            elif holds_odoo and (node := undecorated(statement)[0]).type == "class_definition":
                classes.read(node)
        except RecursionError:
            if holds_odoo:
                line = source.line_of(statement.start_byte)
                facts.problem("a value is nested too deeply to look for Odoo's names in", line)


def _read_constants(statement: Node, scope: Scope, facts: Facts) -> None:
    for target, value in assigned(statement):
        name = text(target)
        scope.assign(name, value)
        url = as_text(scope.constants[name])
        if url and url.startswith("/"):
            facts.add(UrlConstant(name, url))


def _read_import(statement: Node, scope: Scope, facts: Facts) -> None:
    package = "".join(text(statement.child_by_field_name("module_name")).split())
    prefix = package if package.endswith(".") or not package else package + "."
    imported = []
    for item in statement.children_by_field_name("name"):
        parts = operands(item) if item.type == "aliased_import" else [item]
        name, alias = text(parts[0]), text(parts[-1])
        imported.append(prefix + name)
        scope.aliases[alias] = imported[-1]
        scope.constants.pop(alias, None)
    if not imported:
        scope.aliases |= {name: prefix + name for name in STAR_EXPORTS.get(package, ())}
    run = dict.fromkeys(module for name in imported or [package] for module in _modules_run(name))
    for position, (dots, path) in enumerate(run):
        facts.add(Import(statement.start_byte, position, dots, path))


def _modules_run(dotted_name: str) -> Iterator[tuple[int, str]]:
    """The addon modules that importing a name runs, outermost first."""
    name = dotted_name.lstrip(".")
    dots = len(dotted_name) - len(name)
    if not dots:
        within_addons = ADDONS_PACKAGE.match(name)
        name = name[within_addons.end() :] if within_addons else ""
    if name:
        for path in accumulate(name.split("."), "{}/{}".format):
            yield dots, path
