"""TOML, JSON, YAML and XML as manifests use them. What cannot be read is a problem of the file."""

import html.entities
import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

import tomli

from codekb_extract.api import jsonc
from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.tables import Entry

T = TypeVar("T")
SHAPES = {dict: "a table", list: "a list", str: "text", bool: "true or false"}


class Section:
    """A table of settings. A value of the wrong shape is reported, and read as absent."""

    def __init__(self, values: dict[Any, Any], facts: Facts, place: str = "") -> None:
        self.values = {str(key): value for key, value in values.items()}
        self._facts = facts
        self._place = place

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)

    def holds(self, key: str, shape: type) -> bool:
        return isinstance(self.values.get(key), shape)

    def text(self, key: str) -> str | None:
        return (self._checked(key, self.values.get(key), str) or "").strip() or None

    def flag(self, key: str) -> bool | None:
        return self._checked(key, self.values.get(key), bool)

    def section(self, *keys: str) -> "Section":
        """The table at a path of keys, empty where there is none."""
        first, *rest = keys
        found = self._child(first, self.values.get(first))
        return found.section(*rest) if rest else found

    def items(self, key: str) -> list[Any]:
        """The list at `key`. A lone value counts as a list of one."""
        value = self.values.get(key)
        if isinstance(value, list | tuple):
            return list(value)
        return [] if value is None else [value]

    def texts(self, key: str) -> list[str]:
        return [text for item in self.items(key) if (text := self._checked(key, item, str))]

    def sections(self, key: str) -> list["Section"]:
        return [self._child(key, item) for item in self.items(key)]

    def _child(self, key: str, value: object) -> "Section":
        return Section(self._checked(key, value, dict) or {}, self._facts, f"{self._place}{key}.")

    def _checked(self, key: str, value: object, shape: type[T]) -> T | None:
        if isinstance(value, shape):
            return value
        if value in (None, "", [], {}):
            return None
        self._facts.problem(f"{self._place}{key} should be {SHAPES[shape]}, not {value!r:.60}")
        return None


def parse_toml(source: Source, facts: Facts) -> Section | None:
    try:
        return Section(tomli.loads(source.text), facts)
    except tomli.TOMLDecodeError as error:
        facts.problem(f"not valid TOML: {error.msg}", error.lineno)
        return None


def parse_json(source: Source, facts: Facts) -> Section | None:
    try:
        return as_section(jsonc.loads(source.text), facts)
    except json.JSONDecodeError as error:
        facts.problem(f"not valid JSON: {error.msg}", error.lineno)
        return None


def parse_yaml(source: Source, facts: Facts) -> Section | None:
    import yaml  # Few repositories have such a manifest.

    try:
        # The base loader keeps `1.10` as text, and builds no objects.
        return as_section(yaml.load(source.text, yaml.BaseLoader) or {}, facts)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        facts.problem(f"not valid YAML: {getattr(error, 'problem', error)}", mark and mark.line + 1)
        return None


def as_section(document: object, facts: Facts) -> Section | None:
    if isinstance(document, dict):
        return Section(document, facts)
    facts.problem(f"should hold a table of settings, not {document!r:.60}")
    return None


def parse_xml(source: Source, facts: Facts, root_tag: str) -> ElementTree.Element | None:
    """The root element, with namespaces dropped from all tags."""
    text = source.text.lstrip()
    blank_lines = source.text.count("\n", 0, len(source.text) - len(text))
    try:
        root = ElementTree.fromstring(re.sub(r"&(\w+);", _numeric_entity, text))
    except ElementTree.ParseError as error:
        facts.problem(f"not valid XML: {ErrorString(error.code)}", error.position[0] + blank_lines)
        return None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag.lower() != root_tag.lower():
        facts.problem(f"the root element should be <{root_tag}>, not <{root.tag}>")
        return None
    return root


def _numeric_entity(entity: re.Match[str]) -> str:
    """Maven knows HTML's entities, and authors' names use them."""
    code = html.entities.name2codepoint.get(entity[1])
    return f"&#{code};" if code else entity[0]


def add_entry(
    facts: Facts, kind: str, name: str | None, target: str | None, conditions: tuple[str, ...] = ()
) -> None:
    target = target and target.replace("\\", "/")
    facts.add(Entry(len(facts.rows[Entry]), kind, name, target, conditions))


def add_members(facts: Facts, globs: list[str]) -> None:
    """A workspace's members. A leading `!` takes some away."""
    for glob in globs:
        add_entry(facts, "non_member" if glob.startswith("!") else "member", None, glob.lstrip("!"))
