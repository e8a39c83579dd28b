"""The members by which a test tells the types of a union apart, and the literals that they hold."""

from tree_sitter import Node

from codekb_extract.subjects.code.languages.typescript.jsdoc import TypeScriptJsDoc
from codekb_extract.subjects.code.languages.typescript.syntax import (
    alternatives,
    child_of_type,
    field,
    inner,
    unwrap,
)
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import Discriminant

NOTHING = "value:nothing"
FALSY = ("value:false", "value:0", 'value:""', NOTHING)
KEYWORDS = {"boolean": ["value:true", "value:false"], "never": [NOTHING], "undefined": [NOTHING]}


class TypeScriptDiscriminants(TypeScriptJsDoc):
    def literal(self, given: Node | None) -> str | None:
        """A literal, an enum's member or a constant, as `kind:value`."""
        node = unwrap(given)
        kind = node.type if node else None
        if node is None or kind in ("null", "undefined"):
            return node and NOTHING
        if kind == "string" or (kind == "template_string" and "${" not in self.text(node)):
            return f'value:"{self.text(node)[1:-1]}"'
        if kind in ("number", "true", "false"):
            return f"value:{self.text(node)}"
        names = self.dotted_name(node)
        if len(names) > 1 and names[-2][:1].isupper():
            return f"{names[-2]}:{names[-1]}"
        return f"constant:{names[-1]}" if names and names[-1].isupper() else None

    def finish(self) -> None:
        for member in self.declarations if self.is_typed else ():
            if member.role != "alias" and member.parent and member.parent.role == "type":
                self._write_discriminant(member)
        super().finish()

    def _write_discriminant(self, member: Declaration) -> None:
        is_optional = "optional" in member.modifiers or (
            member.kind is None and child_of_type(member.node, "?") is not None
        )
        literals = self._literals(member) if member.role == "value" else []
        if literals and is_optional:
            literals.append(NOTHING)
        literals.sort(key=NOTHING.__eq__)
        kinds = {literal.partition(":")[0] for literal in literals if literal != NOTHING}
        if (literals and len(kinds) < 2) or is_optional:
            self.facts.add(Discriminant(member.number, literals * (len(kinds) < 2), is_optional))

    def _literals(self, member: Declaration) -> list[str]:
        """All that a member can equal, or nothing where its type is wider than literals."""
        node = member.node
        if annotation := field(node, "type") or field(node, "return_type"):
            found = [self._type_literals(part) for part in alternatives(inner(annotation))]
            return [literal for part in found for literal in part] if all(found) else []
        value = field(node, "value")
        is_fixed = "readonly" in member.modifiers or (value and self.text(value).endswith(" const"))
        literal = self.literal(value) if is_fixed else None
        return [literal] if literal else []

    def _type_literals(self, type_: Node) -> list[str]:
        if type_.type in ("literal_type", "type_query"):
            literal = self.literal(inner(type_))
        else:
            literal = self.literal(type_) if type_.type == "nested_type_identifier" else None
        return [literal] if literal else KEYWORDS.get(self.text(type_), [])
