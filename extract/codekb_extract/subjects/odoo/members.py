"""The fields and methods of a class, and the routes of its methods."""

import re
from typing import Any

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.lines import line_of_name
from codekb_extract.subjects.odoo.literals import as_flag, as_text, as_texts
from codekb_extract.subjects.odoo.scope import Imported, Scope, arguments, operands, text
from codekb_extract.subjects.odoo.tables import Member, Mention, Route

LABEL_POSITIONS = {"many2one": 1, "one2many": 2, "many2many": 4, "selection": 1, "reference": 1}
RELATIONAL_TYPES = ("many2one", "one2many", "many2many")
DECORATOR_ROLES = {"api.depends": "depends", "api.constrains": "watches", "api.onchange": "watches"}
ROUTE_DECORATOR = re.compile(r"(?:.*\.)?http\.route")
API_DECORATOR = re.compile(r"(?:odoo|openerp)\.api\.(\w+)")
# What a hook has in its body when it is only there to be overridden.
EMPTY_STATEMENT = re.compile(
    r"""(?s)pass|\.\.\.|[rf]?["'].*|self\.ensure_one\(\)|return\s*(?:\w*|\[]|\{}|\(\)|""|'')"""
)
SELF_CALL = re.compile(r"lambda\s+(\w+)[^:]*:\s*\1\.(\w+)\(")
GROUP_ARGUMENTS = ("groups", "group", "implied_group")
XML_ID = re.compile(r"\w+\.\w+")


class MemberReader:
    """Reads the members of the class whose name is `owner`."""

    def __init__(self, source: Source, facts: Facts, owner: Node, scope: Scope) -> None:
        self.source, self.facts, self.owner, self.scope = source, facts, owner, scope

    def field(self, name: Node, call: Node, field_type: str) -> Member:
        given, value = arguments(call), self.scope.value

        def named(role: str, node: Node | None, is_optional: bool = False) -> str | None:
            found = ".".join(as_texts(value(node)))
            self.mention(name, role, [found], node, is_optional)
            return found or None

        def method(role: str) -> str | None:
            """It is given as a string, by a lambda that calls it, or as a function."""
            node = given.get(role)
            if node is None:
                return None
            if lambda_call := SELF_CALL.match(text(node)):
                self.mention(name, role, [lambda_call[2]], node)
                return lambda_call[2]
            if node.type == "identifier" and not as_text(value(node)):
                self.mention(name, role, [text(node)], node, is_optional=True)
                return text(node)
            # Odoo gives a related field methods of its own in place of these.
            return named(role, node, is_optional=bool(as_texts(value(given.get("related")))))

        has_choices = field_type in ("selection", "reference")
        for node in (given.get("selection", 0) if has_choices else None, given.get("group_expand")):
            if name_given := as_text(value(node)):
                self.mention(name, "method", [name_given], node, is_optional=True)
        if depends := given.get("depends"):
            self.mention(name, "depends", as_texts(value(depends)), depends)
        for key in GROUP_ARGUMENTS:
            if node := given.get(key):
                self.mention(name, "group", XML_ID.findall(as_text(value(node)) or ""), node)
        comodel = given.get("comodel_name", 0 if field_type in RELATIONAL_TYPES else None)
        inverse_name = given.get("inverse_name", 1 if field_type == "one2many" else None)
        return self._member(
            name,
            call,
            field_type=field_type,
            comodel=named("comodel", comodel),
            inverse_name=named("inverse_name", inverse_name),
            related=named("related", given.get("related")),
            compute=method("compute"),
            inverse=method("inverse"),
            search=method("search"),
            label=as_text(value(given.get("string", LABEL_POSITIONS.get(field_type, 0)))),
            is_stored=as_flag(value(given.get("store"))),
            is_required=as_flag(value(given.get("required"))),
            groups=self._groups(given.get("groups")),
            options=[*given.named],
        )

    def _groups(self, node: Node | None) -> str | None:
        """Empty where the field is opened to all, and as written where it is not a literal."""
        if node is None:
            return None
        if text(node) in ("None", "False"):
            return ""
        groups = as_text(self.scope.value(node))
        return text(node) if groups is None else groups

    def method(self, node: Node, decorators: list[Node]) -> Member:
        name = node.child_by_field_name("name") or node
        calls = [(self.scope.callee(decorator), decorator) for decorator in decorators]
        for position, (callee, call) in enumerate(calls):
            if role := DECORATOR_ROLES.get(".".join(callee.split(".")[-2:])):
                paths = as_texts(self.scope.values(arguments(call).positional))
                is_overruled = any(outer == callee for outer, _ in calls[:position])
                self.mention(name, role, paths, call, is_optional=is_overruled)
        # Of stacked route decorators, Odoo heeds the outermost alone.
        if routes := [call for callee, call in calls if ROUTE_DECORATOR.fullmatch(callee)]:
            self._add_route(name, routes[0])
        is_hook = any(callee.endswith("api.ondelete") for callee, _ in calls)
        written = (API_DECORATOR.fullmatch(c or self.scope.dotted_name(d)) for c, d in calls)
        return self._member(
            name,
            node,
            is_delete_hook=is_hook or text(name) == "unlink",
            options=[match[1] for match in written if match],
            body=_body_kind(node, text(name)),
        )

    def mention(
        self, owner: Node, role: str, names: list[str], node: Node | None, is_optional: bool = False
    ) -> None:
        """Note that `node`, which belongs to the class or member `owner`, gives these names."""
        for name in names:
            if name and node:
                line = line_of_name(self.source, name, node.start_byte, node.end_byte)
                self.facts.add(Mention(owner.start_byte, role, name, line, is_optional))

    def _member(self, name: Node, declaration: Node, **more: Any) -> Member:
        start, line_of = name.start_byte, self.source.line_of
        lines = line_of(start), line_of(declaration.end_byte - 1)
        return Member(self.owner.start_byte, start, text(name), *lines, **more)

    def _add_route(self, name: Node, call: Node) -> None:
        given, scope = arguments(call), self.scope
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


def _has_code(body: Node, code: bytes) -> bool:
    """Whether it stands there outside every comment and string."""
    data, at = body.text or b"", -1
    while (at := data.find(code, at + 1)) >= 0:
        found = body.descendant_for_byte_range(body.start_byte + at, body.start_byte + at + 1)
        if found and found.type not in ("comment", "string_content"):
            return True
    return False


def _body_kind(method: Node, name: str) -> str:
    body = method.child_by_field_name("body")
    if body and any(_has_code(body, call) for call in (b"super(", f".{name}(self".encode())):
        return "extends"
    for statement in operands(body):
        if statement.type == "raise_statement":
            return "raises"
        if not EMPTY_STATEMENT.fullmatch(text(statement)):
            return "replaces"
    return "empty"
