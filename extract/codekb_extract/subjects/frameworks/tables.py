"""The facts from which SQL finds the uses of frameworks. Numbers are local to one file."""

from collections.abc import Sequence
from typing import NamedTuple

from codekb_extract.api.facts import table


@table("framework_terms")
class Term(NamedTuple):
    """A piece of code whose value a rule may need. `terms.py` lists the kinds."""

    term: int
    kind: str
    text: str | None
    parts: Sequence[int]
    keys: Sequence[str]
    """An object's key for each of its parts."""
    libraries: Sequence[str]
    """For a name: what it is called in full, should it turn out to be a library's."""
    path: int | None
    expression: int | None
    definition: int | None
    position: int | None


class Argument(NamedTuple):
    parameter: str
    """What the rule calls it."""
    term: int
    key: str | None
    """The keyword under which it is passed."""
    wanted_keys: Sequence[str]
    """The keys that lead from it to the value that the rule wants."""


@table("framework_sites")
class Site(NamedTuple):
    """A place that fits a rule, if its name turns out to be the library's."""

    term: int
    callee: int
    form: str
    name: str
    symbol: int | None
    line: int
    last_line: int
    arguments: Sequence[Argument]
    rule: str
    topic: str
    role: str
    pattern: str
    exception: str | None
    settings: str


@table("framework_addresses")
class Address(NamedTuple):
    """A call that is given a URL's path, and may be of a function that wraps an HTTP client."""

    term: int
    callee: int
    address: int
    method: str | None
    symbol: int | None
    line: int


@table("listed_routes")
class ListedRoute(NamedTuple):
    """A route that a file spells out, less the prefixes of the files that import this one."""

    route: int
    rule: str
    methods: Sequence[str]
    url: str
    names: Sequence[str]
    controller: str | None
    """A class's full name, with dots. With one in front, it is in an importer's namespace."""
    action: str | None
    is_inline: bool
    line: int
    last_line: int
    router: str | None = None
    """What an import calls the routes, where that is not by their file."""
    needs_import: bool = False
    """Whether only an import shows that the file has routes."""


@table("route_imports")
class RouteImport(NamedTuple):
    """A file takes the routes of another file, of a folder or of a router."""

    target: str
    """A path is sought from the file's folder, and then from each one above it."""
    url: str
    name: str
    namespace: str


@table("route_hooks")
class RouteHook(NamedTuple):
    """A method that a controller and its subclasses run around their actions."""

    definition: int
    """The controller."""
    name: str
    only_actions: Sequence[str]
    other_actions: Sequence[str]
    """Those for which it does not run."""
    is_skipped: bool


@table("test_parts")
class TestPart(NamedTuple):
    """A test, or something that says what runs for tests."""

    role: str
    """test. fixture: runs where its name is asked for, or always if it has a rule. hook: runs for
    all the holder's tests. request: the definition asks for a fixture. mark: all the holder's tests
    do. case: the holder is a `TestCase`. include: the holder also has the fixtures and hooks at a
    path, or of the collection of a name. collection: the holder is that."""
    holder: int
    """The class, suite or file that has it."""
    outer_holders: Sequence[int]
    """The classes or suites around that one, from the inside out."""
    definition: int | None
    name: str | None
    """A hook with none hides no hook of a base class."""
    rule: str | None
    reaches_nested: bool
    """Whether a hook also runs for the tests of the classes or suites within its holder."""
    expression: int | None
    """Stands for the fixture that a parameter asks for."""
    provider: int | None
    """The function whose result is a fixture's value."""
    path: int | None


@table("signs_of_fixtures")
class TestSign(NamedTuple):
    """A file has a test or a fixture."""

    is_present: bool


@table("next_manifests")
class NextManifest(NamedTuple):
    """A package.json that requires Next.js."""

    is_present: bool


@table("template_tags")
class TemplateTag(NamedTuple):
    """A tag by which a template names another."""

    tag: str
    name: str
    """`{}` where it is computed."""
    line: int


class Sign(NamedTuple):
    """A file names a library that has rules on a topic. Without one, the topic is skipped."""

    is_present: bool


TOPICS = (
    *("routes", "requests", "tests", "entities"),
    *("messages", "listeners", "signals", "templates", "views"),
)
SIGNS: dict[str, type[Sign]] = {
    topic: table(f"signs_of_{topic}")(type(topic, (Sign,), {})) for topic in TOPICS
}
