"""The classes of an addon: models with their members, and controllers with their routes."""

import re
from collections.abc import Iterator
from typing import Any

from tree_sitter import Node

from codekb_extract.facts import Facts
from codekb_extract.odoo.literals import as_flag, as_text, as_texts
from codekb_extract.odoo.scope import (
    Imported,
    Scope,
    arguments,
    assigned,
    operands,
    statements,
    text,
    undecorated,
)
from codekb_extract.odoo.tables import Member, ModelClass, Route
from codekb_extract.source import Source

MODEL_BASE = re.compile(
    r"(?:(?:odoo|openerp)\.(?:orm\.|osv\.)?)?(?:models(?:_transient)?|orm|osv)"
    r"\.(Model|AbstractModel|BaseModel|TransientModel)"
)
MODEL_KINDS = {
    "Model": "model",
    "AbstractModel": "abstract",
    "BaseModel": "abstract",
    "TransientModel": "transient",
}
ADDON_NAME = re.compile(r"\.|(?:odoo|openerp)\.addons\.")
# Addons declare field classes of their own, by custom in a module named for fields.
FIELD_CLASS = re.compile(r"(?:.*[._])?fields?(?:_\w+)?\.(?:\w+\.)*?(?!Command|Domain)([A-Z]\w*)")
FIELD_TYPES = {"Id": "integer", "Image": "binary"}
LABEL_POSITIONS = {"many2one": 1, "one2many": 2, "many2many": 4, "selection": 1, "reference": 1}
RELATIONAL_TYPES = ("many2one", "one2many", "many2many")
ROUTE_DECORATOR = re.compile(r"(?:.*\.)?http\.route")
WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
SELF_CALL = re.compile(r"lambda\s+(\w+)[^:]*:\s*\1\.(\w+)\(")


