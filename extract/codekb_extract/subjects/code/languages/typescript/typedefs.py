"""The types that JavaScript's comments define and import. They are no symbols."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.exports import add_export
from codekb_extract.subjects.code.languages.typescript.imports import add_imported
from codekb_extract.subjects.code.languages.typescript.jsdoc import (
    BRACED,
    Tags,
    add_members,
    add_templates,
    is_jsdoc,
    read_tags,
)
from codekb_extract.subjects.code.languages.typescript.jsdoc_types import lazy_type, object_members
from codekb_extract.subjects.code.languages.typescript.types import THIS_POSITION
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import TYPE

TAG = re.compile(rb"@(?:typedef|callback)")
DEFINITION = re.compile(rf"@(?:typedef\s*(?:{BRACED})?|(callback))[\s*]*([\w$]+)")
IMPORTED = r"""\s*import\(["']([^"']+)["']\)([\w$.]*)\s*"""
TYPEDEF = re.compile(rf"@typedef\s*\{{{IMPORTED}\}}\s*([\w$]+)")
IMPORT = re.compile(
    r"""@import\s+(?:(\* as )?([\w$]+),?\s*)?(?:\{([^{}]*)\}\s*)?from\s*["']([^"']+)["']"""
)


def _callback(reader: Language, tags: Tags) -> Type:
    taken = [type_ for name, type_ in tags.items() if name.isidentifier()][:THIS_POSITION]
    result = reader.type_of(tags.get("@returns"))
    return reader.build.function_type(map(reader.type_of, taken), result)


def add_imports(reader: Language) -> None:
    """Bind what `@typedef` and `@import` take from other modules. The first also exports it."""
    text, module = reader.source.text, reader.build.module
    for source, names, name in TYPEDEF.findall(text):
        path = module(source, *names.split(".")[1:] or ["default"])
        if _import(reader, name, path):
            add_export(reader, name, path, reader.file.node, reader.file).spaces = TYPE
    for star, whole, items, source in IMPORT.findall(text):
        if whole:
            _import(reader, whole, module(source) if star else module(source, "default"))
        for item in items.split(","):
            if words := item.replace("*", " ").split():
                _import(reader, words[-1], module(source, words[0]))


def _import(reader: Language, name: str, path: int) -> bool:
    """Bind a name at the top level, unless the code has taken it."""
    top = reader.scopes[0]
    if name in top.bindings or name in top.members:
        return False
    reader.scope = top
    add_imported(reader, name, path, reader.file.node)
    return True


class Typedefs:
    def __init__(self, reader: Language) -> None:
        self._reader = reader

    def declare_comment(self, node: Node, parts: Parts, variant: str) -> None:
        """The types of `@typedef` and `@callback`, which the file exports."""
        reader = self._reader
        if not (is_jsdoc(reader, node) and TAG.search(reader.data, *node.byte_range)):
            return
        head, *rest = DEFINITION.split(reader.text(node))
        for written, is_callback, name, body in zip(*(rest[n::4] for n in range(4)), strict=True):
            if written and re.fullmatch(IMPORTED, written):
                continue
            defined = reader.declare(name, "type", node, parent=reader.file)
            defined.spaces, defined.preference = TYPE, 1
            members = reader.scopes[0].members
            members[name] = members.get(name, 0) | TYPE
            reader.open_scope(node, defined)
            add_templates(reader, head + body)
            tags = read_tags(reader, body, node)
            if is_callback:
                reader.add_base(defined, partial(_callback, reader, tags), "delegates", node)
            else:
                reader.add_base(defined, lazy_type(reader, written, node), "delegates", node)
                for member, type_ in object_members(written or "").items():
                    tags[member] = lazy_type(reader, type_, node)
                add_members(reader, defined, tags)
