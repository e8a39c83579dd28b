"""Methods and blocks: where each is found, what it takes, and what it returns and yields."""

import re
from collections import Counter
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.ruby import yard
from codekb_extract.subjects.code.languages.ruby.passed import Passed
from codekb_extract.subjects.code.languages.ruby.selves import UNKNOWN, Self, Selves
from codekb_extract.subjects.code.languages.ruby.syntax import (
    CONSTANTS,
    EITHER_SIDE,
    SIDES,
    comment_above,
    word,
    yielded_name,
)
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts
from codekb_extract.subjects.code.tables import CALL, INSTANCE, MACRO, STATIC, TYPE

FACTORIES = re.compile(rb"(?:::)?(Class|Module|Struct|Data)\.(?:new|define)\b")
EVALUATES = re.compile(r"(instance|class|module)_(eval|exec)|refine|define_(singleton_)?method")
"""The methods that run their block with another `self`."""
HANDLERS = ("rescue", "ensure")
SPACES: dict[int | None, int] = {INSTANCE: INSTANCE | CALL, STATIC: STATIC | MACRO}
MAX_COLUMN = 120
"""A comment above a line is not about what stands further right than this."""
MOST_METHODS = 100


class Methods:
    def __init__(self, reader: Language, selves: Selves) -> None:
        self._reader, self._selves = reader, selves
        self.defined = selves.defined
        self._passed = Passed(reader, selves)
        self.bodies: set[int] = set()
        """The ids of the blocks that are the body of a class or of a method."""
        self._yields: dict[tuple[Declaration, int], Declaration] = {}

    def add(self, name: str, node: Node, side: int | None, kind: str = "method") -> Declaration:
        """Declare a method or an attribute of the class in hand."""
        reader, scope = self._reader, self._reader.scope
        in_class = scope.holds_members and scope.owner.role == "type"
        kind = "function" if kind == "method" and not in_class else kind
        method = reader.declare(name, "value" if kind == "property" else "function", node, kind)
        # A method can be defined again, so one that repeats is no sign of a copied class.
        method.spaces, method.preference, method.is_virtual = SPACES.get(side, CALL), 1, in_class
        method.modifiers = ["static"] if side == STATIC else []
        method.visibility = self._selves.section(node).visibility
        method.is_conditional = reader.certain_until(node) < scope.end
        method.doc = comment_above(reader, node) if node.start_point.column < MAX_COLUMN else None
        if side is None:
            method.placement = "none"
            return method
        method.attached_to = scope.owner.attached_to if in_class else None
        reader.publish(method)
        namesakes = self.defined.setdefault((scope.owner, name), [])
        for earlier in () if method.is_conditional else namesakes:
            earlier.preference += earlier.spaces == method.spaces
        namesakes.append(method)
        return method

    def add_attribute(self, name: str, node: Node, *, writes: bool = False) -> Declaration:
        reader, side = self._reader, self._selves.section(node).side
        attribute = self.add(name, node, side, "property")
        held = Self(reader.scope.owner, side or INSTANCE)
        attribute.values.append(partial(self._selves.member, held, f"@{name}"))
        self._add_result(attribute)
        if writes:
            setter = reader.declare(f"{name}=", "alias", node)
            setter.target = partial(reader.path_to, attribute)
        return attribute

    def _add_result(self, method: Declaration) -> None:
        if written := ", ".join(type_ for _, type_ in yard.tags(method.doc, "return")):
            method.type = yard.documented(self._reader, written, method.node)
            method.return_type = written

    def declare_method(self, node: Node, parts: Parts, variant: str) -> None:
        reader, name = self._reader, node.child_by_field_name("name")
        if name is None or name.is_missing:
            return
        reader.ignore_within(name)
        side, holder = self._selves.section(node).side, node.child_by_field_name("object")
        if holder:
            side = STATIC if self._selves.is_own_class(holder) else None
        method = self.add(reader.text(name), node, side)
        header = node.child_by_field_name("parameters") or name
        method.signature = one_line(reader.data[node.start_byte : header.end_byte].decode())
        if holder:
            method.visibility = "public"
        if holder and side is None and holder.type in CONSTANTS:
            method.label = ".".join([*reader.names_in(holder), method.name])
            method.attached_to = partial(reader.path, reader.names_in(holder), holder, TYPE)
            method.spaces |= STATIC
        if method.name == "initialize" and method.kind == "method" and side == INSTANCE:
            method.kind = method.role = "constructor"
            method.is_virtual = False
        self.open(method, node, side)

    def open(self, method: Declaration, node: Node, side: int | None) -> None:
        """Open the scope of a method, whose parameters and body are those of `node`."""
        reader, class_ = self._reader, method.parent
        is_member = method.kind != "function"
        scope = reader.open_scope(node, method, is_function=True)
        self._selves.of_scopes[scope] = Self(class_, side) if is_member and side else UNKNOWN
        self.bodies.add(node.id)
        types = dict(yard.tags(method.doc, "param"))
        parameters = reader.children(node.child_by_field_name("parameters"))
        for parameter in parameters:
            self._bind(parameter, partial(self._passed.to, method, parameters, parameter), types)
        body = node.child_by_field_name("body")
        if body and body.type == "block":  # That of a lambda.
            self.bodies.add(body.id)
        if method.role == "function":
            scope.returns.append(body)
            self._add_result(method)
        for position, (_, type_) in enumerate(yard.tags(method.doc, "yieldparam")):
            self._yielded(method, position).type = yard.documented(reader, type_, node)

    def _bind(self, parameter: Node, value: LazyValue, types: dict[str, str]) -> None:
        reader, start = self._reader, self._reader.scope.start
        if parameter.type == "destructured_parameter":
            for position, piece in enumerate(reader.children(parameter)):
                self._bind(piece, partial(reader.item_at, value, position), types)
        elif name := parameter.child_by_field_name("name") if parameter.child_count else parameter:
            reader.ignored.add(name.id)
            type_ = yard.documented(reader, types.get(reader.text(name)), name)
            is_rest = "splat" in parameter.type
            reader.bind(reader.text(name), start, None if is_rest else value, type_)

    def declare_block(self, node: Node, parts: Parts, variant: str) -> None:
        reader, call = self._reader, node.parent
        if node.id in self.bodies or call is None or call.type == "lambda":
            return
        in_body = reader.scope.holds_members
        around, scope = reader.scope.owner, reader.open_scope(node, is_function=True)
        method = call.child_by_field_name("method") if node.type != "lambda" else None
        name = reader.text(method) if method else ""
        has_receiver = method is not None and method.start_byte > call.start_byte
        if has_receiver and (
            EVALUATES.fullmatch(name) or FACTORIES.match(reader.data, call.start_byte)
        ):
            self._selves.of_scopes[scope] = UNKNOWN
        elif in_body or EVALUATES.fullmatch(name):
            # A macro may keep its block, and run it on an instance or on anything else.
            class_ = self._selves.at(node.start_byte).class_ if around.role != "type" else around
            self._selves.of_scopes[scope] = Self(class_)
        holder = node.child_by_field_name("parameters")
        for position, parameter in enumerate(reader.children(holder)):
            self._bind(parameter, partial(self.given, call, position) if method else None, {})
        for implicit in ("it", "_1") if has_receiver and not holder else ():
            reader.bind(implicit, scope.start, partial(self.given, call, 0))

    def given(self, call: Node, position: int) -> Value:
        """What a call gives to a parameter of its block."""
        reader, name = self._reader, self._reader.text(call.child_by_field_name("method") or call)
        receiver, hidden = call.child_by_field_name("receiver"), yielded_name(name, position)
        if name in ("tap", "then", "yield_self"):
            return None if position else reader.value_of(receiver)
        if name == "new":
            return reader.build.member(reader.value_of(call), yielded_name("initialize", position))
        if receiver is None:
            return self._selves.member(self._selves.at(call.start_byte), hidden)
        return reader.build.member(reader.value_of(receiver), hidden, SIDES)

    def declare_yield(self, node: Node, parts: Parts, variant: str) -> None:
        method = self._reader.scope.owner
        if method.kind in ("method", "constructor"):
            for position, given in enumerate(self._reader.children(node)):
                self._yielded(method, position).values.append(given)

    def _yielded(self, method: Declaration, position: int) -> Declaration:
        if (method, position) not in self._yields:
            name, parent = f"{method.name}({position})", method.parent
            hidden = self._reader.declare(name, "value", method.node, parent=parent)
            self._yields[method, position] = hidden
        return self._yields[method, position]

    def declare_return(self, node: Node, parts: Parts, variant: str) -> None:
        """`return` in a block leaves the method around it."""
        method = self._reader.scope.owner
        if method.role == "function" and method.scope:
            method.scope.returns.append(node)

    def value_of_body_statement(self, node: Node, spaces: int) -> Value:
        """The last statement, or what a handler gives."""
        statements = self._reader.children(node)
        handlers = [s for s in statements if s.type == "rescue"]
        last = [s for s in statements if s.type not in (*HANDLERS, "heredoc_body")][-1:]
        return self._reader.any_of(last + handlers)

    value_of_block_body = value_of_then = value_of_else = value_of_body_statement
    value_of_begin = value_of_parenthesized_statements = value_of_body_statement

    def value_of_block(self, node: Node, spaces: int) -> Value:
        return self._reader.value_of(node.child_by_field_name("body"))

    value_of_do_block = value_of_block

    def declare_synonym(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        reader.ignore_within(node)
        names = [word(reader, name) or reader.text(name) for name in reader.children(node)]
        self.add_synonym(names, node)

    def add_synonym(self, names: list[str], node: Node) -> None:
        """An alias keeps the method that has the old name now, even if another takes that name."""
        reader, class_, side = (
            self._reader,
            self._reader.scope.owner,
            self._selves.section(node).side,
        )
        if len(names) != 2 or class_.role != "type" or side is None:
            return
        alias = reader.declare(names[0], "alias", node)
        earlier = [m for m in self.defined.get((class_, names[1]), ()) if m.spaces & side]

        def target() -> int | None:
            if earlier:
                return reader.path_to(earlier[-1])
            is_replaced = (class_, names[1]) in self.defined
            return None if is_replaced else reader.path_to(class_, names[1:], side)

        alias.target, alias.preference = target, 1

    def finish(self) -> None:
        counts: Counter[Declaration | None] = Counter()
        for (class_, _), namesakes in self.defined.items():
            counts[class_] += MOST_METHODS if namesakes[0].kind == "constructor" else 1
            # A module's methods are a class's where it is extended, and its own with `extend self`.
            # A mailer's are called on its class.
            lends = class_ and (class_.kind == "module" or class_.name.endswith("Mailer"))
            if lends and not any(method.spaces & STATIC for method in namesakes):
                for method in namesakes:
                    self._lend(method)
            elif any(method.spaces & INSTANCE for method in namesakes):
                for method in (m for m in namesakes if m.spaces & STATIC):
                    method.label = f"{method.name}(class)"
        for (method, _), hidden in self._yields.items():
            hidden.spaces = method.spaces
        # Of the places that open a class, the one with its constructor or most methods is its node.
        for class_ in self._reader.declarations:
            if class_.role == "type" and class_.kind:
                class_.preference = max(1, 2 * MOST_METHODS - counts[class_])

    def _lend(self, method: Declaration) -> None:
        method.spaces |= STATIC
        if method.scope and method.parent and method.parent.kind == "module":
            self._selves.of_scopes[method.scope] = Self(method.parent, EITHER_SIDE)
