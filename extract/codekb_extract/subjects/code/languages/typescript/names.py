"""What a name means: a local variable, a declaration of this file, or a global."""

from collections import defaultdict
from collections.abc import Sequence

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Expressions, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Binding, Declaration
from codekb_extract.subjects.code.tables import ANY, CALL, STATIC, TYPE, VALUE

STATIC_MEMBER = VALUE | CALL | STATIC
CLASS = ANY | STATIC
"""The spaces of a type whose name, as a value, is told from its instances."""


def is_global(name: str, start: Declaration) -> bool:
    """Whether a name that is not local is declared nowhere from `start` outwards."""
    scope = start.scope
    while scope and not (name in scope.members and scope.owner.is_searched):
        scope = scope.outer
    return scope is None


def local(reader: Language, name: str, at: Node) -> Binding | None:
    """The local binding that a name has at a node."""
    found = reader.find(name, at.start_byte, VALUE)
    return found[0] if isinstance(found, list) else None


def bind_declaration(reader: Language, name: str, declaration: Declaration) -> None:
    """Let a name mean a declaration throughout the current scope."""
    binding = reader.bind(name, reader.scope.start)
    binding.declaration, binding.spaces = declaration, declaration.spaces


def required_value(build: Expressions, name: str, module: int, spaces: int) -> Value:
    """What `require` gives: the module, or the one thing that it exports."""
    exported = build.named(name, build.extend(module, ["default"], spaces), spaces)
    if spaces == CALL:
        return exported
    return build.union([exported, build.named(name, module, spaces)])


class Names:
    """Looks names up. The kind of module that the file is decides what some of them mean."""

    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build
        self.declared: dict[tuple[Declaration, str], list[Declaration]] = defaultdict(list)
        """The declarations of the file, of a namespace or of a type, by owner and name."""
        self.required: set[Declaration] = set()
        """The names that stand for a whole `require`."""
        self.is_script = b"require(" not in reader.data
        """Whether the file neither imports nor exports, so that its top-level names are global."""
        self.is_commonjs = False
        """Whether the file assigns to `exports` or `module.exports`."""
        self._values: dict[tuple[Declaration, str, int, bool], Value] = {}
        """The results of `_declared_value`, since a file uses few names many times."""

    def declarations_of(self, node: Node) -> list[Declaration]:
        """What a bare name means, where this file declares it."""
        name = self._reader.text(node)
        found = self._reader.find(name, node.start_byte, ANY)
        if isinstance(found, list):
            return [binding.declaration for binding in found if binding.declaration]
        return [d for d in self.declared.get((found, name), ()) if d.placement != "none"]

    def outside_path(self, names: Sequence[str], node: Node, spaces: int) -> int | None:
        """The path of a dotted name that starts at a global, or that is a whole `require`."""
        found = self._reader.find(names[0], node.start_byte, TYPE if len(names) > 1 else spaces)
        if isinstance(found, Declaration):
            return self._global_path(names, spaces) if is_global(names[0], found) else None
        if len(names) == 1 and (module := found[0].declaration) and module in self.required:
            return self._reader.path_to(module, ["default"], spaces)
        return None

    def _global_path(self, names: Sequence[str], spaces: int) -> int:
        """A global is sought as if in a module of its own, which SQL links to its file, if any."""
        specifier = f"{'script' if self.is_script else 'global'} {names[0]}"
        return self._build.path("module", None, specifier, names, spaces)

    def exports(self) -> Value:
        """The object that CommonJS calls `exports`."""
        return self._build.named("exports", self._reader.path_to(self._reader.file), VALUE)

    def value_of_identifier(self, node: Node, spaces: int) -> Value:
        reader = self._reader
        # A type and a value may share a name, and an expression never means the type.
        name, spaces = reader.text(node), CALL if spaces == CALL else VALUE
        if self.is_commonjs and name == "exports" and node.type == "identifier":
            return self.exports()
        found = reader.find(name, node.start_byte, spaces)
        if not isinstance(found, list):
            key = found, name, spaces, False
        elif found[0].declaration is not None:
            key = found[0].declaration, name, spaces, True
        else:
            return reader.bound_value(found[0])
        if key not in self._values:
            self._values[key] = self._declared_value(*key)
        return self._values[key]

    value_of_shorthand_property_identifier = value_of_identifier

    def _declared_value(self, found: Declaration, name: str, spaces: int, is_bound: bool) -> Value:
        """`found` is what the name is bound to, or else where the search for it starts."""
        if is_bound and found in self.required:
            return required_value(self._build, name, self._reader.path_to(found), spaces)
        if is_bound:
            path = self._reader.path_to(found, (), spaces)
        elif is_global(name, found):
            path = self._global_path([name], spaces)
        else:
            path = self._build.path("scope", found.number, None, (name,), spaces)
        return self._build.named(name, path, spaces)
