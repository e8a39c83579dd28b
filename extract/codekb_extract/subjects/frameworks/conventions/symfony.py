"""Symfony's routes in attributes and annotations, and the methods of its event subscribers."""

import re
from collections.abc import Iterator
from itertools import product

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.frameworks.conventions.php_literals import (
    Array,
    array,
    class_name,
    literal,
    text,
    texts,
)
from codekb_extract.subjects.frameworks.conventions.symfony_yaml import plain_url
from codekb_extract.subjects.frameworks.conventions.writing import HOLE, Writing

ROUTE = re.compile(r"\\Symfony\\Component\\Routing\\(Attribute|Annotation)\\Route")
ANNOTATION = re.compile(r'@Route\(((?:"[^"]*"|[^")])*)\)')
OPTION = re.compile(r'(?:(\w+)\s*=\s*)?("[^"]*"|\{(?:"[^"]*"|[^"}])*\})')
STRING = re.compile(r"""["']([^"']*)["']""")


def read(reader: Language, writing: Writing) -> None:
    if b"Symfony\\Component\\Routing" in reader.data:
        for class_ in (d for d in reader.declarations if d.kind == "class"):
            if "abstract" not in class_.modifiers:
                _read_controller(reader, writing, class_)
    if b"getSubscribedEvents" in reader.data and b"Symfony" in reader.data:
        _read_subscribers(reader, writing)


def _routes_of(reader: Language, declaration: Declaration) -> Iterator[tuple[Node, Array]]:
    for group in reader.children(declaration.node.child_by_field_name("attributes")):
        for attribute in reader.children(group):
            if ROUTE.fullmatch(class_name(reader, attribute.children[0])):
                yield attribute, array(literal(reader, attribute.child_by_field_name("parameters")))
    for written in ANNOTATION.findall(declaration.doc or ""):
        options: Array = {}
        for key, value in OPTION.findall(written):
            found = STRING.findall(value)
            options[key or 0] = dict(enumerate(found)) if value[0] == "{" else value[1:-1]
        yield declaration.node.child_by_field_name("name") or declaration.node, options


def _urls(options: Array) -> list[str]:
    """A route may have one for each locale."""
    key = next((key for key in (0, "path", "value") if key in options), None)
    urls = [""] if key is None else texts(options[key]) or [HOLE]
    return [url for url in urls if len(urls) == 1 or "/" in url]


def _read_controller(reader: Language, writing: Writing, class_: Declaration) -> None:
    own = [*_routes_of(reader, class_)]
    methods = [d for d in reader.declarations if d.parent is class_ and d.kind == "method"]
    routes = [(m.name, *route) for m in methods for route in _routes_of(reader, m)]
    shared = own[0][1] if own and routes else {}
    if not routes and any(method.name == "__invoke" for method in methods):
        routes = [("__invoke", *route) for route in own]
    namespace = class_.parent.namespace if class_.parent else ""
    controller = f"{namespace}.{class_.name}".lstrip(".")
    for action, node, options in routes:
        verbs = texts(shared.get("methods")) + texts(options.get("methods"))
        default = re.sub(
            "(bundle|controller)_|action$", "", f"{controller}.{action}".lower().replace(".", "_")
        )
        name = text(shared.get("name")) + text(options.get("name") or options.get(1), default)
        for prefix, url in product(_urls(shared), _urls(options)):
            handler, whole = (controller, action), plain_url(prefix + url)
            writing.route("symfony.route", node, verbs or ["any"], whole, [name], handler)


def _read_subscribers(reader: Language, writing: Writing) -> None:
    for table in (d for d in reader.declarations if d.name == "getSubscribedEvents"):
        names = STRING.findall(reader.text(table.node))
        for method in reader.declarations:
            if method.parent is table.parent and method.kind == "method" and method.name in names:
                writing.use("listeners", "symfony.subscriber", "listener", method.node, "decorator")
