"""Makes the code within macros parse, by rewriting their punctuation in place.

The grammar leaves a macro's arguments and templates as bare tokens. No byte moves here, so the
tree of the rewritten text describes the original, and a `!` there still marks a macro.

    assert!(ok(x))                      assert (ok(x))
    cfg_unix! { fn a() {} }                         fn a() {} ;
    macro_rules! one { () => (f()) }    fn m()           {       {f()} }
"""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node, Parser, Tree

DEFINITION = b"macro_rules!"
MAX_NESTING = 12
MAX_JOINED_PIECES = 4
"""How many pieces one argument may span, as `|a, b| a` spans two."""

MACRO = re.compile(rb"macro_rules!|(?<=\w)!(?=\s*[(\[{])")
ANY_CODE = re.compile(rb'\s*(?:"[^"\\]*"\s*)?[^\s"]')
BRACKET = re.compile(rb"[(){}]")
CONTINUES = re.compile(rb"\s*[;,.?)\]}]")
LAZY_STATIC = re.compile(rb"\bstatic\s+(ref)\b")
FLAGS = re.compile(rb"\bstruct\s+\w+\s*(:\s*\w+\s*\{[^{}]*\})")
SIGIL = re.compile(rb"(?:[\w.]+\s*=\s*)?([%?])|(@\w+)")
# The arguments of these are text or tokens, and never run where they stand.
QUOTING = {b"stringify", b"cfg", b"quote", b"quote_spanned", b"parse_quote", b"parse_quote_spanned"}
ITEM_WORDS = {"const", "enum", "fn", "impl", "mod", "static", "struct", "trait", "type", "use"}
SEPARATORS = {",", ";", ":", "=>"}
STATEMENT_HOLDERS = {"source_file", "declaration_list", "block", "expression_statement"}


def unfold(tree: Tree, data: bytes, parser: Parser) -> Tree:
    """The tree of `data` with its macros opened, or `tree` where that would break the syntax."""
    text = Unfolding(data, parser)
    text.open_macros(tree.root_node, 0, 0, len(data))
    if text.data == data:
        return tree
    unfolded = parser.parse(bytes(text.data))
    return tree if unfolded.root_node.has_error and not tree.root_node.has_error else unfolded


def is_thread_local(data: bytes, position: int) -> bool:
    """Whether a position of the original text lies within `thread_local!`."""
    start = data.rfind(b"thread_local!", 0, position)
    depth = 0
    for bracket in BRACKET.finditer(data, start, position) if start >= 0 else ():
        depth += 1 if bracket[0] in b"({" else -1
        if depth == 0:
            break
    return depth > 0


def is_expression(node: Node) -> bool:
    """Whether a macro stands where a call could."""
    parent = node.parent
    if parent is None or parent.type.endswith(("pattern", "_type", "type_arguments", "_list")):
        return False
    fields = ("type", "return_type", "pattern", "trait")
    return all(parent.child_by_field_name(field) != node for field in fields)


def is_braced(token: Node) -> bool:
    return token.type == "token_tree" and token.children[0].type == "{"


