"""A file's comments and directives, and which of its `#if` branches can be read side by side."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from codekb_extract.api.source import Source
from codekb_extract.subjects.code.languages.cpp.preprocessor import conditions

COMMENT = r"//(?:[^\n\\]++|\\.?)*+|/\*.*?(?:\*/|\Z)"
LITERAL = r""""(?:[^"\\\n]++|\\.)*+"|'(?<!\d')(?:\\.[^'\n]{0,8}|[^'\\\n]{1,4})'"""
RAW_STRING = r'"(?<=R")(?P<mark>[^\s()\\"]{0,16})\(.*?\)(?P=mark)"'
DIRECTIVE = rf"""\#(?:[^\n\\/"']++|\\.?|{COMMENT}|{LITERAL}|[/"'])*+"""
NOT_CODE = re.compile(f"{COMMENT}|{RAW_STRING}|{LITERAL}|{DIRECTIVE}", re.DOTALL)
NOT_WORDS = re.compile(rf"{COMMENT}|{LITERAL}|\\\n", re.DOTALL)
KEYWORD = re.compile(r"#\s*(\w*)\s*")
OPENING, FOLLOWING = ("if", "ifdef", "ifndef"), ("elif", "elifdef", "elifndef", "else")
DEFINED_VALUE = re.compile(r"(\w+)(?:\s+(.*))?", re.DOTALL)


class Directive(NamedTuple):
    keyword: str
    start: int
    rest: int
    """Where the text after the keyword starts."""
    end: int
    is_default: bool
    """Whether the default build reads it."""


@dataclass(slots=True)
class Branch:
    start: int
    end: int
    is_default: bool
    """Whether its `#if` picks it in the default build."""
    is_dead: bool
    """Whether no build picks it, as with `#if 0`."""


@dataclass(slots=True)
class Outline:
    text: str
    """The file, with one character for each byte."""
    code: str
    """The same with blanks for all but the code that is read, and for what literals hold."""
    comments: list[tuple[int, int]]
    directives: list[Directive] = field(default_factory=list)
    branches: list[Branch] = field(default_factory=list)
    blanks: list[tuple[int, int]] = field(default_factory=list)
    """What the parser must not see."""
    lost: int | None = None
    """The start of the first branch that may hold a call and is not read."""


class Lexed(NamedTuple):
    text: str
    code: str
    comments: list[tuple[int, int]]
    directives: list[tuple[int, int]]


def lex(source: Source) -> Lexed:
    text = source.data.decode("latin-1")
    comments: list[tuple[int, int]] = []
    directives: list[tuple[int, int]] = []

    def blank(match: re.Match[str]) -> str:
        start, end = span = match.span()
        if text[start] in "\"'":
            return '"'.ljust(end - start - 1, "`") + '"'
        (comments if text[start] == "/" else directives).append(span)
        return " " * (end - start)

    return Lexed(text, NOT_CODE.sub(blank, text), comments, directives)


def words_of(text: str) -> str:
    """A directive's text with blanks for its comments, literals and line breaks."""
    return NOT_WORDS.sub(lambda match: " " * len(match[0]), text)


def c_outline(source: Source) -> Outline:
    return _outline(source, is_cpp=False)


def cpp_outline(source: Source) -> Outline:
    return _outline(source, is_cpp=True)


def _outline(source: Source, *, is_cpp: bool) -> Outline:
    text, code, comments, spans = source.shared(lex)
    found = Outline(text, code, comments, blanks=[*spans])
    defined = dict(conditions.PREDEFINED_IN_CPP if is_cpp else conditions.PREDEFINED_IN_C)
    groups: list[list[Branch]] = []
    left_out: list[Branch] = []
    for start, end in spans:
        head = KEYWORD.match(text, start, end)
        keyword, rest = (head[1], head.end()) if head else ("", end)
        if keyword in OPENING:
            groups.append([])
        elif groups and (keyword in FOLLOWING or keyword == "endif"):
            groups[-1][-1].end = start
        if keyword == "endif" and groups:
            _leave_out(found, _unreadable(found.code, groups.pop()), left_out)
        elif groups and (keyword in OPENING or keyword in FOLLOWING):
            condition = words_of(text[rest:end]).strip()
            is_first = not any(branch.is_default for branch in groups[-1])
            holds = is_first and _holds(keyword, condition, defined)
            is_dead = condition == "0" or (not is_cpp and not holds and _is_for_cpp(condition))
            groups[-1].append(Branch(end, len(text), holds, is_dead))
            found.branches.append(groups[-1][-1])
        elif not any(group[-1].is_dead for group in groups):
            is_default = all(group[-1].is_default for group in groups)
            found.directives.append(Directive(keyword, start, rest, end, is_default))
            if is_default and keyword in ("define", "undef"):
                _define(keyword, words_of(text[rest:end]), defined)
    found.blanks += [(branch.start, branch.end) for branch in left_out]
    return found


def _is_for_cpp(condition: str) -> bool:
    return condition.replace("defined", "").strip("() ") == "__cplusplus"


def _holds(keyword: str, condition: str, defined: dict[str, int]) -> bool:
    if keyword.endswith("def"):
        return (condition in defined) != keyword.endswith("ndef")
    return keyword == "else" or bool(conditions.value_of(condition, defined))


def _define(keyword: str, words: str, defined: dict[str, int]) -> None:
    if definition := DEFINED_VALUE.match(words):
        if keyword == "undef":
            defined.pop(definition[1], None)
        else:
            value = definition[2] or ""
            defined[definition[1]] = conditions.value_of(value, defined) if len(value) < 80 else 0


def _unreadable(code: str, group: list[Branch]) -> list[Branch]:
    """The branches that hold a piece of a statement, in whose place the default one is read."""
    texts = [code[branch.start : branch.end].rstrip() for branch in group]
    has_rivals = sum(map(bool, texts)) > 1
    return [
        branch
        for branch, text in zip(group, texts, strict=True)
        if text and (branch.is_dead or not (branch.is_default or _stands_alone(text, has_rivals)))
    ]


def _stands_alone(text: str, has_rivals: bool) -> bool:
    if text.count("{") != text.count("}") or text.count("(") != text.count(")"):
        return False
    return not has_rivals or text.endswith((";", "}", ",", ":")) or "}" in text


def _leave_out(found: Outline, branches: list[Branch], left_out: list[Branch]) -> None:
    """The `#if` around them is then judged without their brackets."""
    for branch in branches:
        code = found.code
        if not branch.is_dead and found.lost is None and "(" in code[branch.start : branch.end]:
            found.lost = branch.start
        found.code = code[: branch.start].ljust(branch.end) + code[branch.end :]
        left_out.append(branch)
