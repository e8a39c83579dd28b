"""FactoryBot's factories. Each is a function, which `create(:user)` and its kin call."""

from functools import partial

import inflection
from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.languages.ruby import yard
from codekb_extract.subjects.code.languages.ruby.syntax import arguments, word
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL

STRATEGIES = ("create", "build", "build_stubbed", "create_list", "build_list", "association")


class Factories:
    def __init__(self, reader: EvaluationPass) -> None:
        self._reader, self._root = reader, reader.scope.owner
        self._around: list[Declaration] = []

    def declare_factory(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        given, options = arguments(reader, node)
        name = word(reader, given[0]) if given and b"FactoryBot" in reader.data else None
        if not name:
            return
        while self._around and self._around[-1].end <= node.start_byte:
            self._around.pop()
        factory = reader.declare(f"factory {name}", "function", node, "function", self._root)
        factory.short_name, factory.signature, factory.spaces = name, f"factory :{name}", CALL
        outer = word(reader, options.get("parent")) or (
            self._around and self._around[-1].short_name
        )
        if outer and "class" not in options:
            factory.values.append(partial(self._made_by, outer, node))
        else:
            class_ = options.get("class")
            written = word(reader, class_) or (reader.text(class_) if class_ else name)
            factory.type = yard.documented(reader, inflection.camelize(written), node)
        self._around.append(factory)

    def made(self, strategy: str, call: Node) -> Value:
        """What a call gives if it names a factory."""
        reader, holder = self._reader, call.child_by_field_name("arguments")
        first = reader.inner(holder) if holder else None
        if first is None or first.type != "simple_symbol":
            return None
        made = self._made_by(reader.text(first)[1:], first)
        return reader.build.wrap("Array", "0", made) if strategy.endswith("_list") else made

    def _made_by(self, name: str, at: Node) -> Value:
        build = self._reader.build
        factory = build.sought(f"factory {name}", self._root.number, CALL)
        self._reader.mention(factory, name, at)
        return build.result(factory)
