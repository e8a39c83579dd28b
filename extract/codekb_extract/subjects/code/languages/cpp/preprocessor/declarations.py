"""Walks the declarations of a file, and takes out the macros that stand in and between them."""

from codekb_extract.subjects.code.languages.cpp.preprocessor import templates
from codekb_extract.subjects.code.languages.cpp.preprocessor.heads import Heads, Item, Kind
from codekb_extract.subjects.code.languages.cpp.preprocessor.statements import Statements
from codekb_extract.subjects.code.languages.cpp.preprocessor.tokens import (
    Tokens,
    is_macro,
    is_word,
)

QUALIFIERS = frozenset({"const", "volatile", "&", "&&", "override", "final", "try"})
SECTIONS = frozenset({"signals", "slots", "Q_SIGNALS", "Q_SLOTS"})
SUITES = frozenset({"TEST_SUITE"})
"""Macros whose block holds declarations."""
MADE_HEAD = b"a b()"
MAX_OLD_PARAMETER_TOKENS = 400


class Declarations:
    def __init__(self, tokens: Tokens, *, is_cpp: bool) -> None:
        self._tokens, self._words, self._is_cpp = tokens, tokens.words, is_cpp
        self._heads = Heads(tokens, is_cpp=is_cpp)
        self._statements = Statements(tokens, self._heads, self.declaration, is_cpp=is_cpp)

    def tidy(self, index: int, end: int, class_name: str = "") -> None:
        while index < end:
            index = max(self.declaration(index, end, class_name), index + 1)

    def _block(self, opening: int, class_name: str = "") -> int:
        closing = self._tokens.closers.get(opening, self._tokens.count)
        self.tidy(opening + 1, closing, class_name)
        return closing + 1

    def declaration(self, index: int, end: int, class_name: str = "") -> int:
        """Tidy one declaration, and give the token after it."""
        tokens, words, heads = self._tokens, self._words, self._heads
        items: list[Item] = []
        first = index
        while True:
            if words[index] == "friend" and self._is_cpp:
                stop = tokens.find(index, (";", "{"), end)
                if words[stop] == ";":  # It declares what is declared elsewhere too.
                    tokens.overwrite(first, stop + 1)
                    return stop + 1
            index = heads.scan(index, items, class_name)
            word = words[index]
            if word[0] == '"' and words[index - 1] == "extern":
                if words[index + 1] == "{":
                    heads.drop(items)
                    return self._block(index + 1)
                index += 1
            elif word not in heads.keywords or word == "operator":
                return self._declarator(index, end, items, class_name)
            elif word in ("class", "struct", "union", "enum"):
                heads.drop(items)
                items, index = [Item(Kind.TYPE, index, index)], self._tagged(index, end)
            elif word == "requires":
                index = templates.after_constraint(tokens, index)
            else:
                heads.drop(items)
                items = []
                if word == "template":
                    index = templates.after_header(tokens, index)
                elif word == "typedef":
                    index += 1
                elif word == "namespace":
                    return self._namespace(index, end)
                elif word in ("public", "protected", "private"):
                    colon = tokens.find(index, (":", ";"), end)
                    tokens.overwrite(index + 1, colon)
                    return colon + 1
                else:
                    return tokens.find(index, (";",), end) + 1

    def _namespace(self, index: int, end: int) -> int:
        tokens = self._tokens
        opening = tokens.find(index, ("{", ";"), end)
        if self._words[opening] != "{":
            return opening + 1
        if "inline" not in self._words[index:opening]:
            tokens.overwrite(tokens.after_name(index + 1), opening)
        return self._block(opening)

    def _tagged(self, index: int, end: int) -> int:
        """`struct Name`, with its body if it has one."""
        tokens, words, tag = self._tokens, self._words, self._words[index]
        first = index + 1 + (tag == "enum" and words[index + 1] in ("class", "struct"))
        names, index = [], first
        while is_word(words[index]) or words[index] in ("::", "["):
            start, index = index, max(tokens.after_name(index), tokens.after(index))
            is_call = words[index] == "(" and (is_macro(words[start]) or words[start] == "alignas")
            index = tokens.after(index) if is_call else index
            if is_call or words[start] == "[":
                names.append(Item(Kind.ANNOTATION, start, index))
            elif words[start] != "final":
                is_plain = index > start + 1 or not is_macro(words[start])
                names.append(Item(Kind.NAME if is_plain else Kind.MACRO, start, index))
        # As in `struct point MAKE(origin) {`, which is a function.
        is_made = tag != "enum" and len(names) > 1 and words[index - 1] == ")"
        is_bit_field = len(names) > 1 and words[index] == ":" and words[index + 2] in (";", ",")
        if (
            is_made
            or is_bit_field
            or not (words[index] in ("{", ":") or (tag, words[index]) == ("class", ";"))
        ):
            return tokens.after_name(first)
        named = [item for item in names if item.kind != Kind.ANNOTATION]
        name = max(reversed(named), key=lambda item: item.kind, default=None)
        self._heads.drop([item for item in names if item is not name])
        opening = tokens.find(index, ("{", ";"), end)
        if words[opening] != "{":
            return opening
        if tag == "enum":
            return self.enumerators(opening)
        return self._block(opening, self._last_name(name.start, name.end) if name else "{")

    def _last_name(self, start: int, end: int) -> str:
        """The `b` of `a<T>::b<U>`."""
        while (after := self._tokens.after_angles(start + 1)) < end:
            start = after + (self._words[after] == "::")
        return self._words[start]

    def enumerators(self, opening: int) -> int:
        tokens, words = self._tokens, self._words
        index, closing = opening + 1, tokens.after(opening) - 1
        while index < closing:
            after = tokens.after_call(index)
            if after > index + 1 or (is_word(words[after]) and tokens.starts_line(after)):
                after += words[after] == ","
                tokens.drop_invocation(index, after)
                index = after
                continue
            tokens.overwrite(after, tokens.find(after, ("=", ","), closing))
            index = tokens.find(after, (",",), closing) + 1
        return closing + 1

    def _declarator(self, index: int, end: int, items: list[Item], class_name: str) -> int:
        tokens, words, heads = self._tokens, self._words, self._heads
        word, last = words[index], items[-1] if items else None
        if word in ("operator", "~"):
            types = items[:-1] if words[index - 1] == "::" else items
            has_type = not is_word(words[index + 1]) or words[index + 1] in ("new", "delete")
            (heads.settle_type if has_type else heads.drop)(types)
            return self._function(
                tokens.find(index + 2 + (words[index + 1] == "("), ("(",), end), end
            )
        if word == "(" and last:
            return self._parenthesis(index, end, items, class_name)
        is_label = word == ":" and tokens.starts_line(index + 1) and len(items) == 1
        if word == ":" and last and (words[last.start] in SECTIONS or is_label):
            heads.drop(items[:-1])
            tokens.overwrite(last.start, index + 1)
            return index + 1
        is_alone = len(items) == 1 or all(Kind.POINTER < i.kind < Kind.MACRO for i in items)
        if index >= end or (word == ";" and is_alone and last and last.kind != Kind.TYPE):
            heads.drop(items)
            if items and index < end:
                tokens.overwrite(index, index + 1)
            return index + 1
        heads.settle_variable(items)
        if word == "{" and (not items or words[tokens.after(index)] not in (";", ",")):
            return self.body(index)
        return self._rest(index, end)

    def _parenthesis(self, opening: int, end: int, items: list[Item], class_name: str) -> int:
        """What follows a head: parameters, a nested name, or the arguments of a macro."""
        tokens, words, heads = self._tokens, self._words, self._heads
        *types, name = items
        after = tokens.after(opening)
        is_pointer = "*" in words[opening + 1 : opening + 3] or words[opening + 1] in ("&", "^")
        is_call = is_macro(words[opening - 1]) and tokens.touches(opening) and not is_pointer
        if is_call and types and words[after] == "(":  # `int PREFIX(name)(void)`
            tokens.made[tokens.starts[name.start]] = tokens.span(name.start, after)
            tokens.overwrite(opening, after)
            heads.settle_type(types)
            return self._function(after, end)
        is_nested = words[opening + 1] == "*" and is_word(words[opening + 2]) and not self._is_cpp
        is_nested |= words[after] in ("(", "[") and words[after + 1] != "["
        if is_nested or name.kind in (Kind.TYPE, Kind.POINTER):
            heads.settle_type(items)
            heads.nested_name(opening)
            return self._function(after, end) if words[after] == "(" else self._rest(after, end)
        if self._is_constructor(name, class_name):
            heads.drop(types)
        elif types and not self._is_invocation(items):
            heads.settle_type(types)
        else:
            heads.drop(types)
            return self._invocation(name.start, after, end)
        return self._function(opening, end)

    def _is_invocation(self, items: list[Item]) -> bool:
        """Whether a macro has only other macros before it, as in `BEGIN_TESTS TEST(a, b)`."""
        name = items[-1].start
        are_calls = all(item.kind in (Kind.MACRO_CALL, Kind.ANNOTATION) for item in items[:-1])
        return are_calls and is_macro(self._words[name])

    def _is_constructor(self, name: Item, class_name: str) -> bool:
        words, last = self._words, name.end - 1
        if last == name.start:
            return words[last] == class_name
        return words[last - 1] == "::" and words[last] == self._last_name(name.start, last - 1)

    def _invocation(self, start: int, after: int, end: int) -> int:
        """`NAME(...)` with no type before it."""
        tokens, words = self._tokens, self._words
        if words[after] == "{" and words[start] in SUITES:
            tokens.overwrite(start, after, b"namespace")
            return self._block(after)
        if words[after] == "{":
            first, last = tokens.span(start, after)
            tokens.made[first + MADE_HEAD.index(b"b")] = first, last
            tokens.overwrite(start, after, MADE_HEAD)
            return self.body(after)
        stop = tokens.find(after, (";",), end)
        tokens.drop_invocation(start, min(stop + 1, end))
        while words[start - 1] in ("static", "extern", "const", "inline", "typedef"):
            start -= 1
            tokens.overwrite(start, start + 1)
        return stop + 1

    def _function(self, opening: int, end: int) -> int:
        """From a function's parameters on."""
        tokens, words = self._tokens, self._words
        self._heads.parameters(opening)
        index = tokens.after(opening)
        if not self._is_cpp and (body := self._old_style_body(opening, index)):
            return self.body(body)
        while index < end:
            word = words[index]
            if word in QUALIFIERS:
                index += 1
            elif word in ("->", "requires"):
                stop = tokens.find(index, ("{", ";", "=", ":"), end)
                if word == "->":
                    self._trailing_type(index + 1)
                index = stop
            elif is_word(word) or word == words[index + 1] == "[":
                stop = tokens.after(index) if word == "[" else tokens.after_call(index)
                tokens.drop_annotation(index, stop)
                index = stop
            else:
                break
        if words[index] == ":":
            start = index
            while index < end and not (
                words[index] == "{" and words[index - 1] in (")", "}", "...")
            ):
                index = tokens.after(index)
            self._statements.tidy(start + 1, index)
        return self.body(index) if words[index] == "{" else self._rest(index, end)

    def _trailing_type(self, index: int) -> None:
        items: list[Item] = []
        self._heads.scan(index, items)
        self._heads.settle_type([i for i in items if self._words[i.start] not in QUALIFIERS])

    def _old_style_body(self, opening: int, after: int) -> int | None:
        """The body of `f(a, b) int a, b; {`."""
        words = self._words
        names = words[opening + 1 : after - 1]
        if not (names and is_word(words[after]) and set(names[1::2]) <= {","}):
            return None
        limit = min(after + MAX_OLD_PARAMETER_TOKENS, self._tokens.count)
        body = self._tokens.find(after, ("{",), limit)
        if words[body] != "{" or words[body - 1] != ";":
            return None
        self.tidy(after, body)
        index = opening - 2  # The grammar lacks such a function that returns a pointer.
        while words[index] == "*" or is_macro(words[index]):
            if words[index] == "*":
                self._tokens.overwrite(index, index + 1)
            index -= 1
        return body

    def body(self, opening: int) -> int:
        after = self._tokens.after(opening)
        self._tokens.bodies.append(self._tokens.span(opening, after))
        self._statements.tidy(opening, after)
        while self._words[after] == "catch":
            after = self._tokens.after(self._tokens.after_call(after))
        return after

    def _rest(self, index: int, end: int) -> int:
        """Up to the end of the declaration, past any initial value."""
        tokens, words = self._tokens, self._words
        while words[index] == "[":
            index = tokens.after(index)
            if is_word(words[index]):
                tokens.drop_annotation(index, tokens.after_call(index))
        stop = tokens.find(index, (";",), end)
        if stop > index:
            self._statements.tidy(index, stop)
        return stop + 1
