"""Parses TypeScript, getting round the valid syntax that its grammar does not know."""

import re

from tree_sitter import Node, Parser, Tree

from codekb_extract.api.source import Source
from codekb_extract.api.syntax import grammar, syntax_tree

# In each pattern, group 1 is replaced by as many bytes, so that every offset stays true.
# Each starts with plain text where it can, which is sought far faster.
REPAIRS = (
    # A generic call signature that follows a member with no semicolon.
    (re.compile(rb"\n(?<![,<(]\n)[ \t]*([ \t])<(?:\n|\w+(?: extends |[,=]| =|>\())"), b";"),
    (re.compile(rb"export (type) \*"), b" "),
    # The variance of a type parameter.
    (re.compile(rb"(?:[<,]|\*/|//.*\n)\s*((?:in out|in|out)) [A-Z]\w*(?= extends | ?[,=>])"), b" "),
    (re.compile(rb"abstract (override) "), b" "),
    (re.compile(rb"static (accessor) \w"), b" "),
    (re.compile(rb"export (?<![^\n]export ).* from [\"'].*[\"'] ((?:with|assert) \{.*\})"), b" "),
    (re.compile(rb"import (?<![^\n]import ).*[\"'] (assert \{.*\})"), b" "),
    # An imported type with arguments or brackets. Its module is lost.
    (re.compile(rb"(import\([\"'][^\"'\n]*[\"']\)\.)[\w.]+[<\[]"), b"_"),
)
# The grammar reads `using` as an assignment at best. To its names it is a `const`.
USING_ALONE = re.compile(rb"using(?= +[\w$]+(?: *[=:]| +of ))")
USING = re.compile(rb"\b(?:await +)?" + USING_ALONE.pattern)


def parse(source: Source, grammar_name: str) -> Tree:
    """Each repair is kept only if it leaves fewer errors."""
    data = source.data
    if USING_ALONE.search(data):
        data = USING.sub(lambda match: b"const".ljust(len(match[0])), data)
    is_same = data == source.data
    tree = (
        syntax_tree(source, grammar_name) if is_same else Parser(grammar(grammar_name)).parse(data)
    )
    for pattern, filler in REPAIRS:
        if not tree.root_node.has_error:
            break
        repaired = bytearray(data)
        for match in pattern.finditer(data):
            repaired[match.start(1) : match.end(1)] = filler * len(match[1])
        if repaired != data:
            attempt = Parser(grammar(grammar_name)).parse(bytes(repaired))
            if _damage(attempt.root_node) < _damage(tree.root_node):
                tree, data = attempt, bytes(repaired)
    return tree


def _damage(root: Node) -> int:
    """How many bytes lie in errors. A missing token counts as one."""
    damage, pending = 0, [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            damage += max(1, node.end_byte - node.start_byte)
        else:
            pending += [child for child in node.children if child.has_error]
    return damage
