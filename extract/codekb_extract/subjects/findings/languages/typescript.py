"""TypeScript's compiler checks calls and implementations. In JavaScript, any call fits."""

import re
from collections import Counter

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.declarations import CALLABLE_ROLES
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import Call
from codekb_extract.subjects.findings.checks import IMPORT, NAME, Checks, Guard
from codekb_extract.subjects.findings.tables import CallForm, ImportedName, OpenType, OptionalNames

CONDITIONS = ("if_statement", "ternary_expression", "binary_expression")
COMPUTED_BASE = re.compile(r"\b(Partial|Omit|Pick|Exclude)\w*<|\(")
SIGNATURES = ("method_signature", "property_signature")


class LanguageChecks(Checks):
    functions = ("arrow_function", "function_expression", "function_declaration")
    guards = (
        Guard(
            [rb"catch\s*[({]"], ["try_statement"], [IMPORT], ["statement_block"], still_warns=True
        ),
        Guard([rb"\.(?:toThrow|throws?\(|rejects\b)"], ["expression_statement"], [IMPORT, NAME]),
        Guard(
            [rb"typeof [\w.$]+ *[!=]=", rb"existsSync\("],
            CONDITIONS,
            [IMPORT, NAME],
            ["statement_block"],
        ),
        Guard([rb"\?\.\("], (), [NAME]),
        Guard([rb"@ts-(?:expect-error|ignore)", rb"\$ExpectError"], (), lines_below=1),
        Guard([rb"@ts-nocheck"], ["program"]),
    )

    def __init__(self, reader: Language) -> None:
        super().__init__(reader)
        self._is_typed = reader.overloads
        self._namesakes = Counter(
            (d.parent, d.name, d.role in CALLABLE_ROLES)
            for d in reader.declarations
            if d.role in (*CALLABLE_ROLES, "type")
        )
        self._void_names = {"void"} | {
            d.name for d in reader.declarations if d.role == "type_parameter"
        }

    def write(self) -> None:
        super().write()
        if not self._is_typed:
            self.add(OptionalNames(["*"]))  # Some bundlers make a missing export `undefined`.
            return
        for alias in self.reader.declarations:
            if alias.role == "alias" and isinstance(alias.target, int) and self._is_named(alias):
                self.add(ImportedName(alias.target, self.reader.source.line_of(alias.start)))
        written = {site.number for site in self.reader.sites.values() if site}
        # The others are JSX tags.
        for number, *_ in self.reader.facts.rows[Call]:
            if number not in written:
                self.add(CallForm(number, is_countable=False))

    @staticmethod
    def _is_named(alias: Declaration) -> bool:
        """Whether it is in the braces of an import, or of an export from another module."""
        if alias.node.type == "identifier" and (holder := alias.node.parent):
            return holder.type == "import_specifier"
        return alias.node.type == "export_specifier"

    def read_function(self, function: Declaration) -> None:
        """Callers see the overloads, or the type that is written for what holds the function."""
        owner = function.parent or self.reader.file
        if (
            not self._is_typed
            or function.scope is None
            or self._namesakes[owner, function.name, True] > 1
            or function.node.child_by_field_name("type")
            or (owner.role == "type" and owner.kind not in ("class", "interface"))
        ):
            return
        signature = self.signature(function)
        required = signature.required
        while required and self._may_be_void(function.scope.parameters[required - 1].type):
            required -= 1
        self.add(signature._replace(required=required))

    def _may_be_void(self, type_: object) -> bool:
        """Such a parameter may be left out at the end. A type parameter may stand for `void`."""
        if not isinstance(type_, Node):
            return False
        return any(name.strip(": ") in self._void_names for name in self.text(type_).split("|"))

    def read_type(self, type_: Declaration) -> None:
        if not self._is_typed or type_.kind not in ("class", "interface"):
            return
        bases = self.header(type_).rpartition(type_.kind)[2]
        if self._namesakes[type_.parent, type_.name, False] > 1 or COMPUTED_BASE.search(bases):
            self.add(OpenType(type_.number))
        elif type_.kind == "class" and not {"abstract", "declare"} & set(type_.modifiers):
            self.add_implementer(type_)

    def read_member(self, member: Declaration, owner: Declaration) -> None:
        is_promised = owner.kind == "interface" and member.node.type in SIGNATURES
        is_abstract = is_promised or "abstract" in member.modifiers
        if is_abstract and not any(child.type == "?" for child in member.node.children):
            self.add_abstract(member)

    def read_call(self, site: Site, node_id: int) -> None:
        if self._is_typed and self.reader.data.endswith(
            b"`", 0, self.reader.call_node(node_id).end_byte
        ):
            self.add(CallForm(site.number, is_countable=False))
