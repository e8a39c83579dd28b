"""Namespaces and `using` directives."""

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.branches import Branches
from codekb_extract.subjects.code.languages.csharp.syntax import child_of_type, dotted, name_of
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import TYPE


class Namespaces:
    def __init__(self, reader: Language, branches: Branches) -> None:
        self._reader, self._branches = reader, branches
        self.root = reader.open_namespace("", reader.file.node, len(reader.data) + 1)
        """The global namespace, which spans the file."""
        self.spelled_aliases: dict[str, Node] = {}
        """The aliases of this file for more than a name, such as `List<int>`."""

    def declare_namespace(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        end = len(reader.data) if node.type.startswith("file_scoped") else None
        for name in dotted(reader, parts["name"][0])[0]:
            outer = reader.scope.owner.namespace
            reader.open_namespace(f"{outer}.{name}" if outer else name, node, end)

    def declare_using(self, node: Node, parts: Parts, variant: str) -> None:
        reader, scope = self._reader, self._reader.scope
        *alias, target = reader.children(node) or [node]
        names, arguments = dotted(reader, target)
        if alias and (arguments or not names):
            self.spelled_aliases[name_of(reader, alias[0])] = target
        if not names:
            return
        start = scope.owner if names[0] else self.root
        path = reader.build.path("scope", start.number, None, [*filter(None, names)], TYPE)
        # What the file shares goes to its module, which is its project.
        is_global = child_of_type(node, "global") is not None
        reader.scope = reader.scopes[0] if is_global else scope
        if alias:
            declaration = reader.add_alias(name_of(reader, alias[0]), path, node, shared=is_global)
            declaration.preference = int(self._branches.is_optional(node))
        else:
            reader.add_star_import(path, shared=is_global)
        reader.scope = scope
        if not arguments:
            reader.add_import(path, node)
