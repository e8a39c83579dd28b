"""Python's imports, and how a star import competes with a module's own names."""

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import DeclarationPass
from codekb_extract.subjects.code.scopes import Parts

STAR_STEP = 10
"""How much each star import lowers the preference of what follows it. Branches differ by less."""


class Imports:
    def __init__(self, reader: DeclarationPass) -> None:
        self._reader = reader
        self._star_statements: list[Node] = []
        """The top-level statements that hold a star import."""

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        source = node.child_by_field_name("module_name")
        module = source and "".join(reader.text(source).split())
        if module:
            reader.add_import(reader.build.module(module), node)
            if node.children[-1].type == "wildcard_import":
                self._add_star(module, node)
        for item in node.children_by_field_name("name"):
            alias = item.child_by_field_name("alias")
            name = reader.text(item.children[0] if alias else item)
            target = reader.build.module(module, name) if module else reader.build.module(name)
            reader.add_import(target, item, module_only=bool(module))
            if not module and not alias:
                name = name.partition(".")[0]
                target = reader.build.module(name)
            reader.add_alias(reader.text(alias) if alias else name, target, node, shared=True)

    def _add_star(self, module: str, node: Node) -> None:
        """It replaces the names above it. Those in the branches of one statement are equals."""
        reader = self._reader
        statement = reader.file.node.child_with_descendant(node) or node
        if statement not in self._star_statements[-1:]:
            self._star_statements.append(statement)
        preference = -STAR_STEP * len(self._star_statements)
        reader.add_star_import(reader.build.module(module), shared=True, preference=preference)

    def order_among_stars(self) -> None:
        """Prefer each of the module's names to the star imports above it, and to no others."""
        reader, stars = self._reader, self._star_statements
        if not stars:
            return
        bindings = reader.scopes[0].bindings
        above = {
            name: sum(star.start_byte < found[-1].start for star in stars)
            for name, found in bindings.items()
        }
        for name, count in above.items():
            # Below a star import, only the resolver can tell what the name means.
            for binding in bindings[name] if count < len(stars) else ():
                if not binding.is_narrowing:
                    binding.end, binding.is_narrowing = stars[count].end_byte, True
        for declaration in reader.declarations:
            if declaration.parent is reader.file and (count := above.get(declaration.name, 0)):
                is_beside = declaration.start < stars[count - 1].end_byte
                declaration.preference -= STAR_STEP * count + (0 if is_beside else STAR_STEP // 2)
