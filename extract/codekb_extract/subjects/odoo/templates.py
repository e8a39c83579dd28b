"""The fields and methods that a QWeb template uses, and the variables that it hands on."""

import ast
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.elements import Element
from codekb_extract.subjects.odoo.lines import line_of_name
from codekb_extract.subjects.odoo.tables import TemplateValue, ViewMention
from codekb_extract.subjects.odoo.view_expressions import PATH, parse, text_of

EXPRESSIONS = {
    "t-field",
    "t-out",
    "t-esc",
    "t-raw",
    "t-if",
    "t-elif",
    "t-att",
    "t-options",
    "t-lang",
}
INTERPOLATION = re.compile(r"\{\{(.+?)\}\}|#\{(.+?)\}", re.DOTALL)
CALLEE = re.compile(r"\w[\w.-]*")
# A template that asks what a record has, or what it is, can do without a field.
EXISTENCE_TEST = re.compile(rb"""\b(?:_fields|_name|hasattr)\b|\w' (?:not )?in \w""")
SAME_RECORDS = {
    *("browse", "exists", "filtered", "filtered_domain", "search", "sorted", "sudo"),
    *("with_company", "with_context", "with_env", "with_prefetch", "with_user"),
}
SAME_ITEMS = ("sorted", "reversed", "list")
NO_MEMBERS = {"env", "id", "ids", "_name", "_fields", "_context", "_description", "_origin"}
ENVIRONMENT = {"user": "res.users", "company": "res.company", "companies": "res.company"}
GLOBALS = {"res_company": "res.company", "website": "website"}
UNTYPED = "?"
"""Starts the name of a loop variable of unknown values, so that no caller's can be taken for it."""
DEEPEST = 100


class Value(NamedTuple):
    """Where some fields lead from a variable that the template is given, or from a model."""

    variable: str | None
    model: str | None
    path: tuple[str, ...] = ()

    def then(self, *fields: str) -> "Value":
        return Value(self.variable, self.model, (*self.path, *fields))


Scope = dict[str, Value | None]
"""The variables that a template has set. None is for a value that cannot be followed."""


def read_template(source: Source, facts: Facts, view_start: int, arch: Element) -> None:
    reader = TemplateReader(source, facts, view_start)
    reader.read_children(arch, {}, 0)
    reader.finish(is_guarded=bool(EXISTENCE_TEST.search(source.data, arch.start, arch.closed_at)))


def read_report(facts: Facts, values: Mapping[str, str]) -> None:
    if (template := values.get("report_name")) and (model := values.get("model")):
        facts.add(TemplateValue(None, template, "docs", model=model))


class TemplateReader:
    def __init__(self, source: Source, facts: Facts, view_start: int) -> None:
        self.source, self.facts, self.view_start = source, facts, view_start
        self._uses: dict[tuple[str, str, int, Value], None] = {}
        self._handed: dict[TemplateValue, None] = {}
        self._assigned: dict[str, dict[Value | None, None]] = defaultdict(dict)

    def read_children(self, parent: Element, scope: Scope, depth: int) -> None:
        for element in parent.children if depth < DEEPEST else ():
            self._read_element(element, scope, depth)

    def finish(self, *, is_guarded: bool) -> None:
        """An extension may stand anywhere in the template, and so see any value of a variable."""
        self._hand_on(None, dict.fromkeys(self._assigned))
        for name, values in self._assigned.items():
            for value in filter(None, values):
                row = TemplateValue(self.view_start, None, name, *value, (), len(values) == 1)
                self._handed[row] = None
        for row in self._handed:
            self.facts.add(row)
        for role, name, line, (variable, model, path) in self._uses:
            # Code may give a class a private attribute as it runs, and a caller may set a global.
            is_private = role == "reads" and name.startswith("_")
            is_optional = is_guarded or is_private or model in GLOBALS.values()
            use = ViewMention(self.view_start, role, name, line, is_optional, path)
            self.facts.add(use._replace(variable=variable, model=model))

    def _read_element(self, element: Element, outer: Scope, depth: int) -> None:
        attributes, scope = element.attributes, outer
        if "t-foreach" in attributes:
            items = self._evaluate(element, "t-foreach", attributes["t-foreach"], outer)
            scope = dict(outer)
            item = attributes.get("t-as", "")
            self._assign(scope, item, items or Value(UNTYPED + item, None))
        elif "t-call" in attributes:
            scope = dict(outer)
        for key, text in attributes.items():
            if key.startswith("t-") and "." in text:
                self._read_directive(element, key, key, text, scope)
        if element.tag == "attribute":
            text = element.text.strip() or attributes.get("add", "")
            self._read_directive(element, "name", attributes.get("name", ""), text, scope)
        if element.children:
            self.read_children(element, scope, depth + 1)
        if name := attributes.get("t-set"):
            value = self._evaluate(element, "t-value", attributes.get("t-value", ""), scope)
            self._assign(scope, name, value)
        if CALLEE.fullmatch(callee := attributes.get("t-call", "")):
            # From Odoo 19 on, the other attributes of a call are its arguments.
            for key, text in attributes.items():
                if key.isidentifier():
                    scope[key] = self._evaluate(element, key, text, scope)
            self._hand_on(callee, scope)

    def _read_directive(self, element: Element, at: str, key: str, text: str, scope: Scope) -> None:
        if key in EXPRESSIONS or key.startswith(("t-att-", "t-options-")):
            self._evaluate(element, at, text, scope)
        elif key in ("t-valuef", "t-call") or key.startswith("t-attf-"):
            for first, second in INTERPOLATION.findall(text):
                self._evaluate(element, at, first or second, scope)

    def _assign(self, scope: Scope, name: str, value: Value | None) -> None:
        scope[name] = value
        self._assigned[name][value] = None

    def _hand_on(self, callee: str | None, scope: Scope) -> None:
        self._handed[TemplateValue(self.view_start, callee, None, hidden=tuple(scope))] = None
        for name, value in scope.items():
            if value:
                self._handed[TemplateValue(self.view_start, callee, name, *value)] = None

    def _evaluate(self, element: Element, key: str, text: str, scope: Scope) -> Value | None:
        """Notes the members that an expression uses."""
        expression = Expression()
        value = expression.value_of(parse(text), scope) if text else None
        for role, name, owner in expression.uses:
            start, end = element.stretch_from(self.source.data, key)
            at = self.source.data.find(f".{name}".encode(), start, end)
            line = (
                self.source.line_of(at) if at >= 0 else line_of_name(self.source, name, start, end)
            )
            self._uses[role, name, line, owner] = None
        return value


