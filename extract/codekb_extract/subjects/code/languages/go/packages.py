"""The package that a Go file belongs to, and those that it imports."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import DeclarationPass
from codekb_extract.subjects.code.descriptions import doc_comment
from codekb_extract.subjects.code.languages.go.constraints import unmet_constraint
from codekb_extract.subjects.code.languages.go.tables import Package
from codekb_extract.subjects.code.scopes import Parts

NAMED = "name:"
"""Before an import path: a module whose one member is the package, under the name it declares."""
USUAL_NAME = re.compile(r"(?:go-)?([^/]+?)(?:[.-]go|\.v\d+|/v\d+)?$")


class Packages:
    def __init__(self, reader: DeclarationPass) -> None:
        self._reader = reader
        self.import_paths: dict[str, str] = {}
        """The path of each package, by its name in this file."""
        self.other_build: str | None = None
        """The file's build constraint, where a plain build leaves the file out."""

    def declare_package(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        self.other_build = unmet_constraint(reader.data[: node.start_byte].decode())
        reader.facts.add(Package(reader.text(parts["name"][0]), self.other_build))
        reader.file.doc = doc_comment(reader, node)
        if self.other_build:
            reader.add_inactive(0, len(reader.data))

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        path = reader.text(parts["value"][0])[1:-1]
        package, given = reader.build.module(path), node.child_by_field_name("name")
        usual = USUAL_NAME.search(path)
        name = reader.text(given) if given else usual[1] if usual else "_"
        reader.add_import(package, node)
        if name == ".":
            reader.add_star_import(package, shared=False)
        elif given or self._is_used(name):
            reader.add_alias(name, package, node, shared=False)
            self.import_paths[name] = path
        else:
            reader.add_star_import(reader.build.module(NAMED + path), shared=False)

    def _is_used(self, package: str) -> bool:
        # A pattern that starts with plain text is found far faster than one that starts with `\b`.
        name = re.escape(package.encode())
        return bool(re.search(rb"%b(?<=\b%b)\.[A-Z]" % (name, name), self._reader.data))