class ClassReader:
    """Reads a file's classes in order, since one may derive from another above it."""

    def __init__(self, source: Source, facts: Facts, module_scope: Scope) -> None:
        self.source, self.facts, self.module_scope = source, facts, module_scope
        self.model_kinds: dict[str, str | None] = {}
        self.field_classes: dict[str, str] = {}

    def read(self, node: Node) -> None:
        name = node.child_by_field_name("name") or node
        bases = operands(node.child_by_field_name("superclasses"))
        base_names = [self.module_scope.dotted_name(base) for base in bases]
        self.module_scope.aliases.pop(text(name), None)
        for base_type in filter(None, map(self._field_type, base_names)):
            self.field_classes[text(name)] = base_type

        scope = Scope(self.module_scope)
        settings: dict[str, object] = {}
        members: list[Member | Node] = []
        delegates: list[str] = []
        for statement in statements(node.child_by_field_name("body")):
            definition, decorators = undecorated(statement)
            if definition.type == "function_definition":
                # A method with no decorator is no route, and is only read if its class is a model.
                members.append(
                    self._method(name, definition, decorators, scope) if decorators else definition
                )
                continue
            for target, value in assigned(statement):
                if field_type := self._field_type(scope.callee(value)):
                    field = self._field(name, target, value, field_type, scope)
                    members.append(field)
                    if field.comodel and scope.value(arguments(value).get("delegate")) is True:
                        delegates.append(field.comodel)
                else:
                    scope.assign(text(target), value)
                    settings[text(target)] = scope.constants[text(target)]

        if self._is_model(text(name), base_names, settings) and self._is_named(name, settings):
            self._add_model(node, name, settings, delegates)
            rows = [self._method(name, m, [], scope) if isinstance(m, Node) else m for m in members]
            for member in {row.name: row for row in rows}.values():
                self.facts.add(member)

    def _is_model(self, name: str, bases: list[str], settings: dict[str, object]) -> bool:
        kinds = [MODEL_KINDS[m[1]] for m in map(MODEL_BASE.fullmatch, bases) if m]
        known = [*kinds, *(self.model_kinds[b] for b in bases if b in self.model_kinds)]
        # A base from another file cannot be seen from here, so the class must look the part.
        # Components of the OCA have `_name` and `_inherit` too, and are not models.
        looks_the_part = ("_name" in settings or "_inherit" in settings) and any(
            ADDON_NAME.match(base) and "component" not in base.lower() for base in bases
        )
        if not known and not looks_the_part:
            return False
        self.model_kinds[name] = known[0] if known else None
        return settings.get("_register") is not False

    def _is_named(self, name: Node, settings: dict[str, object]) -> bool:
        """Whether the class's model can be told without running it. A guess would be worse."""
        for key in ("_name", "_inherit"):
            value = settings.get(key, "")
            if not all(isinstance(v, str) for v in (value if isinstance(value, list) else [value])):
                reason = f"{key} of the class {text(name)} is not a literal"
                self.facts.problem(reason, self.source.line_of(name.start_byte))
                if key == "_name" or "_name" not in settings:
                    return False
        return True

    def _add_model(
        self, node: Node, name: Node, settings: dict[str, object], delegates: list[str]
    ) -> None:
        inherit, inherits = settings.get("_inherit"), settings.get("_inherits")
        declared = as_texts(list(inherits)) if isinstance(inherits, dict) else []
        self.facts.add(
            ModelClass(
                name_start=name.start_byte,
                name=self.facts.unique_name("Model", text(name)),
                short_name=text(name),
                kind=self.model_kinds[text(name)],
                declared_model=as_text(settings.get("_name")) or None,
                inherit=list(dict.fromkeys(filter(None, as_texts(inherit)))),
                inherit_is_list=isinstance(inherit, list),
                delegates=list(dict.fromkeys(declared + delegates)),
                description=as_text(settings.get("_description")),
                line_start=self.source.line_of(node.start_byte),
                line_end=self.source.line_of(node.end_byte - 1),
            )
        )

    def _field_type(self, dotted_name: str) -> str | None:
        """The type, as Odoo spells it, of the field class that has this name."""
        match = FIELD_CLASS.fullmatch(dotted_name)
        if not match:
            return self.field_classes.get(dotted_name)
        return FIELD_TYPES.get(match[1]) or WORD_START.sub("_", match[1]).lower()

    def _member(self, class_name: Node, name: Node, declaration: Node, **more: Any) -> Member:
        start, line_of = name.start_byte, self.source.line_of
        lines = line_of(start), line_of(declaration.end_byte - 1)
        return Member(class_name.start_byte, start, text(name), *lines, **more)

    def _field(self, owner: Node, name: Node, call: Node, field_type: str, scope: Scope) -> Member:
        given = arguments(call)

        def option(key: str, position: int | None = None) -> object:
            return scope.value(given.get(key, position))

        return self._member(
            owner,
            name,
            call,
            field_type=field_type,
            comodel=as_text(option("comodel_name", 0 if field_type in RELATIONAL_TYPES else None)),
            inverse_name=as_text(option("inverse_name", 1 if field_type == "one2many" else None)),
            related=".".join(as_texts(option("related"))) or None,
            compute=_method_name(given.get("compute"), scope),
            inverse=_method_name(given.get("inverse"), scope),
            search=_method_name(given.get("search"), scope),
            label=as_text(option("string", LABEL_POSITIONS.get(field_type, 0))),
            is_stored=as_flag(option("store")),
            is_required=as_flag(option("required")),
            depends=as_texts(option("depends")),
        )

    def _method(self, owner: Node, node: Node, decorators: list[Node], scope: Scope) -> Member:
        name = node.child_by_field_name("name") or node
        is_unlink = text(name) == "unlink"
        if not decorators:
            return self._member(owner, name, node, is_delete_hook=is_unlink)
        calls = [(scope.callee(decorator), decorator) for decorator in decorators]

        def named_by(*api_names: str) -> Iterator[str]:
            for callee, call in calls:
                if callee.endswith(api_names):
                    yield from as_texts(scope.values(arguments(call).positional))

        # Of stacked route decorators, Odoo heeds the outermost alone.
        if routes := [call for callee, call in calls if ROUTE_DECORATOR.fullmatch(callee)]:
            self._add_route(name, routes[0], scope)
        return self._member(
            owner,
            name,
            node,
            depends=list(named_by("api.depends")),
            watches=list(named_by("api.constrains", "api.onchange")),
            is_delete_hook=is_unlink or any(callee.endswith("api.ondelete") for callee, _ in calls),
        )

    def _add_route(self, name: Node, call: Node, scope: Scope) -> None:
        given = arguments(call)
        declared = given.get("route", 0) or given.get("routes")
        value = scope.value(declared) if declared else []
        routes = value if isinstance(value, list) else [value]
        urls = as_texts([r.template if isinstance(r, Imported) else r for r in routes])
        if len(urls) < len(routes):
            reason = f"a route of {text(name)} is not a literal"
            self.facts.problem(reason, self.source.line_of(call.start_byte))
        self.facts.add(
            Route(
                name_start=name.start_byte,
                name=text(name),
                routes=urls,
                auth=as_text(scope.value(given.get("auth"))),
                request_type=as_text(scope.value(given.get("type"))),
                http_methods=as_texts(scope.value(given.get("methods"))),
            )
        )


def _method_name(node: Node | None, scope: Scope) -> str | None:
    """The method that a field names: as a string, as a function, or by a lambda that calls it."""
    if node is None:
        return None
    if call := SELF_CALL.match(text(node)):
        return call[2]
    return as_text(scope.value(node)) or (text(node) if node.type == "identifier" else None)
