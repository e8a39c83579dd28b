"""The assignments by which JavaScript declares members, and builds classes from prototypes."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.languages.typescript.objects import TypeScriptObjects
from codekb_extract.subjects.code.languages.typescript.syntax import (
    NOTHING,
    PRIMITIVES,
    assigned,
    field,
    function_in,
    has_type,
    inner,
    unwrap,
)
from codekb_extract.subjects.code.languages.typescript.types import CLASS, STATIC_MEMBER
from codekb_extract.subjects.code.scopes import Declaration, Parts, Scope
from codekb_extract.subjects.code.tables import ANY, VALUE, WRITE

ASSIGNED = 3
"""The preference of a member that is only assigned. Any that is declared comes first."""


class TypeScriptAssignments(TypeScriptObjects):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        # An assignment may come above what it names, so it takes effect once all is declared.
        self._extensions: list[Callable[[], None]] = []
        self._assignments: list[Callable[[], None]] = []

    def declare_assignment(self, node: Node, parts: Parts, variant: str) -> None:
        target, value = field(node, "left"), field(node, "right")
        if target is None or value is None:
            return
        self.note_write(target, (WRITE,))
        self.forget_tests(target, node.end_byte)
        if target.type == "identifier":
            self._assignments.append(partial(self._assign_name, target, value))
        elif target.type == "member_expression":
            holder, name = target.children[0], self.text(target.children[-1])
            if name == "prototype" and holder.type == "identifier":
                self._extensions.append(partial(self._assign_prototype, holder, value))
            elif (function := function_in(value)) and self._takes_methods(holder):
                self._define_method(name, node, holder, function)
            elif value.type == "class" and holder.type == "identifier":
                self._extensions.append(partial(self._nest_class, name, holder, value))
            elif holder.type == "this":
                self._assignments.append(partial(self._assign_member, name, node, holder, value))

    def declare_update(self, node: Node, parts: Parts, variant: str) -> None:
        """`a.b += c` and `a.b++` read the member and write it."""
        self.note_write(inner(node), (READ, WRITE))

    def note_write(self, target: Node | None, ways: tuple[int, ...]) -> None:
        target = unwrap(target)
        if target and target.type == "member_expression":
            self.accesses[target.id] = ways
        elif target and target.type.endswith("_pattern"):
            only = field(target, "value") or field(target, "left")
            for part in [only] if only else self.children(target):
                self.note_write(part, ways)

    def _takes_methods(self, holder: Node) -> bool:
        """Within a function, most functions that are assigned are callbacks or stand-ins."""
        if holder.type == "this":
            return not self.is_typed
        names = self.dotted_name(holder)
        return bool(names) and (names[-1] == "prototype" or not self.scope.function())

    def _define_method(self, name: str, node: Node, holder: Node, function: Node) -> None:
        names = [part for part in self.dotted_name(holder) if part != "prototype"]
        method = self.define_function(name, node, function, "method", is_bound=False)
        method.label, method.visibility = ".".join([*names, name]), "public"
        self.ignored.add(node.children[0].id)
        if len(names) < 2:
            (self._extensions if names else self._assignments).append(
                partial(self._attach, holder, method)
            )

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
            method.parent, method.placement = owner, "shared"
            method.preference = ASSIGNED if self.named.get((owner, method.name)) else 0
            self.named[owner, method.name].append(method)
            self._receive(method.scope, owner)
            if method.spaces == STATIC_MEMBER and method.scope:
                self.static_receivers.update(method.scope.bindings.get("this", ()))

    def _nest_class(self, name: str, holder: Node, class_: Node) -> None:
        """`Outer.Inner = class {}`."""
        owner, nested = self._declared(holder), self.shapes.get(class_.id)
        if owner and owner.role == "type" and nested:
            alias = self.declare(name, "alias", class_, parent=owner)
            alias.target = self.path_to(nested)

    def _declared(self, name: Node) -> Declaration | None:
        found = self.declarations_of(name)
        return next((d for d in found if d.spaces & VALUE and d.role != "alias"), None)

    def _class_named(self, name: Node) -> Declaration | None:
        """A function whose prototype is filled is a class."""
        found = self._declared(name)
        if found and found.role == "function":
            self._make_class(found)
        return found if found and found.role == "type" else None

    def _make_class(self, function: Declaration) -> None:
        function.role, function.spaces = "type", CLASS
        self._receive(function.scope, function)
        for binding in (
            function.scope.outer.bindings.get(function.name, ())
            if function.scope and function.scope.outer
            else ()
        ):
            if binding.declaration is function:
                binding.spaces = ANY

    def _receive(self, function: Scope | None, owner: Declaration) -> None:
        for binding in function.bindings.get("this", [])[:1] if function else ():
            self.set_receiver(binding, owner)

    def _shape_of(self, variable: Declaration) -> Declaration:
        """The type that holds the members of a variable's object."""
        value = assigned(field(variable.node, "value")) or variable.node
        if value.id not in self.shapes:
            shape = self.shapes[value.id] = self.declare("", "type", value, parent=variable.parent)
            shape.placement = "none"
            variable.values.append(partial(self.shape_value, shape))
        return self.shapes[value.id]

    def _assign_prototype(self, name: Node, value: Node) -> None:
        """`= { ... }` gives a class its methods, and `= Object.create(Base.prototype)` its base."""
        owner = self._class_named(name)
        if owner and (shape := self.shapes.get(value.id)):
            self._lend(shape, owner)
        elif owner and self.text(value).startswith("Object.create("):
            base = inner(value.children[-1])
            if base and self.dotted_name(base)[-1:] == ["prototype"]:
                # TypeScript knows no inheritance but what `extends` declares.
                relation = "delegates" if self.is_typed else "extends"
                self.add_base(owner, base.children[0], relation, base)

    def _lend(self, shape: Declaration, owner: Declaration) -> None:
        for member in takewhile(lambda later: later is not shape, reversed(self.declarations)):
            if member.parent is shape:
                member.parent, member.label = owner, f"{owner.name}.{member.name}"
                self._receive(member.scope, owner)

    def declare_mixin(self, node: Node, parts: Parts, variant: str) -> None:
        """In `Object.assign(Type.prototype, { ... })` and its like, `this` is a Type too."""
        target = parts["type"][0]
        if self.text(parts["key"][0]) == "prototype":
            self._extensions.append(partial(self._mix, node, target))

    def _mix(self, methods: Node, target: Node) -> None:
        if shape := self.shapes.get(methods.id):
            if owner := self._class_named(target):
                self._lend(shape, owner)
            else:
                self.add_base(shape, target, "delegates", target)

    def _assign_name(self, target: Node, value: Node) -> None:
        found = self.find(self.text(target), target.start_byte, VALUE)
        if isinstance(found, list):
            self.unset.get(self.before_tests(found[0]), []).append(value)
            return
        for variable in self.named.get((found, self.text(target)), ()):
            self._assign(variable, value)

    @staticmethod
    def _assign(variable: Declaration, value: Node) -> None:
        """A variable with no type and no first value has the type of all that it is given."""
        initial = field(variable.node, "value")
        if (
            variable.role == "value"
            and not variable.type
            and (not initial or initial.type in NOTHING)
        ):
            variable.values.append(value)

    def _owner_of(self, this: Node) -> Declaration | None:
        """The type of a `this`. A capitalised function that fills its `this` is a class."""
        found = self.find("this", this.start_byte, VALUE)
        if not isinstance(found, list):
            return None
        scope = self.scope_at(this.start_byte).function()
        function = scope.owner if scope and scope.owner.scope is scope else None
        if (
            function
            and function.kind == "function" == function.role
            and function.name[:1].isupper()
        ):
            self._make_class(function)
        return self.receivers.get(self.before_tests(found[0]))

    def _assign_member(self, name: str, node: Node, this: Node, value: Node) -> None:
        owner = self._owner_of(this)
        if owner is None:
            return
        members, type_ = self.named[owner, name], self.documented(node).get("@type")
        # `this.save = debounce(this.save)` wraps a method, which may be an inherited one.
        wraps = has_type(value, "call_expression") and f"this.{name}" in self.text(value)
        if not (members or self.is_typed or wraps) and (type_ or value.type not in PRIMITIVES):
            members.append(self.declare(name, "value", this, parent=owner))
            members[0].preference, members[0].type = ASSIGNED, type_
        for member in members:
            self._assign(member, value)

    def finish(self) -> None:
        for step in self._extensions + self._assignments:
            step()
        super().finish()
