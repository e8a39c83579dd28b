"""The names that other files see with no import: those of a script, and of `declare global`."""

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.blocks import Blocks
from codekb_extract.subjects.code.languages.typescript.names import Names
from codekb_extract.subjects.code.languages.typescript.tables import Global
from codekb_extract.subjects.code.scopes import Parts


class Globals:
    def __init__(self, reader: Language, names: Names, blocks: Blocks, is_typed: bool) -> None:
        self._reader, self._names, self._blocks, self._is_typed = reader, names, blocks, is_typed
        self._bodies: list[Node] = []

    def declare_globals(self, node: Node, parts: Parts, variant: str) -> None:
        """The block of `declare global`, whose declarations are the file's own."""
        self._blocks.share_scope(node)
        self._bodies.append(node)

    def finish(self) -> None:
        is_script = self._names.is_script
        if not (is_script or self._bodies):
            return
        for (owner, name), declarations in self._names.declared.items():
            for declaration in declarations if owner is self._reader.file else ():
                in_block = any(b.start_byte < declaration.start < b.end_byte for b in self._bodies)
                if declaration.placement != "none" and (is_script or in_block):
                    declaration.placement, declaration.visibility = "shared", "public"
                    self._reader.facts.add(Global(name, not self._is_typed))
