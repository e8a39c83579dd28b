"""Frameworks: where code uses a library's name that a rule asks for, and with which values."""

from typing import TYPE_CHECKING

from codekb_extract.api.facts import Facts
from codekb_extract.api.reader import Reader
from codekb_extract.api.source import Source
from codekb_extract.subjects.frameworks import tables

if TYPE_CHECKING:
    from codekb_extract.subjects.code.language import Language

TEMPLATES = (
    *("*.html", "*.htm", "*.djhtml", "*.j2", "*.jinja", "*.jinja2", "*.twig"),
    *("*templates/*.txt", "*templates/*.xml", "*templates/*.md"),
)
RAILS_VIEWS = ("*.erb", "*.haml", "*.slim", "*.jbuilder")
SYMFONY_ROUTES = ("config/*rout*.yaml", "config/*rout*.yml")
READERS = (
    Reader("next_manifest", ("package.json",), f"{__name__}:read_next_manifest"),
    Reader("template", TEMPLATES, f"{__name__}.templates:read"),
    Reader("blade", ("*.blade.php",), f"{__name__}.templates:read_blade"),
    Reader("rails_view", RAILS_VIEWS, f"{__name__}.templates:read_rails_view"),
    Reader("symfony_routes", SYMFONY_ROUTES, f"{__name__}.conventions.symfony_yaml:read"),
)


def declare_code(reader: "Language") -> None:
    from codekb_extract.subjects.frameworks.testing import declare_tests

    declare_tests(reader)


def read_code(reader: "Language") -> None:
    from codekb_extract.subjects.frameworks.reading import read_uses

    read_uses(reader)


def read_next_manifest(source: Source, facts: Facts) -> None:
    """A Next.js route is a file at a certain path, and need not import anything."""
    if b'"next":' in source.data:
        facts.add(tables.NextManifest(True))
