"""What a script of the web client patches, which templates it renders, and its calls to the ORM."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import ANY, INSTANCE, STATIC
from codekb_extract.subjects.odoo.use_tables import FieldUse, Patch, TemplateUse
from codekb_extract.subjects.odoo.uses.carriers import DOMAIN, NAMES, VALUES, Carriers

PATCH = re.compile(rb"patch\(\s*[\w$]+(?:\.prototype)?\s*,")
TEMPLATE = re.compile(
    rb"(?:(?:static |\.)template\s*=|(registerTemplate)\("
    rb"|renderTo(?:Element|Fragment|Markup|String)\()"
    rb"""\s*["'](\w[\w.-]*)["'](?!\s*\+)"""
)
# The arguments of the ORM service's methods, after the model. None is one that names no field.
ORM_ARGUMENTS = {
    "call": (),
    "create": (VALUES,),
    "read": (None, NAMES),
    "search": (DOMAIN,),
    "searchCount": (DOMAIN,),
    "searchRead": (DOMAIN, NAMES),
    "unlink": (),
    "webSearchRead": (DOMAIN,),
    "write": (None, VALUES),
    **dict.fromkeys(("formattedReadGroup", "readGroup"), (DOMAIN, NAMES, NAMES)),
}
ORM_CALL = re.compile(
    rb"""orm(?:Service)?(?:\s*\.silent)?\s*\.(%b)\(\s*["']([\w.]+)["']\s*,"""
    % "|".join(ORM_ARGUMENTS).encode()
)
CALL_BY_URL = re.compile(rb"""/web/dataset/call_kw/([\w.]+)/(\w+)["'`]""")
CALL_BY_OPTIONS = re.compile(
    rb"""rpc\(\{\s*model:\s*["']([\w.]+)["'],\s*method:\s*["'](\w+)["']\s*[,}]"""
)


class Script:
    def __init__(self, reader: Language) -> None:
        self._reader, self._carriers = reader, Carriers(reader, {})
        self._patches: list[tuple[Node, Declaration]] = []
        """What each call of `patch` changes, and the object that has the new members."""
        if b"/utils/patch" in reader.data:
            self._find_patches()

    def _find_patches(self) -> None:
        reader = self._reader
        shapes = {d.node: d for d in reader.declarations if d.role == "type" and not d.name}
        for match in PATCH.finditer(reader.data):
            call = self._node_at(*match.span())
            if not call or call.type != "call_expression":
                continue
            target, *_, given = reader.children(call.child_by_field_name("arguments"))
            if shape := shapes.get(self._initial_value(given)):
                self._patches.append((target, shape))
                # With this base, `this` and `super` find the members of the class.
                if target.type == "member_expression" and all(b[0] != shape for b in reader.bases):
                    reader.add_base(shape, target.children[0], "delegates", target)

    def _initial_value(self, node: Node) -> Node:
        """The object that a constant is declared with, or else the node itself."""
        name = self._reader.text(node) if node.type == "identifier" else None
        constants = (d for d in self._reader.declarations if d.name == name and d.role == "value")
        return next((d.node.child_by_field_name("value") for d in constants), None) or node

    def _add_patches(self) -> None:
        reader = self._reader
        for target, shape in self._patches:
            is_prototype = target.type == "member_expression"
            patched = reader.value_of(target.children[0] if is_prototype else target)
            side = INSTANCE if is_prototype else INSTANCE | STATIC
            for member in reader.declarations if patched is not None else ():
                if member.parent is shape and member.symbol is not None:
                    original = reader.build.member(patched, member.name, ANY | side)
                    row = member.symbol, member.name, patched, original, is_prototype
                    reader.facts.rows[Patch].append(row)

    def write(self) -> None:
        reader = self._reader
        self._add_patches()
        for match in TEMPLATE.finditer(reader.data) if self._has_templates() else ():
            if name := self._string(match, 2):
                edge = "REGISTERS" if match[1] else "RENDERS"
                symbol, line = self._place(name)
                if match[0].startswith(b"static") and (component := reader.enclosing_type(name)):
                    symbol = component.symbol
                reader.facts.add(TemplateUse(edge, match[2].decode(), symbol, None, line))
        for match in ORM_CALL.finditer(reader.data):
            model = self._string(match, 2)
            if model and model.parent and model.parent.parent:
                self._add_orm_call(match[1].decode(), *reader.children(model.parent.parent))
        for pattern in (CALL_BY_URL, CALL_BY_OPTIONS):
            for match in pattern.finditer(reader.data):
                if method := self._string(match, 2):
                    self._add(match[1].decode(), "rpc", match[2].decode(), method)

    def _has_templates(self) -> bool:
        return b"emplate" in self._reader.data or b"renderTo" in self._reader.data

    def _add_orm_call(self, method: str, named: Node, *given: Node) -> None:
        reader = self._reader
        model = reader.text(named)[1:-1]
        self._add(None, "env", model, named)
        if method == "call" and given and given[0].type == "string":
            self._add(model, "rpc", reader.text(given[0])[1:-1], given[0])
        for role, argument in zip(ORM_ARGUMENTS[method], given, strict=False):
            for carried in self._carriers.names_in(argument, role) if role else ():
                self._add(model, role, carried.name, carried.node, carried.via)

    def _add(
        self,
        model: str | None,
        role: str | None,
        name: str | None,
        at: Node,
        via: tuple[str, ...] = (),
    ) -> None:
        row = FieldUse(None, model, None, role, via, name, None, *self._place(at), False, False)
        self._reader.facts.add(row)

    def _string(self, match: re.Match[bytes], group: int) -> Node | None:
        """What a group matched, if that lies in a string and not in a comment."""
        node = self._node_at(*match.span(group))
        return node if node and node.type == "string_fragment" else None

    def _node_at(self, start: int, end: int) -> Node | None:
        return self._reader.file.node.descendant_for_byte_range(start, end)

    def _place(self, node: Node) -> tuple[int | None, int]:
        symbol = self._reader.symbol_ranges.at(node.start_byte)
        return symbol if symbol >= 0 else None, self._reader.source.line_of(node.start_byte)
