"""A Kotlin file's package and imports."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.languages.kotlin.syntax import child
from codekb_extract.subjects.code.scopes import Parts

JVM_NAME = re.compile(r'@file:\s*JvmName\("(\w+)"\)')


class Imports:
    def __init__(self, reader: EvaluationPass) -> None:
        """Opens the namespaces in which everything else is declared."""
        self._reader = reader
        self.names: dict[str, str] = {}
        """The declared name of all that is imported, by the name that the file gives it."""
        root, end = reader.file.node, reader.file.end
        self._root = self.package = reader.open_namespace("", root, end)
        # Every file sees Kotlin's own library, so no name is certainly missing from it.
        reader.add_star_import(self._path(["kotlin"]), shared=False)
        if header := child(root, "package_header"):
            self.package = reader.open_namespace(".".join(self._dotted(header)), root, end)

    def _dotted(self, holder: Node) -> list[str]:
        names = self._reader.children(child(holder, "qualified_identifier"))
        return [*map(self._reader.text, names)]

    def _path(self, names: list[str]) -> int:
        return self._reader.build.path("scope", self._root.number, None, names)

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        reader, names = self._reader, self._dotted(node)
        if not names:
            return
        target = self._path(names)
        if any(part.type == "*" for part in node.children):
            reader.add_star_import(target, shared=False)
            return
        alias = child(node, "identifier")
        name = reader.text(alias) if alias else names[-1]
        self.names[name] = names[-1]
        reader.add_alias(name, target, node, shared=False)
        reader.add_import(target, node)

    def declare_file_annotation(self, node: Node, parts: Parts, variant: str) -> None:
        """Java reaches the file's functions through a class of this name."""
        reader = self._reader
        if name := JVM_NAME.match(reader.text(node)):
            reader.add_alias(name[1], reader.path_to(self.package), node, shared=True)
