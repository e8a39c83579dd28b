"""Which function a call means. A macro or a variant only looks like a call."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import FUNCTION, RESULT, Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.catalog import Catalog
from codekb_extract.subjects.code.languages.rust.fields import created
from codekb_extract.subjects.code.languages.rust.forms import BY_FORM, Forms
from codekb_extract.subjects.code.languages.rust.library import (
    METHOD,
    POINTER_METHODS,
    PRELUDE_VARIANTS,
    SMART_POINTERS,
    prelude_variant,
)
from codekb_extract.subjects.code.languages.rust.namesakes import implied_name
from codekb_extract.subjects.code.languages.rust.paths import local_bindings, path_value
from codekb_extract.subjects.code.languages.rust.syntax import (
    SCOPED,
    arguments_of,
    callee_of,
    field,
    is_macro,
    is_variant,
    name_of,
    qualifier,
    segments,
    trait_of,
    type_arguments,
    without_turbofish,
)
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, MACRO, STATIC

CONVERSIONS = {"into": "from", "try_into": "try_from", "parse": "from_str"}
TAKES_NO_SELF = re.compile(r"(?:try_)?from(?:_|$)|new(?:_|$)|deserialize$")
"""By convention. A call through a trait does not show whether its first argument is `self`."""


class Calls:
    def __init__(self, reader: Language, catalog: Catalog, forms: Forms) -> None:
        self._reader, self._build, self._catalog, self._forms = reader, reader.build, catalog, forms

    def read_site(self, call: Node) -> Site | None:
        reader, callee = self._reader, callee_of(call)
        types = [*map(reader.type_of, type_arguments(reader, call.children[0]))]
        arguments = [(None, partial(self._passed, node)) for node in arguments_of(reader, call)]
        if is_macro(reader, callee):
            return reader.add_call(self._macro(callee), None, callee, arguments)
        if callee.type != "field_expression":
            names = segments(reader, callee)
            if prelude_variant(names):
                return None
            if is_variant(names):
                created(reader, callee)
                return None
        at = callee.children[-1] if callee.type in (*SCOPED, "field_expression") else callee
        name = name_of(reader, at) if at.type in ("identifier", "field_identifier") else None
        value = None
        if name and callee.type == "field_expression":
            value = self._method(callee.children[0], name, call)
            if name in CONVERSIONS and not arguments:
                self._convert(call, callee.children[0], at, types)
        elif name and callee.type in SCOPED:
            if (value := self._through_trait(callee, name, call)) is not None:
                passes_self = not TAKES_NO_SELF.match(name)
                return reader.add_call(value, name, at, arguments[passes_self:], types)
            value = self._associated_function(callee, name, call)
        if value is None:
            value = reader.value_of(callee, CALL)
        if at == callee and name != "Self" and (value is None or self._build.names[value] != name):
            name = None  # It is a variable.
        return reader.add_call(value, name, at, arguments, types, is_indirect=name is None)

    def _convert(self, call: Node, receiver: Node, at: Node, types: list[Type]) -> None:
        """`value.into()` runs the `from` of the type that is wanted, and so do its kin."""
        reader = self._reader
        name = CONVERSIONS[reader.text(at)]
        if types:
            wanted = self._build.typed(types[0])
        elif name == "from":
            wanted = reader.expected(call)
        elif (outer := call.parent) and outer.type == "try_expression":
            wanted = reader.expected(outer)
        else:
            wanted = self._build.part(reader.expected(call), "0")
        if wanted is not None:
            form = self._forms.of(receiver) or "" if name in BY_FORM else ""
            function = self._build.member(wanted, implied_name(name + form), CALL)
            reader.add_call(function, name, at, [(None, receiver)], is_implied=True)

    def _macro(self, name: Node) -> Value:
        """A macro is expanded and not called, so the symbol around it only refers to it."""
        names = segments(self._reader, name)
        macro = path_value(self._reader, names, name, MACRO) if names else None
        if macro is not None:
            self._reader.mention(macro, names[-1], name)
        return macro

    def read_opaque_macro(self, node: Node, parts: Parts, variant: str) -> None:
        self._macro(parts["name"][0])

    # Several impls for one type may have a function of one name.

    def _method(self, receiver: Node, name: str, call: Node) -> Value:
        """`receiver.name()`."""
        reader = self._reader
        if name in BY_FORM and (form := self._forms.of(receiver)):
            return self._build.member(reader.value_of(receiver), name + form, CALL)
        block = reader.enclosing_type(call) if name == "fmt" or receiver.type == "self" else None
        if block and name == "fmt":
            # Nearly every type has two of these, and an impl brings its own trait into scope.
            if method := self._of_trait(reader.value_of(receiver), trait_of(block), name, receiver):
                return method
        elif block and (own := self._own_namesake(block, name, call)):
            return self._build.named(name, reader.path_to(own))
        return self._build.member(reader.value_of(receiver), name, self._spaces(name, receiver))

    def _own_namesake(self, block: Declaration, name: str, call: Node) -> Declaration | None:
        """Of the functions that several traits give a type, `self.name()` means the block's own."""
        namesakes = self._catalog.trait_functions.get((block.name, name), [])
        own = next((function for function in namesakes if function.parent is block), None)
        # A function that calls its own name hands over to the type's, and does not recurse.
        if own and len(namesakes) > 1 and not own.start <= call.start_byte < own.end:
            return own
        return None

    def _spaces(self, method: str, receiver: Node) -> int:
        """Where a method is sought. With STATIC, a pointer's content does not lend it."""
        is_pointers_own = method in POINTER_METHODS and not self._forms.is_content(receiver)
        return METHOD | STATIC if is_pointers_own else METHOD

    def _through_trait(self, callee: Node, name: str, call: Node) -> Value:
        """`Trait::name(value)` and `<Type as Trait>::name()` mean the function of that type."""
        reader = self._reader
        trait = qualifier(reader, callee)
        if trait and (inner := reader.inner(trait)) and inner.type == "qualified_type":
            return self._of_trait(reader.instance_of(inner), inner.children[-1], name)
        if not self._catalog.is_trait(segments(reader, trait)):
            return None
        reader.type_of(trait)
        arguments = arguments_of(reader, call)
        if arguments and not TAKES_NO_SELF.match(name):
            return self._of_trait(reader.value_of(arguments[0]), trait, name, arguments[0])
        return self._of_trait(reader.expected(call), trait, name)

    def _of_trait(
        self, owner: Value, trait: Node | None, name: str, receiver: Node | None = None
    ) -> Value:
        """A function by its second name, such as `Debug::fmt`."""
        names = segments(self._reader, trait)
        spaces = self._spaces(name, receiver) if receiver else CALL | METHOD
        return self._build.member(owner, f"{names[-1]}::{name}", spaces) if names else None

    def _associated_function(self, callee: Node, name: str, call: Node) -> Value:
        """`Type::name()`, where the call tells more than the path does."""
        reader = self._reader
        is_own = reader.data.startswith(b"Self::", callee.start_byte)
        if is_own and (function := self._of_pointer(name, call)):
            return self._build.named(name, reader.path_to(function))
        type_ = qualifier(reader, callee) if name in BY_FORM else None
        form = type_ and self._forms.of(next(iter(arguments_of(reader, call)), None))
        return self._build.member(reader.instance_of(type_), name + form, CALL) if form else None

    def _of_pointer(self, name: str, call: Node) -> Declaration | None:
        """In an impl for a smart pointer, `Self` is the pointer and not what it stands for."""
        block = self._reader.enclosing_type(call)
        written = field(block.node, "type") if block else None
        if block is None or written is None or not self._catalog.is_wrapper(written):
            return None
        namesakes = self._catalog.trait_functions.get((block.name, name), [])
        return next((f for f in namesakes if f.parent is block and not f.is_overloadable), None)

    # Arguments

    def _passed(self, argument: Node) -> Value:
        """A function that is passed by name has the type of a closure."""
        reader = self._reader
        value, names = reader.value_of(argument), segments(reader, without_turbofish(argument))
        if not names:
            return value
        if (result := self._standard_result(names, argument)) is not None:
            return self._build.wrap(FUNCTION, RESULT, result)
        if value is None or names[-1] != self._build.names[value] or names[-1][:1].isupper():
            return value
        bindings = local_bindings(reader, names[0], argument) if len(names) == 1 else []
        if any(not binding.declaration for binding in bindings):
            return value
        return self._build.wrap(FUNCTION, RESULT, self._build.result(value))

    def _standard_result(self, names: list[str], function: Node) -> Value:
        """What a generic function such as `Box::new` makes of the value that it will be given."""
        variant, owner = prelude_variant(names), "".join(names[-2:-1])
        is_same = names[-1] == "clone" or (owner in SMART_POINTERS and names[-1] == "new")
        is_method = owner in ("Option", "Result") and names[-1].islower()
        if not (variant or is_method or (owner[:1].isupper() and is_same)):
            return None
        given = self._build.parameter(self._reader.expected(function), 0)
        if variant:
            return self._build.wrap(*PRELUDE_VARIANTS[variant], given)
        return given if is_same or names[-1] == "as_ref" else self._build.invoke(given, names[-1])