class Unfolding:
    """A `shift` is what turns the offsets of a node, parsed by itself, into those of the file."""

    def __init__(self, data: bytes, parser: Parser) -> None:
        self.data = bytearray(data)
        self.parser = parser
        self.depth = 0

    def blank(self, start: int, end: int, text: bytes = b"") -> None:
        self.data[start:end] = text.ljust(end - start)

    def erase(self, node: Node, shift: int, text: bytes = b"") -> None:
        self.blank(node.start_byte + shift, node.end_byte + shift, text)

    def parses(self, before: bytes, start: int, end: int, after: bytes) -> bool:
        """Whether a stretch is sound between two texts. If so, the macros within it are opened."""
        root = self.parser.parse(before + self.data[start:end] + b"\n" + after).root_node
        if root.has_error:
            return False
        self.open_macros(root, start - len(before), start, end)
        return True

    def open_macros(self, root: Node, shift: int, start: int, end: int) -> None:
        if self.depth > MAX_NESTING:
            return
        self.depth += 1
        for match in MACRO.finditer(bytes(self.data[start:end])):
            position = start + match.start() - shift
            token = root.descendant_for_byte_range(position, position + 1)
            if token and (node := token.parent) and not node.has_error:
                if node.type == "macro_invocation":
                    self.open_invocation(node, shift)
                elif node.type == "macro_definition":
                    self.open_definition(node, shift)
        self.depth -= 1

    def open_definition(self, node: Node, shift: int) -> None:
        """Turn it into a function that has one block for each rule."""
        opener = next(child for child in node.children if child.type in ("{", "(", "["))
        closer = next(child for child in node.children if child.type in ("}", ")", "]"))
        self.blank(node.start_byte + shift, opener.end_byte + shift, b"fn m(){")
        self.erase(closer, shift, b"}")
        for rule in node.named_children:
            if template := rule.child_by_field_name("right"):
                start, end = template.start_byte + shift, template.end_byte + shift
                self.blank(rule.start_byte + shift, start + 1, b"")
                self.data[start], self.data[end - 1] = b"{}"
                self.drop_repetitions(template, shift)
                if not self.parses(b"fn f()", start, end, b""):
                    self.blank(start + 1, end - 1)

    def drop_repetitions(self, tokens: Node, shift: int) -> None:
        """Leave `a` of each `$(a),*`."""
        for child in tokens.named_children:
            if child.type == "token_repetition":
                closer = next(token for token in reversed(child.children) if token.type == ")")
                self.blank(child.start_byte + shift, child.children[1].end_byte + shift)
                self.blank(closer.start_byte + shift, child.end_byte + shift)
            self.drop_repetitions(child, shift)

    def open_invocation(self, node: Node, shift: int) -> None:
        tokens = node.children[-1]
        begin, start, end = (
            node.start_byte + shift,
            tokens.start_byte + shift,
            node.end_byte + shift,
        )
        name = bytes(self.data[begin:start]).rstrip(b"! \n").rpartition(b":")[2]
        if name in QUOTING or self.open_statements(node, shift) or not is_expression(node):
            return
        if self.data[start] == ord("{") and not CONTINUES.match(self.data, end):
            # No semicolon follows, so it can only become a block.
            self.blank(begin, start)
            self.open_pieces(tokens, shift, b";")
            return
        self.data[self.data.rindex(b"!", begin, start)] = ord(" ")
        self.open_arguments(tokens, shift, has_guard=name.endswith(b"matches"))

    def open_statements(self, node: Node, shift: int) -> bool:
        """Strip a macro that only wraps items or statements."""
        tokens = node.children[-1]
        words = {token.type for token in tokens.children}
        holder = node.parent.type if node.parent else ""
        is_block = "let" in words or holder not in STATEMENT_HOLDERS
        is_choice = [token.type for token in tokens.children[1:3]] == ["if", "#"]
        if not (is_choice or "let" in words or words & ITEM_WORDS):
            return False
        start, end = node.start_byte + shift, node.end_byte + shift
        original = self.data[start:end]
        self.blank(start, tokens.start_byte + shift + 1, b"{" if is_block else b"")
        self.data[end - 1] = ord("}" if is_block else ";")
        for match in LAZY_STATIC.finditer(original):
            self.blank(start + match.start(1), start + match.end(1))
        for match in FLAGS.finditer(original):
            self.blank(start + match.start(1), start + match.end(1), b";")
        for token in tokens.children if is_choice else ():
            self.drop_choice(token, shift)
        before = b"mod m{" if holder == "declaration_list" else b"fn f(){"
        if self.parses(before, start, end, b"}"):
            return True
        if self.simplify_type(tokens.children[1:-1], shift) and self.parses(
            before, start, end, b"}"
        ):
            return True
        self.data[start:end] = original
        return False

    def simplify_type(self, tokens: list[Node], shift: int) -> bool:
        """Of a struct or an enum in a syntax of the macro's own, keep the fields or variants."""
        keyword = next((token for token in tokens if token.type in ("struct", "enum")), None)
        body = next((token for token in tokens if is_braced(token)), None)
        if keyword is None or body is None or body.start_byte < keyword.start_byte:
            return False
        self.blank(body.end_byte + shift, tokens[-1].end_byte + shift)
        simplify = self.simplify_variant if keyword.type == "enum" else self.simplify_field
        for piece, _ in split(body.children[1:-1], {","}):
            simplify(piece, shift)
        return True

    def simplify_variant(self, tokens: list[Node], shift: int) -> None:
        """Leave `A` of `A => 1`."""
        name = next((token for token in tokens if token.type == "identifier"), None)
        if name:
            self.blank(tokens[0].start_byte + shift, name.start_byte + shift)
            self.blank(name.end_byte + shift, tokens[-1].end_byte + shift)

    def simplify_field(self, tokens: list[Node], shift: int) -> None:
        """Leave `a: T` of `key => a: T = 1`."""
        types = [token.type for token in tokens]
        if ":" not in types:
            return
        colon = types.index(":")
        if "=>" in types[:colon]:
            self.blank(tokens[0].start_byte + shift, tokens[types.index("=>")].end_byte + shift)
        if rest := next((token for token in tokens[colon:] if token.type in ("=", "=>")), None):
            self.blank(rest.start_byte + shift, tokens[-1].end_byte + shift)

    def drop_choice(self, token: Node, shift: int) -> None:
        """Leave `#[cfg(x)] a b` of `if #[cfg(x)] { a } else { b }`."""
        if token.type == "token_tree":
            if token.children[0].type == "{":
                self.erase(token.children[0], shift)
                self.erase(token.children[-1], shift)
        elif token.type in ("if", "identifier"):
            self.erase(token, shift)

    def open_arguments(self, tokens: Node, shift: int, *, has_guard: bool = False) -> None:
        start, end = tokens.start_byte + shift, tokens.end_byte + shift
        self.data[start], self.data[end - 1] = b"()"
        if ANY_CODE.match(self.data, start + 1, end - 1) and not self.parses(
            b"f", start, end, b";"
        ):
            self.open_pieces(tokens, shift, b",", has_guard=has_guard)

    def open_pieces(
        self, tokens: Node, shift: int, mark: bytes, *, has_guard: bool = False
    ) -> None:
        """Keep those stretches between separators that are expressions, with `mark` after each."""
        pieces = list(
            split(tokens.children[1:-1], SEPARATORS | {"if"} if has_guard else SEPARATORS)
        )
        index = 0
        while index < len(pieces):
            first = pieces[index][0]
            if first:
                self.drop_sigil(first[0].start_byte + shift, first[-1].end_byte + shift)
                length = self.expression_length(pieces[index : index + MAX_JOINED_PIECES], shift)
                if not length:
                    self.salvage(first, shift)
                index += max(length - 1, 0)
            if separator := pieces[index][1]:
                self.erase(separator, shift, mark if first else b"")
            index += 1

    def drop_sigil(self, start: int, end: int) -> None:
        """Such as the `%` of a logged field, or the `@label` of a macro's inner rule."""
        if match := SIGIL.match(self.data, start, end):
            self.blank(*match.span(match.lastindex or 0))

    def expression_length(self, pieces: Sequence["Piece"], shift: int) -> int:
        """How many of the first pieces make one expression, or 0."""
        start = pieces[0][0][0].start_byte + shift
        for length, (tokens, _) in enumerate(pieces, 1):
            if tokens and self.parses(b"x=", start, tokens[-1].end_byte + shift, b";"):
                return length
        return 0

    def salvage(self, tokens: list[Node], shift: int) -> None:
        """Of what is no expression keep a leading group, which may hold some, or else a 0."""
        start, end = tokens[0].start_byte + shift, tokens[-1].end_byte + shift
        group = next((token for token in tokens if token.type == "token_tree"), None)
        if group and not self.data[start : group.start_byte + shift].strip():
            self.blank(group.end_byte + shift, end)
            self.open_arguments(group, shift)
        else:
            self.blank(start, end, b"0")


Piece = tuple[list[Node], Node | None]
"""Some tokens, and the separator after them."""


def split(tokens: list[Node], separators: set[str]) -> Iterator[Piece]:
    piece: list[Node] = []
    for token in tokens:
        if token.type in separators:
            yield piece, token
            piece = []
        elif not token.is_extra:
            piece.append(token)
    yield piece, None
