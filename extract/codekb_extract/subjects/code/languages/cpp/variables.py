"""Variables, fields and the other declarations that have declarators."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.cpp.functions import Functions
from codekb_extract.subjects.code.languages.cpp.linkage import TARGET
from codekb_extract.subjects.code.languages.cpp.overloads import ON_CONSTANT, ON_EITHER, ON_MUTABLE
from codekb_extract.subjects.code.languages.cpp.places import PROTOTYPE, Places
from codekb_extract.subjects.code.languages.cpp.records import KINDS, Records
from codekb_extract.subjects.code.languages.cpp.syntax import (
    Declarator,
    qualified,
    unwrap,
    with_templates,
)
from codekb_extract.subjects.code.languages.cpp.tables import Linkage
from codekb_extract.subjects.code.languages.cpp.types import Types
from codekb_extract.subjects.code.scopes import Binding, LazyValue, Parts
from codekb_extract.subjects.code.tables import CALL, VALUE

MODIFIERS = re.compile(r"\b(?:static|extern|const|constexpr|mutable|thread_local)\b")
CLASSES = ("type_identifier", "qualified_identifier", "template_type")
ARGUMENT_LISTS = ("argument_list", "initializer_list")
PAIR = ("first", "second")


class Variables:
    def __init__(
        self, reader: Language, places: Places, types: Types, records: Records, functions: Functions
    ) -> None:
        self._reader, self._places, self._types = reader, places, types
        self._records, self._functions = records, functions
        self.sides: dict[Binding, int] = {}
        """Whether each `auto` variable is `const`, where that is not as its value is."""

    def declare_declarators(self, node: Node, parts: Parts, variant: str) -> None:
        reader, base = self._reader, node.child_by_field_name("type")
        declarators = node.children_by_field_name("declarator")
        if base and not declarators and base.type in KINDS:
            self._records.announce(base)
        for written in declarators:
            declarator = unwrap(written)
            may_be_function = declarator.function or not base
            if may_be_function and self._functions.add_prototype(node, written):
                continue
            if not (declarator.name and base):
                continue
            self._construct(written, base, declarator)
            value = declarator.value or node.child_by_field_name("value")
            if reader.scope.holds_members:
                is_alone = len(declarators) == 1 and not base.child_by_field_name("body")
                declarator.value = value or node.child_by_field_name("default_value")
                self._define(with_templates(node) if is_alone else written, node, declarator)
            elif not reader.data.startswith(b"extern", node.start_byte):
                self._bind(node, declarator, value, declarator.name.end_byte)

    def _construct(self, written: Node, base: Node, declarator: Declarator) -> None:
        """`Lock lock(mutex)` calls the class."""
        reader, given = self._reader, declarator.value
        if not (
            reader.overloads and given and given.type in ARGUMENT_LISTS and base.type in CLASSES
        ):
            return
        is_assigned = given.prev_sibling is not None and given.prev_sibling.type == "="
        if not (is_assigned or declarator.pointers or declarator.reference):
            parts = {"callee": [base], "arguments": [given], "call.new": [written]}
            reader.calls[written.id] = parts, "new"
            reader.deferred.append(partial(reader.site, written))

    def _define(self, whole: Node, node: Node, declarator: Declarator) -> None:
        reader, places, owner = self._reader, self._places, self._reader.scope.owner
        names = [*map(reader.text, qualified(declarator.name).names)] if declarator.name else []
        if not (names and declarator.name):
            return
        reader.ignore_within(declarator.name)
        head = reader.text_between(
            node.start_byte, min(declarator.name.start_byte, node.start_byte + 200)
        )
        modifiers = MODIFIERS.findall(head.partition("<")[0].partition("{")[0])
        is_member = owner.role == "type"
        is_fixed = "constexpr" in modifiers or ("const" in modifiers and not declarator.pointers)
        kind = "field" if is_member else "variable"
        kind = "constant" if is_fixed and (not is_member or "static" in modifiers) else kind
        places.enter_classes(names[:-1], whole)
        variable = places.define(kind, names[-1], whole)
        variable.modifiers, variable.label = modifiers, ".".join(names)
        variable.type = self._types.declared(node, declarator)
        variable.values.append(declarator.value)
        if (base := node.child_by_field_name("type")) and not base.child_by_field_name("body"):
            variable.return_type = one_line(reader.text(base)) + "*" * declarator.pointers
        variable.visibility = self._records.visibility(variable)
        if names[1:]:
            variable.placement = "none"
        elif not is_member:
            is_internal = places.is_internal(node, modifiers)
            if "extern" in modifiers and declarator.value is None:
                variable.kind, variable.preference = None, PROTOTYPE
            variable.placement = "shared" if places.is_header else "private"
            variable.visibility = "private" if is_internal else "public"
            if not is_internal:
                doc = None if variable.kind else variable.doc
                reader.facts.add(Linkage(variable.number, not variable.kind, False, None, 0, doc))
        reader.publish(variable)
        if whole.type == "template_declaration":
            reader.open_scope(whole)
            places.add_template_parameters(whole)

    def _bind(self, holder: Node, declarator: Declarator, value: LazyValue, start: int) -> None:
        reader, name, base = self._reader, declarator.name, holder.child_by_field_name("type")
        if name is None or base is None:
            return
        if name.type == "structured_binding_declarator":
            pieces = reader.children(name)
            for number, piece in enumerate(pieces):
                item = partial(self._item, value, PAIR[number]) if len(pieces) == 2 else None
                reader.bind(reader.text(piece), start, item)
            return
        type_ = self._types.declared(holder, declarator)
        # The arguments of `Map::iterator` are those of the container that gives it.
        is_iterator = base.type == "qualified_identifier" and reader.text(base).endswith("iterator")
        if is_iterator and isinstance(value, Node) and value.type not in ARGUMENT_LISTS:
            type_ = None
        branch = self._places.branch(start)
        end = min(branch.end, reader.scope.end) if branch else None
        binding = reader.bind(reader.text(name), start, value, type_, end=end)
        if base.type == "placeholder_type_specifier" and not declarator.pointers:
            if self._types.is_constant(holder, base):
                self.sides[binding] = ON_CONSTANT
            elif not declarator.reference:
                self.sides[binding] = ON_MUTABLE

    def _item(self, pair: LazyValue, name: str) -> Value:
        return self._reader.build.member(self._reader.value_of(pair), name, VALUE)

    def declare_condition(self, node: Node, parts: Parts, variant: str) -> None:
        """Few conditions declare a variable, and the others need no scope."""
        clause = node.child_by_field_name("condition")
        first = self._reader.inner(clause) if clause else None
        if first and first.type in ("declaration", "init_statement"):
            self._reader.open_scope(node)

    def declare_range(self, node: Node, parts: Parts, variant: str) -> None:
        self._reader.open_scope(node)
        if items := node.child_by_field_name("right"):
            declarator = unwrap(node.child_by_field_name("declarator"))
            self._bind(node, declarator, partial(self._element, items), items.end_byte)

    def _element(self, items: Node) -> Value:
        build = self._reader.build
        begin = build.member(self._reader.value_of(items), "begin", CALL | ON_EITHER)
        return build.member(build.result(begin), TARGET, VALUE | ON_EITHER)
