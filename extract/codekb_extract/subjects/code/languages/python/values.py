"""The Python expressions that `rules.scm` cannot read."""

from tree_sitter import Node

from codekb_extract.subjects.code.calls import CallPass
from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.guards import Guards
from codekb_extract.subjects.code.languages.python.calls import attribute_named, is_class_of
from codekb_extract.subjects.code.languages.python.fields import item_name
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import Key

OPERATORS = {"+": "__add__", "-": "__sub__", "|": "__or__", "&": "__and__", "/": "__truediv__"}
EXIT_STACK_METHODS = {"enter_context", "enter_async_context"}
SPECIAL_CALLS = {"super", "cast", "type", "__new__", "cls", "getattr", "get", *EXIT_STACK_METHODS}
STUBBED_MODULES = {"asyncio", "collections", "copy", "dataclasses", "functools", "heapq"}
STUBBED_MODULES |= {"contextvars", "itertools", "queue", "random", "weakref"}
"""`copy.deepcopy` is read as the imported `deepcopy` is, since the stub has no modules."""
MAX_ITEMS = 8
"""How many items of a dictionary are looked at to find its type."""


class Values:
    def __init__(self, reader: CallPass, guards: Guards) -> None:
        self._reader, self._build, self._guards = reader, reader.build, guards

    def entered(self, manager: Node) -> Value:
        """What `with manager as name` gives the name."""
        value = self._reader.value_of(manager)
        return self._build.union(self._build.invoke(value, m) for m in ("__enter__", "__aenter__"))

    def read_member(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        if node.id not in reader.ignored and (name := node.child_by_field_name("attribute")):
            reader.mention_member(node, reader.value_of(node), reader.text(name), name)

    def value_of_attribute(self, node: Node, spaces: int) -> Value:
        reader = self._reader
        if node.id not in reader.members:  # It lies too deep for the query.
            return None
        receiver = node.child(0) or node
        name = reader.text(node.child_by_field_name("attribute") or node)
        if self._guards.members and (narrowed := self._guards.narrowed(receiver)) is not None:
            return self._build.member(narrowed, name, spaces)
        value = reader.value_of(receiver)
        if value is not None and self._build.names[value] in STUBBED_MODULES:
            step, path = self._build.step_of(value)
            if step == "name" and path is not None and self._build.paths[path].origin == "module":
                return self._build.named(name, self._build.extend(path, [name]))
        # The resolver does not tell a class from its instances.
        return value if name == "__class__" else self._build.member(value, name, spaces)

    def value_of_call(self, node: Node, spaces: int) -> Value:
        reader = self._reader
        if not (call := reader.calls.get(node.id)):
            return None
        site = reader.sites.get(node.id)
        if site and site.name and site.name not in SPECIAL_CALLS:
            return reader.call_result(site)
        callee = call[0]["callee"][0]
        name_node = reader.callee_name(callee)
        name = reader.text(name_node) if name_node else None
        if is_class_of(reader, callee):
            return self._instance_of(callee)
        if name not in SPECIAL_CALLS:
            return reader.default_value(node, spaces)
        given = reader.children(node.child_by_field_name("arguments"))
        if name == "super" and callee.type == "identifier":
            return reader.self_value(reader.enclosing_type(node), "super")
        if name == "cast" and len(given) == 2:
            return reader.instance_of(given[0])
        # The resolver does not tell a class from its instances.
        if (name == "type" and len(given) == 1) or (name == "__new__" and given):
            return reader.value_of(given[0])
        if name == "getattr" and (found := attribute_named(reader, node, READ)):
            return found[0]
        result = reader.default_value(node, spaces)
        if name == "get" and given and callee.type == "attribute":
            return self._or_field(result, reader.value_of(callee.child(0)), given[0])
        if name in EXIT_STACK_METHODS and len(given) == 1:
            return self._build.union([result, self.entered(given[0])])
        return result

    def _instance_of(self, class_: Node) -> Value:
        """A method's own `cls` has the value of `self`, which its caller refines to a subclass."""
        value = self._reader.value_of(class_)
        is_declared = class_.type == "identifier" and self._build.step_of(value)[0] != "self"
        return self._build.result(self._build.member(value, "")) if is_declared else value

    def _or_field(self, item: Value, receiver: Value, index: Node) -> Value:
        """A string also selects the field of a `TypedDict`."""
        key = self._reader.string_key(index)
        if key is None or "." in key:
            return item
        return self._build.union([item, self._build.member(receiver, item_name(key))])

    def value_of_subscript(self, node: Node, spaces: int) -> Value:
        reader, build = self._reader, self._build
        container, index = node.child(0) or node, node.child_by_field_name("subscript")
        receiver = reader.value_of(container)
        if index is None or index.type == "slice":
            return receiver
        key, name = reader.string_key(index), reader.callee_name(container)
        if key and name:
            holder = reader.text(name)
            item = build.step("call", build.member(receiver, "__getitem__"), f"{holder}[{key}]")
            reader.facts.rows[Key].append((item, holder, key, False))
            return self._or_field(item, receiver, index)
        if name and reader.callee_name(node):  # It is a class, such as `Box[int]`.
            return receiver
        any_item = build.invoke(receiver, "__getitem__")
        if index.type == "integer" and len(digit := reader.text(index)) == 1:
            return build.union([build.member(receiver, f"_item{digit}"), any_item])
        if index.type == "unary_operator" and reader.text(index) == "-1":
            return build.union([build.member(receiver, "_item_last"), any_item])
        return self._or_field(any_item, receiver, index)

    def value_of_dictionary(self, node: Node, spaces: int) -> Value:
        pairs = self._reader.children(node)[:MAX_ITEMS]
        values = [pair.child_by_field_name("value") for pair in pairs]
        return self._build.wrap("dict", "1", self._reader.any_of(values))

    def value_of_binary_operator(self, node: Node, spaces: int) -> Value:
        operator = node.child_by_field_name("operator")
        method = OPERATORS.get(operator.type) if operator else None
        return self._build.invoke(self._reader.value_of(node.child(0)), method) if method else None
