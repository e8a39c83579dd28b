"""Python's imports, and what a star import takes from a module."""

import builtins
import re
from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.languages.python.variables import SEQUENCES, PythonVariables
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import ExportList

ALL = "__all__"
JOINERS = {*SEQUENCES, "binary_operator", "list_splat", "parenthesized_expression", "argument_list"}
COPIERS = {"list", "sorted", "tuple"}
STAR_STEP = 10
"""How much each star import lowers the preference of what follows it. Branches differ by less."""


class PythonImports(PythonVariables):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self._star_statements: list[Node] = []
        """The top-level statements that hold a star import."""

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        source = node.child_by_field_name("module_name")
        module = source and "".join(self.text(source).split())
        if module:
            self.add_import(self.build.module(module), node)
            if node.children[-1].type == "wildcard_import":
                self._add_star(module, node)
        for item in node.children_by_field_name("name"):
            alias = item.child_by_field_name("alias")
            name = self.text(item.children[0] if alias else item)
            target = self.build.module(module, name) if module else self.build.module(name)
            self.add_import(target, item, module_only=bool(module))
            if not module and not alias:
                name = name.partition(".")[0]
                target = self.build.module(name)
            self.add_alias(self.text(alias) if alias else name, target, node, shared=True)

    def _add_star(self, module: str, node: Node) -> None:
        """It replaces the names above it. Those in the branches of one statement are equals."""
        statement = self.file.node.child_with_descendant(node) or node
        if statement not in self._star_statements[-1:]:
            self._star_statements.append(statement)
        preference = -STAR_STEP * len(self._star_statements)
        self.add_star_import(self.build.module(module), shared=True, preference=preference)

    def finish(self) -> None:
        if self._star_statements:
            self._order_among_stars()
        if ALL in self.scopes[0].bindings:
            self._write_export_list()

    def _order_among_stars(self) -> None:
        """Prefer each of the module's names to the star imports above it, and to no others."""
        stars, bindings = self._star_statements, self.scopes[0].bindings
        above = {
            name: sum(star.start_byte < found[-1].start for star in stars)
            for name, found in bindings.items()
        }
        for name, count in above.items():
            # Below a star import, only the resolver can tell what the name means.
            for binding in bindings[name] if count < len(stars) else ():
                if not binding.is_narrowing:
                    binding.end, binding.is_narrowing = stars[count].end_byte, True
        for declaration in self.declarations:
            if declaration.parent is self.file and (count := above.get(declaration.name, 0)):
                is_beside = declaration.start < stars[count - 1].end_byte
                declaration.preference -= STAR_STEP * count + (0 if is_beside else STAR_STEP // 2)

    def _write_export_list(self) -> None:
        """Where `__all__` is computed, the names count that no built-in could be taken for."""
        names: set[str] = set()
        has_imported = is_computed = False
        for verb, value in self._export_edits():
            items = list(self._items(value))
            if verb == "=" and ALL not in map(self.text, items):
                names.clear()
            for item in items:
                text = self.text(item)
                if item.type == "string":
                    (names.discard if verb == "remove" else names.add)(text.strip("\"'"))
                elif text.endswith(f".{ALL}") or self._is_imported(text):
                    has_imported = True
                elif text != ALL:
                    is_computed = True
        has_imported |= self._is_imported(ALL)
        for name in self.scopes[0].bindings if has_imported or is_computed else ():
            is_plain = not name.startswith("_") and not hasattr(builtins, name)
            if is_plain and (is_computed or self._is_imported(name)):
                names.add(name)
        self.facts.add(ExportList(sorted(names), has_imported or is_computed))

    def _is_imported(self, name: str) -> bool:
        bindings = self.scopes[0].bindings.get(name, ())
        return any(b.declaration and b.declaration.role == "alias" for b in bindings)

    def _export_edits(self) -> Iterator[tuple[str, Node | None]]:
        """Each change to `__all__`, with its operand. Only a sure assignment has the verb `=`."""
        for match in re.finditer(rb"(?<![\w.])__all__\b", self.data):
            name = self.file.node.descendant_for_byte_range(*match.span())
            holder = name.parent if name and name.type == "identifier" else None
            outer = holder and holder.parent
            if not holder or not outer or holder.child(0) != name:
                continue
            if holder.type in ("assignment", "augmented_assignment"):
                is_sure = holder.type == "assignment" and outer.parent == self.file.node
                yield "=" if is_sure else "extend", holder.child_by_field_name("right")
            elif holder.type == "attribute" and outer.type == "call":
                yield self.text(holder.children[-1]), outer.child_by_field_name("arguments")

    def _items(self, value: Node | None) -> Iterator[Node]:
        """The strings, and whatever else, that an expression joins into a list."""
        pending = [value] if value else []
        while pending:
            node = pending.pop()
            if node.type in JOINERS:
                pending += self.children(node)
            elif node.type == "call" and self.text(node.children[0]) in COPIERS:
                pending.append(node.children[-1])
            else:
                yield node
