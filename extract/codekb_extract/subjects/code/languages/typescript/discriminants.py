"""The members by which a test tells the types of a union apart, and the literals that they hold."""

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.syntax import (
    alternatives,
    child_of_type,
    dotted_name,
    field,
    inner,
    unwrap,
)
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import Discriminant

NOTHING = "value:nothing"
FALSY = ("value:false", "value:0", 'value:""', NOTHING)
KEYWORDS = {"boolean": ["value:true", "value:false"], "never": [NOTHING], "undefined": [NOTHING]}


def literal(reader: Language, given: Node | None) -> str | None:
    """A literal, an enum's member or a constant, as `kind:value`."""
    node = unwrap(given)
    if node is None:
        return None
    kind = node.type
    if kind in ("null", "undefined"):
        return NOTHING
    if kind == "string" or (kind == "template_string" and "${" not in reader.text(node)):
        return f'value:"{reader.text(node)[1:-1]}"'
    if kind in ("number", "true", "false"):
        return f"value:{reader.text(node)}"
    names = dotted_name(reader, node)
    if len(names) > 1 and names[-2][:1].isupper():
        return f"{names[-2]}:{names[-1]}"
    return f"constant:{names[-1]}" if names and names[-1].isupper() else None


def write_discriminants(reader: Language) -> None:
    for member in reader.declarations:
        if member.role != "alias" and member.parent and member.parent.role == "type":
            _write(reader, member)


def _write(reader: Language, member: Declaration) -> None:
    is_optional = "optional" in member.modifiers or (
        member.kind is None and child_of_type(member.node, "?") is not None
    )
    literals = _member_literals(reader, member) if member.role == "value" else []
    if literals and is_optional:
        literals.append(NOTHING)
    literals.sort(key=NOTHING.__eq__)
    # Literals of two kinds may be equal though they are spelled differently.
    if len({text.partition(":")[0] for text in literals if text != NOTHING}) > 1:
        literals = []
    if literals or is_optional:
        reader.facts.add(Discriminant(member.number, literals, is_optional))


def _member_literals(reader: Language, member: Declaration) -> list[str]:
    """All that a member can equal, or nothing where its type is wider than literals."""
    node = member.node
    if annotation := field(node, "type") or field(node, "return_type"):
        found = [_type_literals(reader, part) for part in alternatives(inner(annotation))]
        return [text for part in found for text in part] if all(found) else []
    value = field(node, "value")
    is_fixed = "readonly" in member.modifiers or (value and reader.text(value).endswith(" const"))
    text = literal(reader, value) if is_fixed else None
    return [text] if text else []


def _type_literals(reader: Language, type_: Node) -> list[str]:
    if type_.type in ("literal_type", "type_query"):
        text = literal(reader, inner(type_))
    else:
        text = literal(reader, type_) if type_.type == "nested_type_identifier" else None
    return [text] if text else KEYWORDS.get(reader.text(type_), [])
