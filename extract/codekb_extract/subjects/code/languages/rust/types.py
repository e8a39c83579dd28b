"""What Rust's types stand for. A reference or a smart pointer stands for what it points at."""

import zlib
from collections import defaultdict

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.expressions import POINTER_MARK, Type, generic, place
from codekb_extract.subjects.code.languages.rust.paths import RustPaths
from codekb_extract.subjects.code.scopes import Binding, Declaration
from codekb_extract.subjects.code.tables import TYPE

POINTERS = {"Arc", "Box", "Cow", "ManuallyDrop", "Pin", "Rc"}
POINTER_METHODS = {
    *("as_mut", "as_ref", "clone", "clone_from", "to_owned"),
    *("cmp", "eq", "fmt", "ne", "partial_cmp"),
}
"""Those pointers have these themselves, so a call never reaches those of what they point at."""
WRAPPERS = {
    *POINTERS,
    *("Ref", "RefMut"),
    *("Lazy", "LazyCell", "LazyLock", "MutexGuard", "RwLockReadGuard", "RwLockWriteGuard"),
}
MARKERS = {"Any", "Clone", "Copy", "Debug", "Send", "Sized", "Sync", "Unpin"}
STANDARD_TRAITS = {
    *("AsRef", "Clone", "Debug", "Default", "Deref", "Display", "From", "FromIterator", "FromStr"),
    *("Hash", "IntoIterator", "Iterator", "Ord", "PartialEq", "PartialOrd", "TryFrom"),
}
ITERATORS = {"DoubleEndedIterator", "ExactSizeIterator", "FusedIterator"}
DEREFS = (["Deref"], ["DerefMut"])
NO_ARGUMENTS = {"lifetime", "type_binding", "trait_bounds"}


def associated_place(name: str) -> str:
    """An associated type is a type argument, whose place every file can tell from its name.

    `Item` shares the place of a collection's element, so that either can fill in for the other.
    """
    return place(0) if name == "Item" else chr(ord("A") + zlib.crc32(name.encode()) % 26)


def placed(at: str, type_: Type) -> Type:
    return tuple((at + inner, path, slot) for inner, path, slot in type_)


