"""What a Haskell module imports and exports."""

from collections.abc import Callable
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.containers import Containers
from codekb_extract.subjects.code.descriptions import comment_text
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.nodes import child_of, children_of, field_of
from codekb_extract.subjects.code.scopes import Declaration, LazyPath, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE

TERM = VALUE | CALL
"""The space of functions and constructors, which may have the name of a type."""


def spelled(reader: Language, node: Node) -> tuple[str, str]:
    """The qualifier, if any, and the name. An operator's has no parentheses."""
    if node.type == "prefix_id":
        node = reader.inner(node) or node
    qualifier = field_of(node, "module")
    name = reader.text(field_of(node, "id") or node)
    return reader.text(qualifier).rstrip(".") if qualifier else "", name


class Modules:
    def __init__(self, reader: Language, names: Containers) -> None:
        self._reader, self._names = reader, names
        self._qualifiers: dict[str, Declaration] = {}
        self._unqualified: dict[Declaration, list[str]] = {}
        """What each import with no `qualified` takes, and the names that it hides."""

    def open(self, node: Node) -> None:
        reader, names, header = self._reader, self._names, child_of(node, "header")
        written = field_of(header, "module")
        name = reader.text(written) if written else "Main"
        self.module, self._imports = names.open_module(name, node)
        self.module.short_name, self.module.signature = name.rpartition(".")[2], f"module {name}"
        about = [reader.text(comment) for comment in children_of(node, "haddock")[:1]]
        self.module.doc = comment_text(about, reader.comment_marks)
        names.star(self._qualified(name), self.module)
        if not header:
            self.module.kind = None
            return
        reader.ignore_within(header)
        listed = field_of(header, "exports")
        exports = names.container() if listed else self.module
        names.share(name, exports)
        for entry in children_of(listed, "module_export"):
            names.star(exports, self._qualified(reader.text(entry.children[-1])))
        for entry in children_of(listed, "export"):
            self._take(exports, entry, lambda q, n, s: partial(self.path, q, n, node, s))

    def _qualified(self, qualifier: str) -> Declaration:
        """What the imports that have this qualifier give."""
        if qualifier not in self._qualifiers:
            self._qualifiers[qualifier] = self._names.container(role="module")
        return self._qualifiers[qualifier]

    def path(self, qualifier: str, name: str, node: Node, spaces: int) -> int | None:
        if qualifier:
            return self._names.sought(self._qualified(qualifier), name, spaces=spaces)
        return self._reader.path([name], node, spaces)

    def declare_directive(self, node: Node, parts: Parts, variant: str) -> None:
        reader, names = self._reader, self._names
        reader.ignore_within(node)
        if not (written := field_of(node, "module")):
            return
        name, listed = reader.text(written), field_of(node, "names")
        words = {child.type for child in node.children}
        reader.add_import(names.module(name), node)
        taken = names.container()
        if not listed or "hiding" in words:
            names.star(taken, names.module(name))
        hidden = []
        for entry in children_of(listed, "import_name"):
            if "hiding" in words:
                hidden.append(spelled(reader, entry.named_children[0])[1])
            else:
                self._take(taken, entry, lambda _, n, s: names.module(name, n, spaces=s))
        names.star(self._qualified(reader.text(field_of(node, "alias") or written)), taken)
        if "qualified" not in words:
            names.star(self._imports, taken)
            self._unqualified[taken] = hidden

    def hide(self) -> None:
        """A name that one import hides means what the others give."""
        names = self._names
        for taken, hidden in self._unqualified.items():
            for name in hidden:
                others = names.container(role="module")
                for other in self._unqualified:
                    if name not in self._unqualified[other]:
                        names.star(others, other)
                for spaces in (TYPE, TERM):
                    names.alias(taken, name, names.sought(others, name, spaces=spaces), spaces)

    def _take(
        self, into: Declaration, entry: Node, find: Callable[[str, str, int], LazyPath]
    ) -> None:
        """Take one entry of a list: `f`, `(<+>)`, `T`, `T(A, b)` or `T(..)`."""
        reader, type_ = self._reader, field_of(entry, "type")
        named = type_ or field_of(entry, "variable") or field_of(entry, "operator")
        if not named:
            return
        (qualifier, name), spaces = spelled(reader, named), TYPE if type_ else TERM
        self._names.alias(into, name, find(qualifier, name, spaces), spaces)
        for member in reader.children(field_of(entry, "children")):
            if member.type == "all_names":
                self._names.star(into, find(qualifier, name, TYPE))
            else:
                own = spelled(reader, member)[1]
                self._names.alias(into, own, find(qualifier, own, TERM), TERM)
