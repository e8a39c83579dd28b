"""Namespaces and imports. One file says in full what each class name in it means."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE

IMPORTED_SPACES = {"function": CALL, "const": VALUE}
FILE = re.compile(
    r"""[\s(]*(?:(?:__DIR__|dirname\(\s*(?:__FILE__|(?P<above>__DIR__)(?:,\s*(?P<levels>\d))?)\s*\))
    \s*\.\s*(?P<beside>)["']/|["'])(?P<path>[^"'$]+)["'][\s)]*""",
    re.VERBOSE,
)


def file_named(written: str) -> str | None:
    """The path in `__DIR__ . '/a.php'` and the like. It starts with a dot if it is relative."""
    found = FILE.fullmatch(written)
    if not found or found["beside"] is None:
        return found["path"] if found else None
    return "./" + "../" * (int(found["levels"] or 1) if found["above"] else 0) + found["path"]


class Block(NamedTuple):
    namespace: Declaration
    names: list[str]
    imports: dict[tuple[int, str], list[str]]
    """The full name for each space and each name in lower case."""


class Names:
    def __init__(self, reader: EvaluationPass) -> None:
        self._reader = reader
        self._root = reader.open_namespace("", reader.file.node, reader.file.end)
        self._starts, self._blocks = [0], [Block(self._root, [], {})]

    @cached_property
    def _boundaries(self) -> list[int]:
        """Where a namespace with no braces can end."""
        file = self._reader.file
        starts = [n.start_byte for n in file.node.children if n.type == "namespace_definition"]
        return [*starts, file.end]

    def declare_namespace(self, node: Node, parts: Parts, variant: str) -> None:
        reader, written = self._reader, node.child_by_field_name("name")
        names, end = reader.names_in(written) if written else [], node.end_byte
        if not node.child_by_field_name("body"):
            end = self._boundaries[bisect_right(self._boundaries, node.start_byte)]
        self._starts.append(node.start_byte)
        self._blocks.append(Block(reader.open_namespace(".".join(names), node, end), names, {}))

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        reader, written = self._reader, self._reader.inner(node)
        if written is None:
            return
        if variant == "file":
            # Whatever is not relative is sought on an include path that only a run knows.
            path = file_named(reader.text(written)) or ""
            if path.startswith(".") and "/vendor/" not in path:
                reader.add_import(reader.build.module(path), node)
            return
        names, holder = reader.names_in(written), node
        if (group := node.parent) and group.type == "namespace_use_group" and group.parent:
            names = reader.names_in(group.parent.named_children[0]) + names
            holder = node if node.child_by_field_name("type") else group.parent
        kind, alias = holder.child_by_field_name("type"), node.child_by_field_name("alias")
        spaces = IMPORTED_SPACES.get(reader.text(kind).lower(), TYPE) if kind else TYPE
        name = reader.text(alias) if alias else names[-1]
        self._blocks[-1].imports[spaces, name.lower()] = names
        reader.add_import(self.absolute(names, spaces), node)

    def _block(self, position: int) -> Block:
        return self._blocks[bisect_right(self._starts, position) - 1]

    def is_imported(self, written: str, position: int) -> bool:
        return (TYPE, written.lower()) in self._block(position).imports

    def full_name(self, written: str, position: int) -> list[str]:
        """The names from the outermost namespace to a class."""
        block, (first, *rest) = self._block(position), written.split("\\")
        if not first:
            return rest
        if first == "namespace":
            return block.names + rest
        return (block.imports.get((TYPE, first.lower())) or [*block.names, first]) + rest

    def absolute(self, names: list[str], spaces: int = TYPE) -> int:
        """The namespace is one step, since a class may have the name of a namespace."""
        build = self._reader.build
        if len(names) < 2:
            return build.path("scope", self._root.number, None, names or [""], spaces)
        return build.path("module", None, ".".join(names[:-1]), names[-1:], spaces)

    def path(self, written: str, position: int, spaces: int = TYPE) -> int:
        if spaces == TYPE or "\\" in written:
            return self.absolute(self.full_name(written, position), spaces)
        block = self._block(position)
        if imported := block.imports.get((spaces, written.lower())):
            return self.absolute(imported, spaces)
        # A function or a constant that its namespace lacks is sought in the outermost one.
        return self._reader.build.path("scope", block.namespace.number, None, (written,), spaces)

    def path_at(self, node: Node) -> int:
        """What a name means, by where it stands."""
        parent = node.parent.type if node.parent else ""
        spaces = CALL if parent == "function_call_expression" else TYPE
        return self.path(self._reader.text(node), node.start_byte, spaces)
