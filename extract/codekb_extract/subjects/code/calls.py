"""What code uses: calls with their arguments, and the names that it mentions without a call."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.evaluation import READ, EvaluationPass
from codekb_extract.subjects.code.expressions import FUNCTION, RESULT, Type, Value
from codekb_extract.subjects.code.numbering import Numbering
from codekb_extract.subjects.code.scopes import LazyValue, Parts, Scope
from codekb_extract.subjects.code.tables import ANY, CALL, Argument, Call, Key

Arguments = Sequence[tuple[str | None, LazyValue]]
"""The keyword, if any, and the value of each argument."""
LAST_PARAMETER = "{}"
"""The keyword of an argument that goes to the last parameter, as a trailing closure does."""
MAX_CALLEE_CHARACTERS = 60
MAX_ARGUMENT_DEPTH = 3
"""How far above an argument its call can be: argument, argument list, call."""


@dataclass(slots=True)
class Site:
    """A call whose row is written. Its arguments are written only if something needs them."""

    number: int
    callee: Value
    name: str | None
    arguments: Arguments
    type_arguments: Sequence[Type] = ()
    has_rows: bool = False


class CallPass(EvaluationPass):
    spreads: ClassVar[frozenset[str]] = frozenset()
    """The node types of an argument that stands for any number of them."""
    strings: ClassVar[frozenset[str]] = frozenset()
    """The node types of a string that is kept when it is a key: see `Key`."""

    call_spaces: ClassVar[int] = ANY
    """With INSTANCE and STATIC, calling an instance is told from calling its class."""

    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.calls: dict[int, tuple[Parts, str]] = {}
        self._call_numbers = Numbering()
        self.sites: dict[int, Site | None] = {}

    def argument(self, node: Node) -> tuple[str | None, LazyValue]:
        """Hook: the keyword and the value of one child of an argument list."""
        return None, node

    def callee_name(self, node: Node) -> Node | None:
        """Hook: the node that spells the name of a callee or of a created type."""
        if parts := self.members.get(node.id):
            return parts["name"][0]
        return node if node.type in self.identifiers else None

    def add_call(
        self,
        callee: Value,
        name: str | None,
        at: Node,
        arguments: Arguments = (),
        type_arguments: Sequence[Type] = (),
        *,
        is_indirect: bool = False,
        is_implied: bool = False,
        is_operator: bool = False,
    ) -> Site:
        """Record a call. With a `name`, it becomes an edge or is listed as unresolved."""
        number = self._call_numbers.number(name or "", callee or 0)
        site = Site(number, callee, name, arguments, type_arguments)
        if is_indirect:
            name = self.callee_text(at)
        arity: int | None = len(arguments)
        for _, value in arguments:
            if isinstance(value, Node) and value.type in self.spreads:
                arity = None
        position = at.start_byte
        symbol = self.symbol_ranges.at(position)
        line = self.source.line_of(position)
        owner = symbol if symbol >= 0 else None
        row = number, callee, arity, owner, line, name, is_indirect, is_implied, is_operator
        self.facts.rows[Call].append(row)
        if self.overloads:
            self.deferred.append(partial(self._write_arguments, site))
        return site

    def callee_text(self, callee: Node) -> str | None:
        """Hook: what an indirect call is listed as. A closure called on the spot is not listed."""
        while callee.type in self.transparent and (inner := self.inner(callee)):
            callee = inner
        if callee.id in self.functions:
            return None
        return " ".join(self.text(callee)[:MAX_CALLEE_CHARACTERS].split())

    def call_result(self, site: Site) -> Value:
        may_have_key = site.name and site.arguments and self.strings
        key = self.string_key(site.arguments[0][1]) if may_have_key else None
        if site.callee is None and key is None:
            return None
        if site.arguments or site.type_arguments:
            self.deferred.append(partial(self._write_arguments, site))
        result = self.build.step("call", site.callee, None, site.number, None, self.call_spaces)
        if site.name and key is not None:
            self.facts.rows[Key].append((result, site.name, key, True))
        return result

    def string_key(self, node: LazyValue) -> str | None:
        """The text of a string that is one word or dotted name."""
        if not isinstance(node, Node) or node.type not in self.strings:
            return None
        key = self.text(node).strip("\"'")
        return key if key.replace(".", "_").isidentifier() else None

    def _write_arguments(self, site: Site) -> None:
        if site.has_rows or site.callee is None:
            return
        site.has_rows = True
        for position, (keyword, node) in enumerate(site.arguments):
            value = self.value_of(node)
            if value is not None or (keyword and self.overloads):
                self.facts.rows[Argument].append((site.number, position, keyword, value, False))
        for position, type_ in enumerate(site.type_arguments) if site.type_arguments else ():
            self.facts.add(Argument(site.number, position, None, self.build.typed(type_), True))

    def site(self, node: Node) -> Site | None:
        """The call that the query captured at `node`."""
        key, sites = node.id, self.sites
        if key not in sites:
            sites[key] = None
            parts, variant = self.calls[key]
            sites[key] = self.call_site(node, parts, variant)
        return sites[key]

    def call_node(self, key: int) -> Node:
        """The node that has this key in `calls`."""
        parts, variant = self.calls[key]
        return parts[f"call.{variant}" if variant else "call"][0]

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        """Hook: record the call that the query captured."""
        lists = first(parts, "arguments"), first(parts, "type_arguments")
        head = parts["callee"][0]
        if "receiver" in parts:  # The grammar has no node for the `a.b` in `a.b()`.
            self.members[head.id] = {"receiver": parts["receiver"], "name": [head]}
            self.set_value(head, self.default_value(head, CALL))
        return self.written_call(head, *lists, creates=variant == "new")

    def written_call(
        self,
        head: Node,
        argument_list: Node | None,
        type_list: Node | None = None,
        *,
        creates: bool = False,
    ) -> Site:
        """Record a call from the node of its callee and those that hold its lists."""
        name_node = self.callee_name(head)
        name = self.text(name_node) if name_node else None
        if creates:
            callee = self.build.typed(self.type_of(head))
        else:
            callee = self.value_of(head, CALL)
            is_named = callee is not None and self.build.names[callee] == name
            if not is_named and head.type in self.identifiers:
                name = None
        arguments = []  # A comprehension would cost a call of its own.
        for child in self.children(argument_list):
            arguments.append(self.argument(child))
        types = [*map(self.type_of, self.children(type_list))] if type_list else ()
        at, is_indirect = name_node or head, name is None and not creates
        return self.add_call(callee, name, at, arguments, types, is_indirect=is_indirect)

    def default_value(self, node: Node, spaces: int) -> Value:
        key = node.id
        if key in self.calls:
            if site := self.site(node):
                return site.callee if self.calls[key][1] == "new" else self.call_result(site)
            return None
        if key in self.functions:
            return self.build.wrap(FUNCTION, RESULT, self.returned(self.functions[key]))
        return super().default_value(node, spaces)

    def returned(self, function: Scope) -> Value:
        return self.any_of(function.returns)

    def expected(self, node: Node) -> Value:
        """Hook: a value of the type that the code around `node` wants there.

        This one knows arguments. A language can add declarations, casts and returns.
        """
        return self.expected_argument(node)

    def expected_argument(self, node: Node) -> Value:
        """A value of the type of the parameter that an argument goes to."""
        call: Node | None = node
        for _ in range(MAX_ARGUMENT_DEPTH):
            call = call and call.parent
            if call and call.id in self.calls:
                return self.expected_at(self.site(call), node)
        return None

    def expected_at(self, site: Site | None, node: Node) -> Value:
        """The same, given the call."""
        if site is None or site.callee is None:
            return None
        for position, (keyword, value) in enumerate(site.arguments):
            if value == node:
                self.deferred.append(partial(self._write_arguments, site))
                return self.build.step(
                    "expected", site.callee, keyword or str(position), site.number
                )
        return None

    def infer_parameters(self, closure: Scope) -> None:
        """Let the parameters that declare no type take theirs from where the closure is used."""
        for position, binding in enumerate(closure.parameters):
            if binding.value is None:
                binding.value = lambda n=position: self.build.parameter(  # type: ignore[misc]
                    self.expected(closure.node), n
                )

    def read_call(self, node: Node, parts: Parts, variant: str) -> None:
        self.site(node)

    def read_reference(self, node: Node, parts: Parts, variant: str) -> None:
        if variant == "type":
            self.type_of(node)
        elif node.id not in self.ignored:
            value = self.value_of(node)
            # A variable stands for some other expression, which was noted where it was written.
            if value is not None and (name := self.build.names[value]) and name == self.text(node):
                self.mention(value, name, node)

    def read_member(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self.ignored:
            name = parts["name"][0]
            self.mention(self.value_of(node), self.text(name), name)

    def mention_member(self, node: Node, value: Value, name: str, at: Node) -> None:
        """Note a member access. One that writes or deletes also finds a property's accessor."""
        for spaces in self.accesses.get(node.id, (READ,)):
            used = value if spaces == READ else self.build.also_in(value, spaces)
            self.mention(used, name, at)
