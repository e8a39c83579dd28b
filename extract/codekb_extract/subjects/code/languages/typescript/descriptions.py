"""What a symbol shows: its extent, signature, modifiers, decorators and doc comment."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.descriptions import comment_text, one_line
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.jsdoc import jsdoc_above
from codekb_extract.subjects.code.languages.typescript.names import CLASS, STATIC_MEMBER
from codekb_extract.subjects.code.languages.typescript.syntax import field, has_type, statement_of
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import TYPE, WRITE

MODIFIERS = {
    **{word: word for word in ("abstract", "accessor", "async", "declare", "default")},
    **{word: word for word in ("get", "readonly", "set", "static")},
    "override_modifier": "override",
    "*": "generator",
    "?": "optional",
}
KEYWORDS = {*MODIFIERS, "accessibility_modifier", "decorator", "export"}
DIRECTIVE = re.compile(r"@ts-|<reference|[\w-]+-(disable|ignore)|#?(end)?region|[-=/*]{3}")
FILE_COMMENT = re.compile(r"@(file|fileoverview|license|[\w-]*module|packageDocumentation)\b")
FILE_TAGS = ("@file", "@module", "@packageDocumentation")
MAX_HEADER_BYTES = 2000


def file_doc(reader: Language) -> str | None:
    root = reader.file.node
    top = root.child(0) if root.child_count else None
    text = reader.text(top) if top and top.type == "comment" else ""
    return comment_text([text]) if any(tag in text for tag in FILE_TAGS) else None


def parts_of(node: Node, is_bound: bool) -> Parts:
    """What `describe` is told of a function or a class. No bare name finds an unbound one."""
    parts: Parts = {} if is_bound else {"unbound": []}
    return parts | {"body": [body]} if (body := field(node, "body")) else parts


def describe(reader: Language, declaration: Declaration, parts: Parts) -> None:
    """The part `function` is the function that a variable or a member holds."""
    node, owner = declaration.node, reader.scope.owner
    is_member = reader.scope.holds_members and owner.role == "type"
    statement = node if is_member else statement_of(node)
    function = first(parts, "function") or node
    keywords = _keywords(statement, field(statement, "declaration") or node, node, function)
    decorators = [child for child in keywords if child.type == "decorator"]
    top = statement
    while (above := top.prev_sibling) and is_member and above.type == "decorator":
        decorators.insert(0, top := above)

    declaration.start = top.start_byte
    declaration.doc = _doc(reader, top) if has_type(above, "comment") else None
    declaration.attributes = [one_line(reader.text(node)[1:]) for node in decorators]
    declaration.modifiers = [MODIFIERS[word.type] for word in keywords if word.type in MODIFIERS]
    declaration.signature = _signature(reader.data, declaration, statement, decorators)
    if result := field(function, "return_type") or field(node, "type"):
        declaration.return_type = one_line(reader.text(result)).lstrip(": ")
    declaration.is_overloadable = False
    if declaration.kind in ("interface", "type"):
        declaration.spaces = TYPE
    elif declaration.kind == "class":
        declaration.spaces = CLASS
    if is_member:
        _describe_member(reader, declaration, keywords)
    else:
        is_exported = any(word.type == "export" for word in keywords)
        set_exported(declaration, is_exported or _is_ambient(owner))
    if "unbound" in parts:
        declaration.placement = "none"


def set_exported(declaration: Declaration, is_exported: bool) -> None:
    """A default export is public, but not under its own name."""
    declaration.visibility = "public" if is_exported else "private"
    is_named = is_exported and "default" not in declaration.modifiers
    declaration.placement = "shared" if is_named else "private"


def _doc(reader: Language, node: Node) -> str | None:
    comment = jsdoc_above(reader, node)
    if comment is None:
        text = reader.doc_comment(node, ("//",))
        return None if DIRECTIVE.match(text or "") else text
    text = reader.text(comment)
    return None if FILE_COMMENT.search(text) else comment_text([text])


def _keywords(*nodes: Node) -> list[Node]:
    """The keywords and decorators of a declaration, which may be spread over several nodes."""
    return [c for node in dict.fromkeys(nodes) for c in node.children if c.type in KEYWORDS]


def _signature(
    data: bytes, declaration: Declaration, statement: Node, decorators: list[Node]
) -> str:
    start = statement.start_byte
    for decorator in decorators:
        start = max(start, decorator.end_byte)
    end = declaration.body.start_byte if declaration.body else declaration.end
    header = data[start : min(end, start + MAX_HEADER_BYTES)].strip()
    if not declaration.body and declaration.role != "function":
        header = header.partition(b"\n")[0]
    return one_line(header.decode(errors="replace")).removesuffix("=>").rstrip(" ;,{=")


def _describe_member(reader: Language, member: Declaration, keywords: list[Node]) -> None:
    written = next((reader.text(k) for k in keywords if k.type == "accessibility_modifier"), None)
    member.visibility = written or ("private" if member.name.startswith("#") else "public")
    if member.visibility == "private" or "static" in member.modifiers:
        member.is_virtual = False
    if "set" in member.modifiers:
        member.spaces = WRITE
    elif "static" in member.modifiers and member.role != "type":
        member.spaces = STATIC_MEMBER


def _is_ambient(owner: Declaration | None) -> bool:
    """Whether `owner` lies in a `declare` block, which exports all that it holds."""
    while owner and owner.role == "module" and "declare" not in owner.modifiers:
        owner = owner.parent
    return owner is not None and owner.role == "module"
