"""Makes symbols of the blocks of Pest, RSpec and Minitest, each named by its title."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.frameworks.testing.parts import Parts

MAX_TITLE = 300


class Block(NamedTuple):
    call: Node
    word: str
    kind: str
    """test, suite or hook."""
    title: Node | None


def declare_blocks(reader: Language, parts: Parts, blocks: Iterable[Block]) -> None:
    around: list[Declaration] = []
    for call, word, kind, title in sorted(blocks, key=lambda block: block.call.start_byte):
        while around and around[-1].end <= call.start_byte:
            around.pop()
        parent = around[-1] if around else reader.enclosing_type(call) or reader.file
        written = one_line(reader.text(title))[:MAX_TITLE] if title else ""
        name = re.sub(r"""^["':]|["']$|\\(?=["'])""", "", written) or word
        block = reader.declare(name, "block", call, kind, parent)
        block.placement, block.is_test, block.signature = "none", True, f"{word}({written})"
        around.append(block)
        if kind == "test":
            parts.add("test", parent, block, name)
        elif kind == "hook":
            parts.add("hook", parent, block, rule="describe.hook")
        else:  # A suite's own statements prepare for its tests too.
            parts.add("hook", block, block, rule="describe.body")
