"""What a `macro_rules!` macro yields.

Unfolded, it is read as a generic function that returns what any of its rules does. Each argument
has two type parameters: one for itself, and one for what it holds, as `try!` takes out.
"""

from functools import partial

from tree_sitter import Node, Parser

from codekb_extract.api.syntax import grammar
from codekb_extract.subjects.code.expressions import Type, Value, function_slot, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.fields import Fields
from codekb_extract.subjects.code.languages.rust.generics import parameter_type
from codekb_extract.subjects.code.languages.rust.library import placed
from codekb_extract.subjects.code.languages.rust.patterns import bind_variable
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


class Macros:
    def __init__(self, reader: Language, fields: Fields) -> None:
        self._reader, self._fields = reader, fields

    def define(self, node: Node, body: Node) -> None:
        """The tree has only the templates, so the name and the matchers are parsed anew."""
        reader, text = self._reader, self._reader.data[node.start_byte : node.end_byte]
        original = Parser(grammar(reader.grammar)).parse(text).root_node.children[0]
        name = text[slice(*original.children[1].byte_range)].decode(errors="replace")
        macro = reader.define("macro", name, node, {"body": [body]})
        statements = (c if c.type == "block" else reader.inner(c) for c in reader.children(body))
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
        reader, macro = self._reader, self._reader.scope
        while len(macro.parameters) <= position:
            self._add_argument(macro)
        value = partial(self._argument, macro, position)
        binding = bind_variable(reader, name.decode(errors="replace"), value, *template.byte_range)
        if kind in TYPE_FRAGMENTS:
            binding.type = partial(self._argument_type, macro, 2 * position)

    def _add_argument(self, macro: Scope) -> None:
        whole, held = (len(macro.type_parameters) + offset for offset in (0, 1))
        for number in (whole, held):
            self._reader.add_type_parameter(f"${number}", macro.node, function_slot(number))
        of = partial(self._argument_type, macro)
        self._reader.add_parameter("", lambda: of(whole) + placed(place(0), of(held)))

    def _argument_type(self, macro: Scope, number: int) -> Type:
        return parameter_type(self._reader, macro.type_parameters[number])

    def _argument(self, macro: Scope, position: int) -> Value:
        typed = self._reader.build.typed
        value = typed(self._argument_type(macro, 2 * position))
        self._fields.set_payload(value, typed(self._argument_type(macro, 2 * position + 1)))
        return value
