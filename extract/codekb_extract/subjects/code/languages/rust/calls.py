"""Which function a Rust call means. A macro or a variant only looks like a call."""

import re
from collections import defaultdict
from functools import partial

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import FUNCTION, RESULT, Value
from codekb_extract.subjects.code.languages.rust.paths import SCOPED
from codekb_extract.subjects.code.languages.rust.types import POINTER_METHODS
from codekb_extract.subjects.code.languages.rust.values import (
    METHOD,
    PRELUDE_VARIANTS,
    RustValues,
    is_variant,
    prelude_variant,
)
from codekb_extract.subjects.code.scopes import Binding, Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, MACRO, STATIC

TAKES_NO_SELF = re.compile(r"(?:try_)?from(?:_|$)|new(?:_|$)|deserialize$")
"""By convention. A call through a trait does not show whether its first argument is `self`."""
BY_FORM = {"from", "into_iter", "try_from"}
"""Often implemented for both `T` and `&T`, so each also has a name that ends in its form."""
SMART_POINTERS = {"Arc", "Box", "Rc"}
DEREFERENCES = (".as_mut", ".as_ref", ".deref", ".deref_mut")
BORROWED, OWNED = " borrowed", " owned"
CALL_FORMS = {
    **dict.fromkeys(("as_bytes", "as_path", "as_slice", "as_str", "trim"), BORROWED),
    **dict.fromkeys(("collect", "concat", "format", "into_owned", "new", "repeat", "vec"), OWNED),
    **dict.fromkeys(("to_lowercase", "to_owned", "to_string", "to_uppercase", "to_vec"), OWNED),
    "with_capacity": OWNED,
}
FORMS = {
    **dict.fromkeys(("reference_expression", "string_literal", "raw_string_literal"), BORROWED),
    **dict.fromkeys(("array_expression", "struct_expression", "tuple_expression"), OWNED),
}


def without_turbofish(callee: Node) -> Node:
    return callee.children[0] if callee.type == "generic_function" else callee


