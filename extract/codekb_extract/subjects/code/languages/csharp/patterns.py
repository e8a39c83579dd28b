"""The patterns of `is` and `switch`: the names that they bind, and the members that they use."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.library import item_name
from codekb_extract.subjects.code.languages.csharp.syntax import dotted, field
from codekb_extract.subjects.code.languages.csharp.variables import bind_designation, bind_local
from codekb_extract.subjects.code.scopes import LazyValue, Parts
from codekb_extract.subjects.code.tables import VALUE

COMBINED = {
    "and_pattern",
    "or_pattern",
    "negated_pattern",
    "parenthesized_pattern",
    "slice_pattern",
}


class Patterns:
    def __init__(self, reader: Language) -> None:
        self._reader = reader

    def declare_match(self, node: Node, parts: Parts, variant: str) -> None:
        self._match(node.children[-1], node.children[0])

    def declare_case(self, node: Node, parts: Parts, variant: str) -> None:
        """An arm of a switch expression, or a section of a switch statement."""
        switch = node.parent
        if switch and node.type == "switch_expression_arm":
            self._reader.open_scope(node)
            self._match(node.children[0], switch.child(0))
        elif switch and switch.parent:
            for child in node.named_children:
                self._match(child, field(switch.parent, "value"))

    def _match(self, pattern: Node, subject: LazyValue) -> None:
        reader, kind = self._reader, pattern.type
        if kind in COMBINED:
            for inner in reader.children(pattern):
                self._match(inner, subject)
        elif kind == "list_pattern":
            element = partial(reader.element_of, subject)
            for inner in reader.children(pattern):
                self._match(inner, subject if inner.type == "slice_pattern" else element)
        elif kind in ("declaration_pattern", "var_pattern"):
            type_ = field(pattern, "type")
            bind_designation(reader, pattern.children[-1], subject, type_, pattern.end_byte)
        elif kind == "recursive_pattern":
            self._match_recursive(pattern, subject)

    def _match_recursive(self, pattern: Node, subject: LazyValue) -> None:
        """`Type (first, second) { Member: inner } name`, of which each part may be missing."""
        reader = self._reader
        if type_ := field(pattern, "type"):
            subject = partial(reader.instance_of, type_)
        if name := field(pattern, "name"):
            bind_local(reader, name, subject)
        for clause in pattern.children:
            if not clause.type.endswith("_pattern_clause"):
                continue
            for position, item in enumerate(reader.children(clause)):
                names = [item_name(position)]
                if len(parts := reader.children(item)) > 1:
                    self._ignore(parts[0])
                    if clause.type == "property_pattern_clause":
                        names = dotted(reader, parts[0])[0]
                        reader.deferred.append(partial(self._mention, subject, names, item))
                if parts:
                    self._match(parts[-1], partial(self._member, subject, names))

    def _ignore(self, name: Node) -> None:
        self._reader.ignored.add(name.id)
        if name.children:
            self._ignore(name.children[0])

    def _member(self, subject: LazyValue, names: list[str]) -> Value:
        member = self._reader.value_of(subject)
        for name in names:
            member = self._reader.build.member(member, name, VALUE)
        return member

    def _mention(self, subject: LazyValue, names: list[str], at: Node) -> None:
        for count, name in enumerate(names, 1):
            self._reader.mention(self._member(subject, names[:count]), name, at)
