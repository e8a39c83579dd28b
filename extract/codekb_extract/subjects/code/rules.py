"""What the `@value.NAME` and `@type.NAME` captures of a language's `rules.scm` stand for.

Each is the method NAME of a class below. docs/language-reference.md has an example of each.
"""

from collections.abc import Callable

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.expressions import Type, Value, generic, place
from codekb_extract.subjects.code.queries import Rule, Rules
from codekb_extract.subjects.code.scopes import LazyValue
from codekb_extract.subjects.code.tables import VALUE


def operands(reader: EvaluationPass, rule: Rule) -> list[Node]:
    """The nodes captured as `@of`, or else the node's named children, up to the rule's `limit`."""
    captured = rule.parts.get("of")
    nodes = [n for n in captured if not n.is_extra] if captured else reader.children(rule.node)
    if not rule.settings:
        return nodes
    if limit := rule.settings.get("limit"):
        nodes = nodes[: int(limit)]
    skipped = rule.settings.get("except")
    return [node for node in nodes if node.type != skipped] if skipped else nodes


def operand(reader: EvaluationPass, rule: Rule) -> Node | None:
    return nodes[0] if (nodes := operands(reader, rule)) else None


def setting(rule: Rule, key: str) -> str:
    if (value := rule.settings.get(key)) is None:
        raise ValueError(f'the rule "{rule.name}" for {rule.node.type} needs (#set! {key} "...")')
    return value


def names_of(rules: type) -> frozenset[str]:
    return frozenset(name for name in vars(rules) if name[0] != "_" and name != "apply")


class ValueRules:
    def __init__(
        self, reader: EvaluationPass, rules: Rules, element_of: Callable[[LazyValue], Value]
    ) -> None:
        self._reader, self._build, self._rules = reader, reader.build, rules
        self._element_of = element_of

    def apply(self, otherwise: Callable[[Node, int], Value], node: Node, spaces: int) -> Value:
        rule = self._rules.match("value", node)
        value: Value = getattr(self, rule.name)(rule, spaces) if rule else otherwise(node, spaces)
        return value

    def _operand(self, rule: Rule) -> Value:
        return self._reader.value_of(operand(self._reader, rule))

    def same(self, rule: Rule, spaces: int) -> Value:
        """The operand, looked up as the whole is: where the whole is called, as a function."""
        return self._reader.value_of(operand(self._reader, rule), spaces)

    def either(self, rule: Rule, spaces: int) -> Value:
        return self._reader.any_of(operands(self._reader, rule))

    def instance(self, rule: Rule, spaces: int) -> Value:
        return self._reader.instance_of(operand(self._reader, rule))

    def literal(self, rule: Rule, spaces: int) -> Value:
        return self._build.literal(setting(rule, "type"))

    def container(self, rule: Rule, spaces: int) -> Value:
        at = rule.settings.get("place") or place(0)
        return self._build.wrap(setting(rule, "type"), at, self.either(rule, spaces))

    def tuple(self, rule: Rule, spaces: int) -> Value:
        name, items = setting(rule, "type"), operands(self._reader, rule)
        values = enumerate(map(self._reader.value_of, items))
        wrapped = [self._build.wrap(name, place(position), value) for position, value in values]
        return self._build.union(wrapped or [self._build.literal(name)])

    def element(self, rule: Rule, spaces: int) -> Value:
        return self._element_of(operand(self._reader, rule))

    def part(self, rule: Rule, spaces: int) -> Value:
        return self._build.part(self._operand(rule), setting(rule, "place"))

    def field(self, rule: Rule, spaces: int) -> Value:
        return self._build.member(self._operand(rule), setting(rule, "name"), VALUE)

    def invoke(self, rule: Rule, spaces: int) -> Value:
        return self._build.invoke(self._operand(rule), *setting(rule, "methods").split())

    def self(self, rule: Rule, spaces: int) -> Value:
        return self._reader.self_value(self._reader.enclosing_type(rule.node))

    def super(self, rule: Rule, spaces: int) -> Value:
        return self._reader.self_value(self._reader.enclosing_type(rule.node), "super")

    def unknown(self, rule: Rule, spaces: int) -> Value:
        return None


class TypeRules:
    def __init__(self, reader: EvaluationPass, rules: Rules) -> None:
        self._reader, self._rules = reader, rules

    def apply(self, otherwise: Callable[[Node], Type], node: Node) -> Type:
        rule = self._rules.match("type", node)
        type_: Type = getattr(self, rule.name)(rule) if rule else otherwise(node)
        return type_

    def same(self, rule: Rule) -> Type:
        return self._reader.type_of(operand(self._reader, rule))

    def either(self, rule: Rule) -> Type:
        return sum(map(self._reader.type_of, operands(self._reader, rule)), ())

    def named(self, rule: Rule) -> Type:
        names = [*map(self._reader.text, operands(self._reader, rule) or [rule.node])]
        return self._reader.named_type(names, rule.node)

    def generic(self, rule: Rule) -> Type:
        lists = rule.parts.get("arguments", ())
        arguments = (argument for holder in lists for argument in self._reader.children(holder))
        return generic(self.same(rule), map(self._reader.type_of, arguments))

    def library(self, rule: Rule) -> Type:
        name = setting(rule, "type")
        if "{}" in name:
            name = name.replace("{}", self._reader.text(rule.node))
        arguments = map(self._reader.type_of, operands(self._reader, rule))
        return self._reader.build.library_type(name, *arguments)

    def self(self, rule: Rule) -> Type:
        return self._reader.self_type(self._reader.enclosing_type(rule.node))

    def unknown(self, rule: Rule) -> Type:
        return ()
