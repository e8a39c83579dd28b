"""Where a name is sought: among the variables, in each implicit receiver, then in the package."""

from functools import cached_property

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Step, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.java.properties import PROPERTY
from codekb_extract.subjects.code.languages.kotlin.imports import Imports
from codekb_extract.subjects.code.languages.kotlin.receivers import THIS, Receivers
from codekb_extract.subjects.code.languages.kotlin.syntax import child, is_capitalized
from codekb_extract.subjects.code.scopes import Binding, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE, WRITE

KEYWORDS = {"null": "null", "true": "$boolean", "false": "$boolean"}
"""The literals that the grammar takes for names, with their types."""


class Names:
    def __init__(self, reader: Language, imports: Imports, receivers: Receivers) -> None:
        self._reader, self._build = reader, reader.build
        self._imports, self._receivers = imports, receivers
        self._written: set[int] = set()

    def declare_written(self, node: Node, parts: Parts, variant: str) -> None:
        self._written.add(node.id)

    def _value_spaces(self, node: Node) -> int:
        return READ | PROPERTY | (WRITE if node.id in self._written else 0)

    def local(self, name: str, node: Node, spaces: int = READ) -> Binding | None:
        found = self._reader.find(name, node.start_byte, spaces)
        return found[0] if isinstance(found, list) else None

    def value_of_identifier(self, node: Node, spaces: int) -> Value:
        name = self._reader.text(node)
        if name in KEYWORDS:
            return self._build.literal(KEYWORDS[name])
        if local := self.local(name, node):
            return self._reader.bound_value(local)
        return self.sought(name, node, self._value_spaces(node))

    def sought(self, name: str, node: Node, spaces: int) -> Value:
        """A bare name that is no variable."""
        steps, is_call = [], bool(spaces & CALL)
        # What is only read and is spelled like a type is no member of a lambda's receiver.
        is_type = not is_call and is_capitalized(name) and not name.isupper()
        is_imported = name in self._imports.names  # It may extend the companion, as its class.
        for receiver in self._receivers.at(node.start_byte):
            if receiver.is_static and is_call and not is_capitalized(name) and not is_imported:
                companion = self._receivers.companions.get(receiver.scope.owner)
                steps.append(self._member(self._reader.self_value(companion), name, spaces))
            elif receiver.is_certain or not is_type:
                steps.append(self._member(receiver.value, name, spaces))
            if not is_call and receiver.scope.members.get(name, 0) & READ:
                return self._build.first_of(name, steps)
        package = self._imports.package
        spaces &= READ | CALL
        path = self._build.path("scope", package.number, None, (name,), spaces)
        steps.append(Step("name", None, name, path, None, spaces))
        if is_call and name in self._hiding_names:
            owner = self._build.named(package.name, self._reader.path_to(package))
            steps.insert(-1, self._member(owner, name, CALL))
        return self._build.first_of(name, steps)

    @cached_property
    def _hiding_names(self) -> set[str]:
        """The file's private functions and classes, which may have overloads in its package."""
        own = [d for d in self._reader.declarations if d.parent is self._imports.package and d.kind]
        types = {d.name for d in own if d.role == "type"}
        functions = (d for d in own if d.role == "function")
        return {d.name for d in functions if d.placement == "private" or d.name in types}

    def _member(self, receiver: Value, name: str, spaces: int) -> Step:
        # An extension that is imported under another name is found by its own.
        return Step("member", receiver, self._imports.names.get(name, name), None, None, spaces)

    def member(self, receiver: Node, name: str, spaces: int) -> Value:
        """`receiver.name`. After a smart cast, the receiver has its declared type too."""
        steps = [self._member(value, name, spaces) for value in self.views_of(receiver)]
        return self._build.first_of(name, steps)

    def views_of(self, node: Node) -> list[Value]:
        reader = self._reader
        if node.type == "this_expression":
            return self._selves(node.start_byte, child(node, "identifier"))
        is_name = node.type == "identifier" or (
            reader.guards.members and node.type == "navigation_expression"
        )
        test = self.local(reader.text(node), node) if is_name else None
        if test and test.is_narrowing and isinstance(test.value, Node):
            return [reader.bound_value(test), *self.views_of(test.value)]
        return [reader.value_of(node)]

    def _selves(self, position: int, label: Node | None) -> list[Value]:
        """What `this` may be: the receiver of each lambda around it, up to one that is certain."""
        receivers = self._receivers.at(position)
        if label:
            wanted = self._reader.text(label)
            return next(([each.value] for each in receivers if each.label == wanted), [])
        if self._receivers.is_unknown_at(position):
            return []
        count = next((n for n, r in enumerate(receivers, 1) if r.is_certain and r.label), None)
        return [receiver.value for receiver in receivers[:count]]

    def value_of_this_expression(self, node: Node, spaces: int) -> Value:
        return self.this_at(node.start_byte, child(node, "identifier"))

    def this_at(self, position: int, label: Node | None = None) -> Value:
        selves = self._selves(position, label)
        if len(selves) < 2:
            return selves[0] if selves else None
        return self._build.first_of(THIS, [Step("part", v, None, None, "", VALUE) for v in selves])

    def value_of_super_expression(self, node: Node, spaces: int) -> Value:
        reader = self._reader
        if base := child(node, "user_type"):
            return reader.instance_of(base)
        return reader.self_value(reader.enclosing_type(node), "super")

    def value_of_navigation_expression(self, node: Node, spaces: int) -> Value:
        reader, parts = self._reader, self._reader.members.get(node.id)
        if parts is None:
            return None
        receiver, name = parts["receiver"][0], reader.text(parts["name"][0])
        if any(part.type == "::" for part in node.children):
            if name == "class":
                return self._build.wrap("KClass", "0", reader.value_of(receiver))
            return self.member(receiver, name, CALL | VALUE)
        return self.member(receiver, name, self._value_spaces(node))

    def value_of_callable_reference(self, node: Node, spaces: int) -> Value:
        reader, name = self._reader, child(node, "identifier")
        if name is None:
            return None
        text = reader.text(name)
        if holder := child(node, "user_type"):
            if text == "class":
                return self._build.wrap("KClass", "0", reader.instance_of(holder))
            return self._build.member(reader.instance_of(holder), text, CALL | VALUE)
        if local := self.local(text, name, READ | CALL):
            return reader.bound_value(local)
        return self.sought(text, name, CALL | VALUE | (TYPE if is_capitalized(text) else 0))

    def read_callable(self, node: Node, parts: Parts, variant: str) -> None:
        name = parts["name"][0]
        self._reader.mention(self._reader.value_of(node), self._reader.text(name), name)