class Expression:
    def __init__(self) -> None:
        self.uses: list[tuple[str, str, Value]] = []
        """The role and the name of each member, with the value that has it."""

    def value_of(self, node: ast.AST | None, scope: Scope, depth: int = 0) -> Value | None:
        if node is None or isinstance(node, ast.Constant) or depth > DEEPEST:
            return None
        depth += 1
        match node:
            case ast.Name(name) if name in scope:
                return scope[name]
            case ast.Name(name):
                return Value(None, GLOBALS[name]) if name in GLOBALS else Value(name, None)
            case ast.Attribute(owner, name) if _is_environment(owner) and name in ENVIRONMENT:
                return Value(None, ENVIRONMENT[name])
            case ast.Attribute(owner, name):
                return self._field(self.value_of(owner, scope, depth), name)
            case ast.Subscript(owner, key) if _is_environment(owner):
                return Value(None, text_of(key)) if text_of(key) else None
            case ast.Subscript(owner, key):
                value = self.value_of(owner, scope, depth)
                self.value_of(key, scope, depth)
                is_index = isinstance(key, ast.Slice | ast.UnaryOp | ast.Constant)
                return value if is_index and not text_of(key) else None
            case ast.Call(ast.Attribute(owner, name), arguments, keywords):
                receiver = self.value_of(owner, scope, depth)
                given = [*arguments, *(keyword.value for keyword in keywords)]
                return self._call(receiver, name, given, scope, depth)
            case ast.Call(ast.Name(name), [items, *_], keywords) if name in SAME_ITEMS:
                given = [keyword.value for keyword in keywords]
                return self._call(self.value_of(items, scope, depth), "sorted", given, scope, depth)
            case ast.Lambda(arguments, body):
                self.value_of(body, scope | {a.arg: None for a in arguments.args}, depth)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                self._comprehension(node, dict(scope), depth)
            case _:
                for child in ast.iter_child_nodes(node):
                    self.value_of(child, scope, depth)
        return None

    def _field(self, owner: Value | None, path: str) -> Value | None:
        if not owner or path in NO_MEMBERS:
            return None
        self.uses.append(("reads", path, owner))
        return owner.then(*path.split("."))

    def _call(
        self, receiver: Value | None, name: str, given: list[ast.expr], scope: Scope, depth: int
    ) -> Value | None:
        takes_records = name in ("filtered", "sorted", "mapped")
        result = None
        for argument in given:
            if takes_records and isinstance(argument, ast.Lambda):
                inner = scope | {parameter.arg: receiver for parameter in argument.args.args}
                result = self.value_of(argument.body, inner, depth)
            elif takes_records and PATH.fullmatch(path := text_of(argument)):
                result = self._field(receiver, path)
            else:
                self.value_of(argument, scope, depth)
        if name in SAME_RECORDS:
            return receiver
        if receiver and not takes_records:
            self.uses.append(("invokes", name, receiver))
        return result

    def _comprehension(
        self,
        node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp,
        scope: Scope,
        depth: int,
    ) -> None:
        for loop in node.generators:
            items = self.value_of(loop.iter, scope, depth)
            for target in ast.walk(loop.target):
                if isinstance(target, ast.Name):
                    scope[target.id] = items if target is loop.target else None
            for condition in loop.ifs:
                self.value_of(condition, scope, depth)
        for result in (node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,):
            self.value_of(result, scope, depth)


def _is_environment(node: ast.expr) -> bool:
    return getattr(node, "attr", None) == "env" or getattr(node, "id", None) == "env"
