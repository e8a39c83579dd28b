"""The assignments by which JavaScript declares members, and builds classes from prototypes."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.functions import Functions
from codekb_extract.subjects.code.languages.typescript.jsdoc import JsDoc
from codekb_extract.subjects.code.languages.typescript.names import (
    CLASS,
    STATIC_MEMBER,
    Names,
    local,
)
from codekb_extract.subjects.code.languages.typescript.narrowing import Narrowing
from codekb_extract.subjects.code.languages.typescript.receivers import Receivers
from codekb_extract.subjects.code.languages.typescript.shapes import Shapes
from codekb_extract.subjects.code.languages.typescript.syntax import (
    PRIMITIVES,
    assigned,
    dotted_name,
    field,
    function_in,
    has_type,
    inner,
)
from codekb_extract.subjects.code.languages.typescript.variables import add_assigned
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import ANY, VALUE

ASSIGNED = 3
"""The preference of a member that is only assigned. Any that is declared comes first."""


class Prototypes:
    """An assignment may come above what it names, so it takes effect in `finish`."""

    def __init__(
        self,
        reader: Language,
        names: Names,
        shapes: Shapes,
        functions: Functions,
        receivers: Receivers,
        narrowing: Narrowing,
        jsdoc: JsDoc,
        is_typed: bool,
    ) -> None:
        self._reader, self._names, self._shapes = reader, names, shapes
        self._functions, self._receivers, self._narrowing = functions, receivers, narrowing
        self._jsdoc, self._is_typed = jsdoc, is_typed
        self._to_names: list[Callable[[], None]] = []
        """The assignments to members of a name, which may make a class of a function."""
        self._to_this: list[Callable[[], None]] = []
        """Those to members of `this`, which need to know the classes."""

    def note_assignment(self, node: Node, target: Node, value: Node) -> None:
        """`holder.name = value`."""
        holder, name = target.children[0], self._reader.text(target.children[-1])
        if name == "prototype" and holder.type == "identifier":
            self._to_names.append(partial(self._assign_prototype, holder, value))
        elif (function := function_in(value)) and self._takes_methods(holder):
            self._define_method(name, node, holder, function)
        elif value.type == "class" and holder.type == "identifier":
            self._to_names.append(partial(self._nest_class, name, holder, value))
        elif holder.type == "this":
            self._to_this.append(partial(self._assign_member, name, node, holder, value))
        elif holder.type == "identifier" and not self._reader.scope.function():
            self._to_names.append(partial(self._add_static, name, holder, value))

    def declare_mixin(self, node: Node, parts: Parts, variant: str) -> None:
        """In `Object.assign(Type.prototype, { ... })` and its like, `this` is a Type too."""
        if self._reader.text(parts["key"][0]) == "prototype":
            self._to_names.append(partial(self._mix, node, parts["type"][0]))

    def finish(self) -> None:
        for step in self._to_names + self._to_this:
            step()

    # Methods

    def _takes_methods(self, holder: Node) -> bool:
        """Within a function, most functions that are assigned are callbacks or stand-ins."""
        if holder.type == "this":
            return not self._is_typed
        names = dotted_name(self._reader, holder)
        return bool(names) and (names[-1] == "prototype" or not self._reader.scope.function())

    def _define_method(self, name: str, node: Node, holder: Node, function: Node) -> None:
        names = [part for part in dotted_name(self._reader, holder) if part != "prototype"]
        method = self._functions.define(name, node, function, "method", is_bound=False)
        method.label, method.visibility = ".".join([*names, name]), "public"
        self._reader.ignored.add(node.children[0].id)
        if len(names) < 2:
            steps = self._to_names if names else self._to_this
            steps.append(partial(self._attach, holder, method))

    def _attach(self, holder: Node, method: Declaration) -> None:
        if holder.type == "this":
            owner = self._owner_of(holder)
        elif holder.type == "member_expression":
            owner = self._class_named(holder.children[0])
        elif (owner := self._declared(holder)) and owner.role == "value":
            owner = self._shape_of(owner)
        else:
            method.spaces = STATIC_MEMBER
        if owner:
            namesakes = self._names.declared[owner, method.name]
            method.parent, method.placement = owner, "shared"
            method.preference = ASSIGNED if namesakes else 0
            namesakes.append(method)
            self._receivers.set_owner(method.scope, owner)
            if method.spaces == STATIC_MEMBER and method.scope:
                self._receivers.make_static(method.scope)

    def _add_static(self, name: str, holder: Node, value: Node) -> None:
        """`Tabs.Pane = Pane`, which gives a function, a class or an object one more member."""
        reader, owner = self._reader, self._declared(holder)
        if value.type in PRIMITIVES:
            return
        if owner and owner.role == "value":
            owner = None if owner.type else self._shape_of(owner)
        if owner is None or self._names.declared[owner, name]:
            return
        is_alias = value.type == "identifier" and self._names.declarations_of(value)
        member = reader.declare(name, "alias" if is_alias else "value", value, parent=owner)
        member.preference = ASSIGNED
        if is_alias:
            member.target = partial(reader.path, [reader.text(value)], value)
        else:
            member.values.append(value)
        self._names.declared[owner, name].append(member)

    def _shape_of(self, variable: Declaration) -> Declaration:
        """The type that holds the members of a variable's object."""
        value = assigned(field(variable.node, "value")) or variable.node
        if shape := self._shapes.of(value):
            return shape
        variable.values.append(partial(self._shapes.value, value))
        return self._shapes.add(value, self._reader.declare_nameless(value, variable.parent))

    # Classes

    def _declared(self, name: Node) -> Declaration | None:
        found = self._names.declarations_of(name)
        return next((d for d in found if d.spaces & VALUE and d.role != "alias"), None)

    def _class_named(self, name: Node) -> Declaration | None:
        """A function whose prototype is filled is a class."""
        found = self._declared(name)
        if found and found.role == "function":
            self._make_class(found)
        return found if found and found.role == "type" else None

    def _make_class(self, function: Declaration) -> None:
        function.role, function.spaces = "type", CLASS
        self._receivers.set_owner(function.scope, function)
        around = function.scope and function.scope.outer
        for binding in around.bindings.get(function.name, ()) if around else ():
            if binding.declaration is function:
                binding.spaces = ANY

    def _nest_class(self, name: str, holder: Node, class_: Node) -> None:
        """`Outer.Inner = class {}`."""
        owner, nested = self._declared(holder), self._shapes.of(class_)
        if owner and owner.role == "type" and nested:
            alias = self._reader.declare(name, "alias", class_, parent=owner)
            alias.target = self._reader.path_to(nested)

    def _assign_prototype(self, name: Node, value: Node) -> None:
        """`= { ... }` gives a class its methods, and `= Object.create(Base.prototype)` its base."""
        owner = self._class_named(name)
        if owner and (shape := self._shapes.of(value)):
            self._lend(shape, owner)
        elif owner and self._reader.text(value).startswith("Object.create("):
            base = inner(value.children[-1])
            if base and dotted_name(self._reader, base)[-1:] == ["prototype"]:
                # TypeScript knows no inheritance but what `extends` declares.
                relation = "delegates" if self._is_typed else "extends"
                self._reader.add_base(owner, base.children[0], relation, base)

    def _mix(self, methods: Node, target: Node) -> None:
        if shape := self._shapes.of(methods):
            if owner := self._class_named(target):
                self._lend(shape, owner)
            else:
                self._reader.add_base(shape, target, "delegates", target)

    def _lend(self, shape: Declaration, owner: Declaration) -> None:
        """Move the members of an object to a class."""
        latest_first = reversed(self._reader.declarations)
        for member in takewhile(lambda later: later is not shape, latest_first):
            if member.parent is shape:
                member.parent, member.label = owner, f"{owner.name}.{member.name}"
                self._receivers.set_owner(member.scope, owner)

    # Fields

    def _owner_of(self, this: Node) -> Declaration | None:
        """The type of a `this`. A capitalised function that fills its `this` is a class."""
        binding = local(self._reader, "this", this)
        if binding is None:
            return None
        scope = self._reader.scope_at(this.start_byte).function()
        owner = scope.owner if scope and scope.owner.scope is scope else None
        if owner and owner.kind == owner.role == "function" and owner.name[:1].isupper():
            self._make_class(owner)
        return self._receivers.owner(self._narrowing.original(binding))

    def _assign_member(self, name: str, node: Node, this: Node, value: Node) -> None:
        owner = self._owner_of(this)
        if owner is None:
            return
        members, type_ = self._names.declared[owner, name], self._jsdoc.declared_type(node)
        # `this.save = debounce(this.save)` wraps a method, which may be an inherited one.
        wraps = has_type(value, "call_expression") and f"this.{name}" in self._reader.text(value)
        if not (members or self._is_typed or wraps) and (type_ or value.type not in PRIMITIVES):
            members.append(self._reader.declare(name, "value", this, parent=owner))
            members[0].preference, members[0].type = ASSIGNED, type_
        for member in members:
            add_assigned(member, value)
