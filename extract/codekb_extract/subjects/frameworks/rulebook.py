"""Loads the rule files of one language. docs/adding-a-framework.md describes their fields."""

import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from codekb_extract.subjects.frameworks.tables import TOPICS
from codekb_extract.subjects.frameworks.terms import Term

FOLDER = Path(__file__).with_name("rules")
FORMS = ("call", "decorator", "base", "type")
LAST_WORD = re.compile(r"[\w$]*\Z")
CALLED_WORD = re.compile(r"([\w$]+)\(\)")
READ_WORD = re.compile(r"\(\)\.(\w+)\.")

Slots = Mapping[str, str | Sequence[str]]


@dataclass(eq=False)
class Rule:
    framework: str
    topic: str
    role: str
    match: str | Sequence[str]
    unless: str | Sequence[str] = ()
    form: str | Sequence[str] = "call"
    arguments: Slots = field(default_factory=dict)
    functions: Slots = field(default_factory=dict)
    imports: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    bodies: Sequence[str] = ()
    file_has: str = ""
    first: str | None = None
    marks: Sequence[str] = ()
    makes: bool = False
    receives: bool = False
    wraps: bool = False
    injects: bool = False
    calls_back: str | None = None

    def __post_init__(self) -> None:
        self.form = listed(self.form)
        if self.topic not in TOPICS or not set(self.form) <= set(FORMS):
            raise ValueError(f"{self.name}: expected a topic of {TOPICS} and forms of {FORMS}")
        self.globs = _expanded(listed(self.match))

    @property
    def name(self) -> str:
        return f"{self.framework}.{self.role}"

    @cached_property
    def patterns(self) -> tuple[str, str | None]:
        """`match` and `unless` as regular expressions."""
        return _pattern(self.match), _pattern(self.unless) or None

    @cached_property
    def columns(self) -> tuple[str | None, ...]:
        """What each of its sites repeats, so that SQL needs no table of rules."""
        return self.name, self.topic, self.role, *self.patterns, json.dumps(self.settings)

    @cached_property
    def slots(self) -> str:
        """The same for all the rules that pick the same arguments."""
        return repr((self.arguments, self.functions, self.imports, self.bodies))

    @cached_property
    def keywords(self) -> set[str]:
        named = (*self.arguments.values(), *self.functions.values())
        return {slot for slots in named for slot in listed(slots)}

    @cached_property
    def is_for_methods(self) -> bool:
        """Whether each match goes on from a value, so that no bare name can fit it."""
        return all("()" in glob for glob in self.globs)

    def fits(self, library: str) -> bool:
        pattern, exception = self.patterns
        if exception and re.fullmatch(exception, library):
            return False
        return bool(re.fullmatch(pattern, library))


class Rulebook:
    def __init__(self, family: str) -> None:
        self.implicit: list[str] = []
        """The namespaces whose names a file can use with no import of its own."""
        self.fixtures: list[str] = []
        """The parameters that a plugin of pytest fills, for want of an own fixture."""
        self.by_name: dict[str, dict[str, list[Rule]]] = {form: {} for form in FORMS}
        """For each form, the rules whose match can end in a name."""
        self.makers: set[str] = set()
        """The names whose result or instance some match goes on from."""
        self.fields: set[str] = set()
        """The names that some match reads from a call's result, and goes on from."""
        self.receiving: set[str] = set()
        """The names of the calls whose result is the receiver of their lambda."""
        self.packages: dict[str, set[str]] = defaultdict(set)
        """The topics of the rules for the names directly within a package."""
        self._topics: dict[str, set[str]] = defaultdict(set)
        for file in sorted((FOLDER / family).glob("*.toml")):
            content = tomllib.loads(file.read_text("utf-8"))
            framework = content.pop("framework", file.stem)
            self.implicit += content.pop("implicit", ())
            self.fixtures += content.pop("fixtures", ())
            for topic, rows in content.items():
                for row in rows:
                    self._add(Rule(framework, topic, **row))
        self._heads = tuple(self._topics)
        self._qualifiers = {h[: dot.start()] for h in self._heads for dot in re.finditer(r"\.", h)}
        self.topics_of = lru_cache(4096)(self._topics_of)

    def _add(self, rule: Rule) -> None:
        for name in map(last_word, {glob.rpartition(".")[2] for glob in rule.globs}):
            if not name:
                raise ValueError(f"{rule.name}: a match must end in a name")
            for form in rule.form:
                if rule not in (rules := self.by_name[form].setdefault(name, [])):
                    rules.append(rule)
            if rule.receives:
                self.receiving.add(name)
        self.fields.update(READ_WORD.findall(" ".join(rule.globs)))
        self.makers.update(CALLED_WORD.findall(" ".join(rule.globs)))
        for head in {glob.partition("(")[0].partition("*")[0] for glob in rule.globs}:
            self._topics[head].add(rule.topic)
            self.packages[head.rpartition(".")[0]].add(rule.topic)

    def may_lead_to_rule(self, library: str) -> bool:
        return library in self._qualifiers or bool(self.topics_of(library))

    def is_router(self, term: Term) -> bool:
        made = (library for library in term.libraries if library.endswith("()"))
        return any("routes" in self.topics_of(library) for library in made)

    def _topics_of(self, library: str) -> frozenset[str]:
        """The topics of the rules whose match starts as this name does, in whole words."""
        if not library.startswith(self._heads):
            return frozenset()
        return frozenset(
            topic
            for head in filter(library.startswith, self._heads)
            if head.endswith(".") or library[len(head) :][:1] in ("", ".", "(")
            for topic in self._topics[head]
        )


rulebook = cache(Rulebook)


def listed(value: str | Sequence[str]) -> Sequence[str]:
    return (value,) if isinstance(value, str) else value


def last_word(name: str) -> str:
    return LAST_WORD.findall(name)[0]  # type: ignore[no-any-return]


def _expanded(globs: Iterable[str]) -> set[str]:
    """Each way to read the choices in `{a,b}`."""
    pending, found = ["".join(glob.split()) for glob in globs], set()
    while pending:
        before, is_choice, after = pending.pop().partition("}")
        if is_choice:
            before, _, options = before.rpartition("{")
            pending += [before + option + after for option in options.split(",")]
        else:
            found.add(before)
    return found


def _pattern(globs: str | Sequence[str]) -> str:
    syntax = {"{": "(?:", ",": "|", "}": ")", "*": ".*", " ": "", "\n": ""}
    syntax |= {mark: "\\" + mark for mark in ".()$"}
    return "".join(syntax.get(letter, letter) for letter in "|".join(listed(globs)))
