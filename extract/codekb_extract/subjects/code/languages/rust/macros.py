"""What a `macro_rules!` macro yields.

Unfolded, it is read as a generic function that returns what any of its rules does. Each argument
has two type parameters: one for itself, and one for what it holds, as `try!` takes out.
"""

from functools import partial

from tree_sitter import Node, Parser

from codekb_extract.api.syntax import grammar
from codekb_extract.subjects.code.expressions import Type, Value, function_slot, place
from codekb_extract.subjects.code.languages.rust.generics import RustGenerics
from codekb_extract.subjects.code.languages.rust.types import placed
from codekb_extract.subjects.code.languages.rust.unfolding import split
from codekb_extract.subjects.code.scopes import Scope

MAX_ARGUMENTS = 4
VALUE_FRAGMENTS = {b"expr", b"ident"}
TYPE_FRAGMENTS = {b"ty", b"path"}


def leading_fragment(tokens: list[Node]) -> tuple[bytes, bytes]:
    """The name and kind of the `$name:kind` that starts a matcher, after any label or bracket."""
    if tokens and tokens[0].type == "@":
        tokens = tokens[2:]
    if tokens and tokens[0].type == "token_tree_pattern":
        return leading_fragment(tokens[0].children[1:-1])
    name, _, kind = ((tokens and tokens[0].text) or b"").partition(b":")
    return name.strip(), kind.strip()


class RustMacros(RustGenerics):
    def define_macro(self, node: Node, body: Node) -> None:
        text = self.data[node.start_byte : node.end_byte]
        original = Parser(grammar(self.grammar)).parse(text).root_node.children[0]
        name = text[slice(*original.children[1].byte_range)].decode(errors="replace")
        macro = self.define("macro", name, node, {"body": [body]})
        statements = (c if c.type == "block" else self.inner(c) for c in self.children(body))
        templates = [block for block in statements if block and block.type == "block"]
        rules = [child for child in original.named_children if child.type == "macro_rule"]
        macro.values.extend(templates)
        for rule, template in zip(rules, templates, strict=False):
            pieces = list(split(rule.children[0].children[1:-1], {","}))
            for position, (tokens, _) in enumerate(pieces[:MAX_ARGUMENTS]):
                self._bind_fragment(*leading_fragment(tokens), position, template)

    def _bind_fragment(self, name: bytes, kind: bytes, position: int, template: Node) -> None:
        if kind not in VALUE_FRAGMENTS | TYPE_FRAGMENTS:
            return
        macro = self.scope
        while len(macro.parameters) <= position:
            self._add_argument(macro)
        value = partial(self._argument, macro, position)
        binding = self.variable(name.decode(errors="replace"), value, *template.byte_range)
        if kind in TYPE_FRAGMENTS:
            binding.type = partial(self._argument_type, macro, 2 * position)

    def _add_argument(self, macro: Scope) -> None:
        whole, held = (len(macro.type_parameters) + offset for offset in (0, 1))
        for number in (whole, held):
            self.add_type_parameter(f"${number}", macro.node, function_slot(number))
        of = partial(self._argument_type, macro)
        self.add_parameter("", lambda: of(whole) + placed(place(0), of(held)))

    def _argument_type(self, macro: Scope, number: int) -> Type:
        return self.parameter_type(macro.type_parameters[number])

    def _argument(self, macro: Scope, position: int) -> Value:
        value = self.build.typed(self._argument_type(macro, 2 * position))
        self.payloads[value] = self.build.typed(self._argument_type(macro, 2 * position + 1))
        return value
