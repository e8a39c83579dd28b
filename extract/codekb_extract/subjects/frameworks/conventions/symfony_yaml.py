"""Symfony's routes in YAML, and the prefixes that it gives to those of other files."""

import re
from collections.abc import Iterator

import yaml

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.frameworks.conventions.writing import add_sign
from codekb_extract.subjects.frameworks.tables import ListedRoute, RouteImport

SIGNS = re.compile(rb"\b(_?controller|resource)['\"]?:")
INLINE_OPTIONS = re.compile(r"\{!?(\w+)(?::[\w.]+)?(?:<.*?>)?(?:\?[^}]*)?\}")
SHORTHANDS = {"routing.controllers": "src"}


def plain_url(url: str) -> str:
    """Without the requirements and defaults of its parameters, as in `{page<\\d+>?1}`."""
    return INLINE_OPTIONS.sub(r"{\1}", url)


def _fields(node: yaml.Node | None) -> dict[str, yaml.Node]:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return {key.value: value for key, value in pairs if isinstance(key, yaml.ScalarNode)}


def _texts(node: yaml.Node | None) -> list[str]:
    """A value, or those of a list or of a table."""
    items = node.value if isinstance(node, yaml.SequenceNode) else _fields(node).values() or [node]
    return [item.value for item in items if isinstance(item, yaml.ScalarNode)]


def _entries(document: yaml.Node | None) -> Iterator[tuple[str, yaml.Node]]:
    for name, entry in _fields(document).items():
        yield from _fields(entry).items() if name.startswith("when@") else [(name, entry)]


def read(source: Source, facts: Facts) -> None:
    if not SIGNS.search(source.data):
        return
    try:
        document = yaml.compose(source.text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        reason = f"not valid YAML, so no routes were read: {getattr(error, 'problem', error)}"
        facts.problem(reason, mark and mark.line + 1)
        return
    for name, entry in _entries(document):
        fields = _fields(entry)
        fields |= _fields(fields.get("defaults"))
        if "resource" in fields:
            _add_import(facts, fields)
        elif controllers := _texts(fields.get("controller") or fields.get("_controller")):
            class_, _, action = controllers[0].strip("\\").replace("\\", ".").partition("::")
            methods = re.findall(r"\w+", " ".join(_texts(fields.get("methods"))).upper())
            line = entry.start_mark.line + 1
            for url in map(plain_url, _texts(fields.get("path"))):
                route = (
                    "symfony.route",
                    methods or ["ANY"],
                    url,
                    [name],
                    class_,
                    action or "__invoke",
                )
                facts.add(ListedRoute(len(facts.rows[ListedRoute]), *route, False, line, line))
                add_sign(facts, "routes")


def _add_import(facts: Facts, fields: dict[str, yaml.Node]) -> None:
    resource = fields["resource"]
    for written in _texts(_fields(resource).get("path", resource))[:1]:
        # A pattern stands for the folder in which it starts.
        target = SHORTHANDS.get(written) or re.sub(r"[^/]*[*{].*", "", written)
        for prefix in _texts(fields.get("prefix")) or [""]:
            name = "".join(_texts(fields.get("name_prefix")))
            facts.add(RouteImport(target, plain_url(prefix), name, ""))
