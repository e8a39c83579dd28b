"""The names and members that code mentions without calling them."""

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import READ, EvaluationPass
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import Mention


class MentionPass(EvaluationPass):
    def read_reference(self, node: Node, parts: Parts, variant: str) -> None:
        if variant == "type":
            self.type_of(node)
        elif node.id not in self.ignored:
            value = self.value_of(node)
            # A variable stands for some other expression, which was noted where it was written.
            if value is not None and (name := self.build.names[value]) and name == self.text(node):
                self.mention(value, name, node)

    def read_member(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self.ignored:
            name = parts["name"][0]
            self.mention(self.value_of(node), self.text(name), name)

    def mention_member(self, node: Node, value: Value, name: str, at: Node) -> None:
        """Note a member access. One that writes or deletes also finds a property's accessor."""
        for spaces in self.accesses.get(node.id, (READ,)):
            used = value if spaces == READ else self.build.also_in(value, spaces)
            self.mention(used, name, at)

    def write_mentions(self) -> None:
        line_of = self.source.line_of
        self.facts.rows[Mention] += [
            (value, symbol if symbol >= 0 else None, line_of(position), name)
            for (value, symbol, name), position in self._mentions.items()
        ]