class RustTypes(RustPaths):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.bounds: dict[tuple[Declaration | None, str], list[Node]] = defaultdict(list)
        """The bounds of a type parameter (with ''), and of its associated types (by name)."""
        self.associated: dict[Declaration | None, dict[str, Declaration]] = defaultdict(dict)
        """The types that each trait, impl block and module declares."""
        self.type_names: set[str] = set()
        self.traits: set[tuple[str, ...]] = set()
        """The paths that the file shows to be traits."""
        self.stand_ins: dict[int, Declaration] = {}
        """By node id, the nameless type that stands for a pointer and what it points at."""

    def is_trait(self, names: list[str]) -> bool:
        if not names:
            return False
        is_standard = names[-1] in STANDARD_TRAITS and names[-1] not in self.type_names
        return is_standard or tuple(names) in self.traits

    def type_parameter(self, name: str, node: Node) -> Binding | None:
        found = self.find(name, node.start_byte, TYPE)
        return found[0] if isinstance(found, list) and found[0].slot else None

    def own_type(self, node: Node) -> Type:
        """`Self`."""
        owner = self.enclosing_type(node)
        while owner and owner.kind == "type" and (parent := owner.parent):
            owner = parent
        if owner and owner.role == "block":
            return self.type_of(owner.node.child_by_field_name("type"))
        if owner is None or owner.kind == "trait" or owner.scope is None:
            return self.self_type(owner)
        parameters = [self.parameter_type(binding) for binding in owner.scope.type_parameters]
        return generic((("", self.path_to(owner), None),), parameters)

    def parameter_type(self, binding: Binding) -> Type:
        return (
            (("", self.path_to(binding.declaration), binding.slot),) if binding.declaration else ()
        )

    def type_of_type_identifier(self, node: Node) -> Type:
        name = self.name_of(node)
        if name == "Self":
            return self.own_type(node)
        if parameter := self.type_parameter(name, node):
            # A closure finds its parameters' types only where the callee spells them out.
            bounds = self.bounds[parameter.declaration, ""]
            function = next((bound for bound in bounds if self._is_function(bound)), None)
            return self.type_of(function) if function else self.parameter_type(parameter)
        return () if name == "_" else self.named_type([name], node)

    type_of_identifier = type_of_type_identifier

    @staticmethod
    def _is_function(bound: Node) -> bool:
        return "function_type" in (bound.type, bound.child_count and bound.children[-1].type)

    def type_of_primitive_type(self, node: Node) -> Type:
        return self.build.library_type(self.text(node))

    def type_of_scoped_type_identifier(self, node: Node) -> Type:
        prefix, name = node.child_by_field_name("path"), self.name_of(node.children[-1])
        names = self.segments(node)
        if prefix and prefix.type == "bracketed_type" and (inner := self.inner(prefix)):
            is_qualified = inner.type == "qualified_type"
            names = [*self.segments(inner.children[0] if is_qualified else inner), name]
            if not self._is_projection(names, node):
                names = [*self.segments(inner.children[-1]), name]
        if self._is_projection(names, node):
            return self._projection(names[0], name, node) if len(names) == 2 else ()
        return self.named_type(names, node) if len(names) > 1 else ()

    type_of_scoped_identifier = type_of_scoped_type_identifier

    def _is_projection(self, names: list[str], node: Node) -> bool:
        return len(names) > 1 and (names[0] == "Self" or bool(self.type_parameter(names[0], node)))

    def _projection(self, head: str, name: str, node: Node) -> Type:
        """`Self::Item` or `T::Item`."""
        if parameter := self.type_parameter(head, node):
            required = self.bounds[parameter.declaration, name]
            traits = self.bounds[parameter.declaration, ""]
            return sum(map(self.type_of, required), ()) + self._associated_type(traits, name)
        owner = next((o for o in self.owners(node) if o.kind in ("impl", "trait")), None)
        if owner is None:
            return ()
        if owner.kind == "trait":
            return (("", self.path_to(owner, [name], TYPE), associated_place(name)),)
        if own := self.associated[owner].get(name):
            return self.type_of(own.node.child_by_field_name("type"))
        path = self.force_path(owner.attached_to)
        return () if path is None else (("", self.build.extend(path, [name], TYPE), None),)

    def _associated_type(self, traits: list[Node], name: str) -> Type:
        """What some bounds set `name` to, or else its declaration, which has bounds of its own."""
        for trait in traits:
            for argument in self.children(trait.child_by_field_name("type_arguments")):
                if argument.type == "type_binding" and self.text(argument.children[0]) == name:
                    return self.type_of(argument.children[-1])
        named = [(self.segments(trait), trait) for trait in self.telling(traits)]
        paths = [self.path([*names, name], trait, TYPE) for names, trait in named]
        return tuple(("", path, None) for path in paths if path is not None)

    def telling(self, bounds: list[Node]) -> list[Node]:
        """The bounds that name a trait which may have members."""
        return [b for b in bounds if (names := self.segments(b)) and names[-1] not in MARKERS]

    def type_arguments(self, node: Node) -> list[Node]:
        arguments = self.children(node.child_by_field_name("type_arguments"))
        return [argument for argument in arguments if argument.type not in NO_ARGUMENTS]

    def is_wrapper(self, node: Node) -> bool:
        names = self.segments(node) if node.type == "generic_type" else None
        is_known = bool(names and names[-1] in WRAPPERS and names[-1] not in self.type_names)
        return is_known and bool(self.type_arguments(node))

    def is_pointer(self, node: Node) -> bool:
        return self.is_wrapper(node) and self.segments(node)[-1] in POINTERS

    def pointee(self, bound: Node) -> Node | None:
        """The `T` of `Deref<Target = T>`."""
        if bound.type != "generic_type" or self.segments(bound)[-1:] not in DEREFS:
            return None
        binding = self.inner(bound.children[-1])
        return binding.children[-1] if binding and binding.type == "type_binding" else None

    def type_of_generic_type(self, node: Node) -> Type:
        if stand_in := self.stand_ins.get(node.id):
            return (("", self.path_to(stand_in), None),)
        return self.applied(node)

    def applied(self, node: Node) -> Type:
        arguments = [self.type_of(argument) for argument in self.type_arguments(node)]
        if self.is_pointer(node) and arguments[0]:
            return arguments[0] + placed(POINTER_MARK, self.build.library_type("Box"))
        if self.is_wrapper(node):
            return arguments[0]
        is_iterator = self.text(node.children[0]) in ITERATORS
        head = (
            self.build.library_type("Iterator") if is_iterator else self.type_of(node.children[0])
        )
        type_ = generic(head, arguments)
        for argument in self.children(node.children[-1]) if type_ else ():
            if argument.type == "type_binding":
                at = associated_place(self.text(argument.children[0]))
                type_ += placed(at, self.type_of(argument.children[-1]))
        return type_

    type_of_generic_type_with_turbofish = type_of_generic_type

    def type_of_reference_type(self, node: Node) -> Type:
        return self.type_of(node.children[-1])

    type_of_pointer_type = type_of_higher_ranked_trait_bound = type_of_reference_type

    def type_of_abstract_type(self, node: Node) -> Type:
        return self.type_of(self.pointee(node.children[-1]) or node.children[-1])

    type_of_dynamic_type = type_of_abstract_type

    def type_of_unit_type(self, node: Node) -> Type:
        return self.build.library_type("unit")

    def type_of_bracketed_type(self, node: Node) -> Type:
        return self.type_of(self.inner(node))

    def type_of_qualified_type(self, node: Node) -> Type:
        type_, trait = self.type_of(node.children[0]), self.type_of(node.children[-1])
        return type_ or trait

    def type_of_bounded_type(self, node: Node) -> Type:
        bounds = (child for child in self.children(node) if self.text(child) not in MARKERS)
        return sum(map(self.type_of, bounds), ())

    def type_of_array_type(self, node: Node) -> Type:
        return self.build.library_type("slice", self.type_of(node.child_by_field_name("element")))

    def type_of_tuple_type(self, node: Node) -> Type:
        items = [self.type_of(child) for child in self.children(node)]
        is_parenthesized = len(items) == 1 and node.children[-2].type != ","
        return items[0] if is_parenthesized else self.build.library_type("tuple", *items)

    def type_of_function_type(self, node: Node) -> Type:
        parameters = self.children(node.child_by_field_name("parameters"))
        types = [self.type_of(p.children[-1] if p.type == "parameter" else p) for p in parameters]
        return self.build.function_type(
            types, self.type_of(node.child_by_field_name("return_type"))
        )
