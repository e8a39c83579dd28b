"""Includes and macros. The text of a macro is read word by word, since it need not parse."""

import re

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.cpp.overloads import FOR_EITHER, ON_MUTABLE
from codekb_extract.subjects.code.languages.cpp.places import MACRO_DEFINITION, Places
from codekb_extract.subjects.code.languages.cpp.preprocessor import Parsed
from codekb_extract.subjects.code.languages.cpp.preprocessor.directives import Directive, words_of
from codekb_extract.subjects.code.languages.cpp.preprocessor.namespaces import (
    INNER_NAMESPACES,
    NAMESPACE_NAME,
)
from codekb_extract.subjects.code.languages.cpp.preprocessor.statements import NO_CALLS
from codekb_extract.subjects.code.languages.cpp.preprocessor.tokens import STATEMENT_WORDS, TAGS
from codekb_extract.subjects.code.languages.cpp.syntax import position
from codekb_extract.subjects.code.languages.cpp.types import WRITTEN, Types
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE, Call

INCLUDED = re.compile(r'"([^"\n]+)"|(<[^>\n]+>)')
HEAD = re.compile(r"([\w$]+)(?:\(([^)]*)\))?")
USE = re.compile(r"(->|\.|#+)?\s*((?:::\s*)?\b[A-Za-z_]\w*(?:\s*::\s*[A-Za-z_]\w*)*)\s*(\(|##)?")
NAME = re.compile(r"\w+")
OPENED_NAMESPACE = re.compile(r"(inline\s+)?namespace\s+(\w+)\s*\{?")
ONLY_NAMESPACES = re.compile(r"\s*(?:(?:inline\s+)?namespace\s+[\w\s(),]+\{\s*)+")


class Macros:
    def __init__(self, reader: Language, places: Places, types: Types, parsed: Parsed) -> None:
        self._reader, self._places, self._types, self._parsed = reader, places, types, parsed
        self._texts: list[tuple[int, str, frozenset[str]]] = []
        """The offset and the text of each macro's body, and its parameters."""

    def declare(self) -> None:
        reader, outline = self._reader, self._parsed.outline
        if outline.lost is not None:
            reason = "#if branches that cannot be parsed beside the others were not read"
            reader.facts.problem(reason, reader.source.line_of(outline.lost))
        for start in self._parsed.broken[:1]:
            reason = "syntax error; only the plain calls of this function were read"
            reader.facts.problem(reason, reader.source.line_of(start))
        for directive in outline.directives:
            if directive.keyword == "define":
                self._define(directive)
            elif directive.keyword in ("include", "import", "include_next") and (
                included := INCLUDED.match(outline.text, directive.rest)
            ):
                path = reader.build.module(
                    reader.text_between(*included.span(included.lastindex or 0))
                )
                reader.add_import(path, position(directive.start))

    def _define(self, directive: Directive) -> None:
        reader, places, text = self._reader, self._places, self._parsed.outline.text
        head = HEAD.match(text, directive.rest, directive.end)
        if head is None or not head[1].isascii():
            return
        name, body = head[1], words_of(text[head.end() : directive.end])
        if head[2] is None and self._is_guard(directive, name):
            return
        role = "value" if head[2] is None else "function"
        macro = reader.declare(name, role, reader.file.node, "macro", places.root)
        macro.start, macro.end = directive.start, directive.end
        shown = reader.text_between(macro.start, macro.end if role == "value" else head.end())
        macro.signature = one_line(shown.partition("\n")[0]).rstrip(" \\")
        macro.doc, macro.spaces, macro.is_conditional = places.doc(macro.start), VALUE | CALL, True
        macro.preference, macro.visibility = MACRO_DEFINITION, "public"
        # One that only some builds have, and that is spelled as a function, stands in for one.
        if not places.is_header and (directive.is_default or name.isupper()):
            macro.placement = macro.visibility = "private"
        if "namespace" in body and ONLY_NAMESPACES.fullmatch(body):
            self._alias_namespaces(body)
        elif NAMESPACE_NAME.fullmatch(name) and body.strip().isidentifier():
            self._alias_namespaces(f"namespace {body} namespace {name}")
        else:
            parameters = frozenset([*NAME.findall(head[2] or ""), "__VA_ARGS__", "__VA_OPT__"])
            self._texts.append(
                (head.end(), body, parameters | ({name} if role == "value" else set()))
            )

    def _is_guard(self, directive: Directive, name: str) -> bool:
        branch, text = self._places.branch(directive.start), self._parsed.outline.text
        if branch is None or text[branch.start : directive.start].strip():
            return False
        condition = text[text.rfind("#", 0, branch.start) : branch.start]
        is_empty = not words_of(text[directive.rest + len(name) : directive.end]).strip()
        return is_empty and name in condition and branch is self._parsed.outline.branches[0]

    def _alias_namespaces(self, body: str) -> None:
        """Files that open a namespace by this macro are read as if they did not.

        So its name has to mean the outermost namespace.
        """
        root = self._places.root
        for _, name in OPENED_NAMESPACE.findall(body):
            if name not in INNER_NAMESPACES:
                self._places.alias_namespace(name, root, root, root.node)

    def read(self) -> None:
        tokens = self._parsed.tokens
        for start, end in dict.fromkeys([*tokens.annotations, *tokens.invocations]):
            self._read_words(start, tokens.code[start:end], frozenset())
        for offset, text, parameters in self._texts:
            self._read_words(offset, text, parameters)

    def _read_words(self, offset: int, text: str, parameters: frozenset[str]) -> None:
        """A name after another is declared there. Any other is used, or called if `(` follows."""
        own, last_end = set(parameters), -1
        for use in USE.finditer(text):
            before, spelled, after = use.groups()
            names, start = NAME.findall(spelled), use.start(2)
            is_declared = not before and last_end >= 0 and not text[last_end:start].strip()
            is_head = not after and spelled not in STATEMENT_WORDS and spelled not in TAGS
            last_end = use.end(2) if is_head else -1
            if is_declared and after != "(":
                own.add(spelled)
            if after == "##" or spelled in NO_CALLS or (before and before[0] == "#"):
                continue
            if before:
                if after and names[-1] not in parameters:
                    self._call(None, names[-1], offset + start)
            elif names[0] not in own and not (is_declared and after):
                self._use(names, offset + start, spelled.startswith("::"), is_call=bool(after))

    def _use(self, names: list[str], offset: int, is_rooted: bool, *, is_call: bool) -> None:
        reader, at = self._reader, position(offset)
        if not isinstance(reader.find(names[0], offset, VALUE | TYPE), Declaration):
            return
        spaces = CALL | ON_MUTABLE | FOR_EITHER if is_call else WRITTEN | VALUE
        path = self._types.path(names, at, spaces, is_rooted=is_rooted)
        value = None if path is None else reader.build.named(names[-1], path, spaces)
        if is_call:
            self._call(value, names[-1], offset)
        else:
            reader.mention(value, names[-1], at)

    def _call(self, callee: int | None, name: str, offset: int) -> None:
        """The number of its arguments is not known, since one may expand to several."""
        reader = self._reader
        reader.add_call(callee, name, position(offset))
        number, _, _, *rest = reader.facts.rows[Call].pop()
        reader.facts.rows[Call].append((number, callee, None, *rest))