class RustCalls(RustValues):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.sites: dict[int, Site | None] = {}
        """By node id. None for what is no call, such as a pattern in a macro's arguments."""
        self.trait_functions: dict[tuple[str, str], list[Declaration]] = defaultdict(list)
        """The functions of trait impls, by their type's name and their own."""
        self.lets: dict[tuple[str, int], Node] = {}
        """Each `let` of one plain name, by that name and where it starts to be seen."""

    def is_macro(self, callee: Node) -> bool:
        return self.data.startswith(b"!", callee.end_byte)

    def arguments(self, call: Node) -> list[Node]:
        return [node for node in self.children(call.children[-1]) if node.type != "attribute_item"]

    def site(self, node: Node) -> Site | None:
        if node.id not in self.sites:
            self.sites[node.id] = None
            self.sites[node.id] = self._site(node)
        return self.sites[node.id]

    def _site(self, call: Node) -> Site | None:
        callee = without_turbofish(call.children[0])
        types = [self.type_of(argument) for argument in self.type_arguments(call.children[0])]
        arguments = [(None, partial(self._passed, node)) for node in self.arguments(call)]
        if self.is_macro(callee):
            return self.add_call(self.macro(callee), None, callee, arguments)
        names = self.segments(callee)
        if prelude_variant(names):
            return None
        if is_variant(names):
            self.created(callee)
            return None
        at = callee.children[-1] if callee.type in (*SCOPED, "field_expression") else callee
        name = self.name_of(at) if at.type in ("identifier", "field_identifier") else None
        if name and (value := self._through_trait(callee, name, call)) is not None:
            passes_self = not TAKES_NO_SELF.match(name)
            return self.add_call(value, name, at, arguments[passes_self:], types)
        value = self._among_namesakes(callee, name, call) if name else None
        if value is None and name and callee.type == "field_expression":
            receiver = callee.children[0]
            value = self.build.member(self.value_of(receiver), name, self._spaces(name, receiver))
        if value is None:
            value = self.value_of(callee, CALL)
        if at == callee and name != "Self" and (value is None or self.build.names[value] != name):
            name = None  # It is a variable.
        return self.add_call(value, name, at, arguments, types)

    def _passed(self, argument: Node) -> Value:
        """A function that is passed by name has the type of a closure."""
        value, names = self.value_of(argument), self.segments(without_turbofish(argument))
        if names and (result := self._standard_result(names, argument)) is not None:
            return self.build.wrap(FUNCTION, RESULT, result)
        if value is None or names[-1:] != [self.build.names[value]] or names[-1][:1].isupper():
            return value
        if len(names) == 1 and any(not b.declaration for b in self.locals(names[0], argument)):
            return value
        return self.build.wrap(FUNCTION, RESULT, self.build.result(value))

    def _standard_result(self, names: list[str], function: Node) -> Value:
        """What a generic function such as `Box::new` makes of the value that it will be given."""
        variant, owner = prelude_variant(names), "".join(names[-2:-1])
        is_same = names[-1] == "clone" or (owner in SMART_POINTERS and names[-1] == "new")
        is_method = owner in ("Option", "Result") and names[-1].islower()
        if not (variant or is_method or (owner[:1].isupper() and is_same)):
            return None
        given = self.build.parameter(self.expected(function), 0)
        if variant:
            return self.build.wrap(*PRELUDE_VARIANTS[variant], given)
        return given if is_same or names[-1] == "as_ref" else self.build.invoke(given, names[-1])

    def _through_trait(self, callee: Node, name: str, call: Node) -> Value:
        """`Trait::name(value)` and `<Type as Trait>::name()` mean the function of that type."""
        trait = self.qualifier(callee)
        if trait and (inner := self.inner(trait)) and inner.type == "qualified_type":
            owner, trait = self.build.typed(self.type_of(inner)), inner.children[-1]
        elif self.is_trait(self.segments(trait)):
            self.type_of(trait)
            arguments = self.arguments(call)
            if arguments and not TAKES_NO_SELF.match(name):
                return self._of_trait(self.value_of(arguments[0]), trait, name, arguments[0])
            owner = self.expected(call)
        else:
            return None
        return self._of_trait(owner, trait, name)

    def _of_trait(
        self, owner: Value, trait: Node | None, name: str, receiver: Node | None = None
    ) -> Value:
        names = self.segments(trait)
        spaces = self._spaces(name, receiver) if receiver else CALL | METHOD
        return self.build.member(owner, f"{names[-1]}::{name}", spaces) if names else None

    def _spaces(self, method: str, receiver: Node) -> int:
        """Where a method is sought. With STATIC, a pointer's content does not lend it."""
        is_pointers_own = method in POINTER_METHODS and not self._is_content(receiver)
        return METHOD | STATIC if is_pointers_own else METHOD

    def _is_content(self, node: Node) -> bool:
        """Whether an expression takes off any pointer. One `*` may take off only a reference."""
        while node.type in ("parenthesized_expression", "reference_expression"):
            node = self.children(node)[-1]
        if node.type == "call_expression":
            return self.text(node.children[0]).endswith(DEREFERENCES)
        if node.type != "unary_expression" or node.children[0].type != "*":
            return False
        operand = node.children[-1]
        is_owned = operand.type in ("field_expression", "unary_expression")
        return is_owned or self.form_of(operand) == OWNED

    def _among_namesakes(self, callee: Node, name: str, call: Node) -> Value:
        """The member that is meant where several impls for one type have its name."""
        if callee.type != "field_expression":
            if self.data.startswith(b"Self::", callee.start_byte) and (
                own := self._of_pointer(name, call)
            ):
                return self.build.step("name", None, name, self.path_to(own))
            qualifier = self.qualifier(callee) if name in BY_FORM else None
            form = qualifier and self.form_of(next(iter(self.arguments(call)), None))
            owner = self.build.typed(self.type_of(qualifier))
            return self.build.member(owner, name + form, CALL) if form else None
        receiver = callee.children[0]
        if name in BY_FORM and (form := self.form_of(receiver)):
            return self.build.member(self.value_of(receiver), name + form, CALL)
        block = self.enclosing_type(call) if name == "fmt" or receiver.type == "self" else None
        if block is None:
            return None
        if name == "fmt":
            # Nearly every type has two of these, and an impl brings its own trait into scope.
            trait = block.node.child_by_field_name("trait")
            return self._of_trait(self.value_of(receiver), trait, name, receiver)
        namesakes = self.trait_functions.get((block.name, name), [])
        own = next((function for function in namesakes if function.parent is block), None)
        # A function that calls its own name hands over to the type's, and does not recurse.
        if own and len(namesakes) > 1 and not own.start <= call.start_byte < own.end:
            return self.build.step("name", None, name, self.path_to(own))
        return None

    def _of_pointer(self, name: str, call: Node) -> Declaration | None:
        """In an impl for a smart pointer, `Self` is the pointer and not what it stands for."""
        block = self.enclosing_type(call)
        written = block.node.child_by_field_name("type") if block else None
        if block is None or written is None or not self.is_wrapper(written):
            return None
        namesakes = self.trait_functions.get((block.name, name), [])
        return next((f for f in namesakes if f.parent is block and not f.is_overloadable), None)

    def form_of(self, node: Node | None) -> str | None:
        """Whether an expression is a reference, where its own text or its declaration tells."""
        if node and node.type == "identifier":
            bindings = self.locals(self.name_of(node), node)
            if len(bindings) != 1:
                return None
            type_, value = self.declaration_of(bindings[0])
            return self.form_of_type(type_) if type_ else self.form_of(value)
        if node and node.type == "call_expression":
            callee = without_turbofish(node.children[0])
            name = callee.children[-1] if callee.children else callee
            return CALL_FORMS.get(self.text(name))
        return FORMS.get(node.type) if node else None

    def declaration_of(self, binding: Binding) -> tuple[object, Node | None]:
        """The type and the value that a variable is declared with."""
        if let := self.lets.get((binding.name, binding.start)):
            return let.child_by_field_name("type"), let.child_by_field_name("value")
        return binding.type, None

    def form_of_type(self, type_: object) -> str | None:
        if not isinstance(type_, Node) or self.type_parameter(self.text(type_), type_):
            return None
        if type_.type in ("abstract_type", "metavariable") or self.text(type_).startswith("Self"):
            return None
        # What is named like a borrow, as `as_str` is, may give an `Option` of one.
        if self.segments(type_) == ["Option"]:
            return None
        return BORROWED if type_.type == "reference_type" else OWNED

    def macro(self, name: Node) -> Value:
        """A macro is expanded and not called, so the symbol around it only refers to it."""
        names = self.segments(name)
        macro = self.path_value(names, name, MACRO) if names else None
        if macro is not None:
            self.mention(macro, names[-1], name)
        return macro

    def read_opaque_macro(self, node: Node, parts: Parts, variant: str) -> None:
        self.macro(parts["name"][0])
