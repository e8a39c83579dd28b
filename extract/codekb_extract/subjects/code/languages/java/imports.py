"""A Java file's package and imports."""

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import DeclarationPass
from codekb_extract.subjects.code.descriptions import doc_comment
from codekb_extract.subjects.code.languages.java.types import dotted
from codekb_extract.subjects.code.scopes import Parts


class Imports:
    def __init__(self, reader: DeclarationPass) -> None:
        """Opens the namespaces in which everything else is declared."""
        self._reader = reader
        self._static: set[tuple[str, str]] = set()
        """The type and the member, or `*`, of each static import."""
        root, end = reader.file.node, reader.file.end
        self._root = reader.open_namespace("", root, end)
        for package in (c for c in root.named_children if c.type == "package_declaration"):
            reader.open_namespace(".".join(dotted(reader, package)), root, end)
            reader.file.doc = doc_comment(reader, package, ("/**",))

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        names, marks = dotted(reader, node), {child.type for child in node.children}
        if not names:
            return
        is_static, is_all = "static" in marks, "asterisk" in marks
        target = reader.build.path("scope", self._root.number, None, names)
        if is_static and len(names) > 1:
            self._static.add((names[-1], "*") if is_all else (names[-2], names[-1]))
        if is_all:
            reader.add_star_import(target, shared=False)
        else:
            reader.add_alias(names[-1], target, node, shared=False)
        if is_static or not is_all:
            reader.add_import(target, node)

    def has_static(self, type_name: str, member: str) -> bool:
        return not self._static.isdisjoint(((type_name, member), (type_name, "*")))
