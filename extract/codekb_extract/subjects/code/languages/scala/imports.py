"""Scala's packages and imports."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import LazyPath, Parts


class Imports:
    def __init__(self, reader: Language) -> None:
        self._reader = reader
        self._root = reader.open_namespace("", reader.file.node, reader.file.end)
        self._opened: list[tuple[range, Node]] = []
        """Where each `import name._` holds, and the node of its name."""
        # Every file sees Scala's own library, so no name is certainly missing from it.
        library = reader.build.path("scope", self._root.number, None, ["scala"])
        reader.add_star_import(library, shared=False)

    def declare_namespace(self, node: Node, parts: Parts, variant: str) -> None:
        """A package lies in the one above it, also where that has no braces."""
        reader, name = self._reader, parts["name"][0]
        reader.ignore_within(name)
        outer = reader.scope.owner.namespace
        full_name = ".".join(filter(None, [outer, *reader.names_in(name)]))
        has_body = node.child_by_field_name("body")
        reader.open_namespace(full_name, node, None if has_body else reader.file.end)

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        reader.ignore_within(node)
        names: list[str] = []
        for child in (*node.children[1:], None):
            if child is None or child.type == ",":
                if names:
                    self._take(names, names[-1], node)
                names = []
            elif child.type in ("identifier", "operator_identifier"):
                names.append(reader.text(child))
            elif child.is_named and not child.is_extra:
                is_list = child.type == "namespace_selectors"
                for selector in reader.children(child) if is_list else [child]:
                    self._select(names, selector, node)
                names = []

    def _select(self, prefix: list[str], selector: Node, node: Node) -> None:
        reader = self._reader
        name = selector.child_by_field_name("name") or selector
        alias = reader.text(selector.child_by_field_name("alias") or name)
        if selector.type == "namespace_wildcard":
            if len(prefix) == 1 and prefix[0][:1].islower():
                self._opened.append((range(node.end_byte, reader.scope.end), node.children[1]))
            if prefix and alias != "given":
                reader.add_star_import(self._path(prefix, node), shared=False)
                reader.add_import(self._path(prefix, node), node)
        elif alias != "_":
            self._take([*prefix, reader.text(name)], alias, node)

    def values_opened_at(self, position: int) -> list[Value]:
        """The values whose members are imported there, the latest first."""
        return [self._reader.value_of(n) for span, n in reversed(self._opened) if position in span]

    def _take(self, names: list[str], alias: str, node: Node) -> None:
        path = self._path(names, node, is_absolute=alias == names[0])
        self._reader.add_alias(alias, path, node, shared=False)
        self._reader.add_import(path, node)

    def _path(self, names: list[str], node: Node, *, is_absolute: bool = False) -> LazyPath:
        reader = self._reader
        if is_absolute or names[0] == "_root_":
            start = names[0] == "_root_"
            return reader.build.path("scope", self._root.number, None, names[start:])
        return partial(reader.path, names, node)
