"""Reads Rails' routes as its router would draw them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from inflection import camelize, pluralize, singularize
from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.ruby.syntax import CONSTANTS, word
from codekb_extract.subjects.frameworks.conventions.rails import Call, text_of
from codekb_extract.subjects.frameworks.conventions.writing import HOLE, Writing

DRAW = re.compile(r"(?:::)?([\w:]+)(?:\.application)?\.routes\.(?:draw|append|prepend)")
DRAWN = re.compile(rb"(?m)^(resources?|namespace|scope|constraints|get|post|match|direct)\b")
VERBS = ("get", "post", "put", "patch", "delete", "options", "match")
# Each action of a resource: its methods, and where it lies.
ACTIONS = {
    "index": (["get"], "collection"),
    "create": (["post"], "collection"),
    "new": (["get"], "new"),
    "edit": (["get"], "member"),
    "show": (["get"], "member"),
    "update": (["patch", "put"], "member"),
    "destroy": (["delete"], "member"),
}
OPTIONAL = re.compile(r"\(([^()]*)\)")
PARAMETER = re.compile(r"\(\.:format\)|([:*])(\w+)")
PLAIN_PATH = re.compile(r"[\w/-]+")
MAX_OPTIONAL_PARTS, MAX_DEPTH = 3, 30


class Scope(NamedTuple):
    url: str = ""
    module: str = ""
    name: str = ""
    controller: str = ""
    places: dict[str, tuple[str, str]] | None = None
    """Within a resource: the URL and the name of its `collection`, `member` and `new`."""
    place: str = ""
    """Which of those the routes go to. By default they are nested under one item."""
    shallow: tuple[str, str] = ("", "")
    """The URL and the name, without the resources around."""
    is_shallow: bool = False
    depth: int = 0


class Route(NamedTuple):
    node: Node
    methods: list[str]
    url: str
    name: str
    handler: tuple[str | None, str | None]


def read(reader: Language, writing: Writing) -> None:
    for key in reader.calls if b".routes." in reader.data else ():
        call = reader.call_node(key)
        block = call.child_by_field_name("block")
        if block and (drawn := DRAW.match(reader.text(call)[:200])):
            engine = drawn[1] if drawn[1].endswith("::Engine") else None
            module = engine.removesuffix("::Engine").replace("::", "/") if engine else ""
            Router(reader, writing).write(block, Scope(module=module), engine)
    if b".routes." not in reader.data and DRAWN.search(reader.data):
        Router(reader, writing).write(reader.file.node, Scope(), None)


def _joined(*names: str | None, by: str = "_") -> str:
    return by.join(filter(None, names))


def _parameter(written: re.Match[str]) -> str:
    return f"{{{written[1].strip(':')}{written[2]}}}" if written[1] else ""


def _variants(url: str) -> Iterator[str]:
    """With and without each optional part, as in `posts(/:page)`."""
    if not (part := OPTIONAL.search(url)):
        yield url
        return
    for kept in ("", part[1]) if url.count("(") <= MAX_OPTIONAL_PARTS else (part[1],):
        yield from _variants(url[: part.start()] + kept + url[part.end() :])


class Router:
    def __init__(self, reader: Language, writing: Writing) -> None:
        self._reader, self._writing = reader, writing
        self._routes: list[Route] = []
        self._concerns: dict[str, Node] = {}

    def write(self, body: Node, scope: Scope, engine: str | None) -> None:
        self._walk(body, scope)
        # A name stands for a URL, whichever method it is used with.
        names: dict[str, set[str]] = defaultdict(set)
        for route in self._routes:
            names[route.url].update(filter(None, [route.name]))
        for node, methods, written, _, handler in self._routes:
            *shorter, whole = dict.fromkeys(_variants(PARAMETER.sub(_parameter, written)))
            for url in (*shorter, whole):
                self._writing.route(
                    *("rails.route", node, methods, url),
                    *(sorted(names[written]) if url == whole else [], handler),
                    router=engine,
                    needs_import=body.type == "program",
                )

    def _walk(self, node: Node | None, scope: Scope) -> None:
        if node is None or scope.depth > MAX_DEPTH or node.type in ("method", "class", "module"):
            return
        if node.type != "call":
            for child in self._reader.children(node):
                self._walk(child, scope)
            return
        call, scope = Call.at(self._reader, node), scope._replace(depth=scope.depth + 1)
        name = "" if node.child_by_field_name("receiver") else call.name
        if name in VERBS or name == "root":
            self._add_route(call, scope)
        elif name in ("resources", "resource"):
            for resource in call.words():
                self._add_resource(call, resource, scope)
        elif name == "concern" and call.block:
            self._concerns["".join(call.words())] = call.block
        elif name == "concerns":
            self._use_concerns(call.words(), scope)
        elif name == "draw" and not call.block:
            module = camelize(scope.module).replace("/", ".")
            for file in call.words():
                start = scope.name and f"{scope.name}_"
                self._writing.route_import(f"config/routes/{file}.rb", scope.url, start, module)
        elif name == "mount":
            self._mount(call, scope)
        else:
            self._walk(call.block, self._entered(name, call, scope))

    def _use_concerns(self, names: list[str], scope: Scope) -> None:
        for name in names:
            self._walk(self._concerns.get(name), scope)

    def _mount(self, call: Call, scope: Scope) -> None:
        engine, at = call.arrow() or (next(iter(call.given), None), call.options.get("at"))
        if engine and engine.type in CONSTANTS:
            url = f"{scope.url}/{text_of(self._reader, at)}"
            self._writing.route_import(self._reader.text(engine).removeprefix("::"), url)

    def _entered(self, name: str, call: Call, scope: Scope) -> Scope:
        """The scope within the block of a call."""
        first = text_of(self._reader, call.given[0]) if call.given else ""
        if name in ("member", "collection", "new"):
            return scope._replace(place=name)
        if name == "controller":
            return scope._replace(controller=first)
        if name not in ("namespace", "scope"):
            return scope._replace(is_shallow=scope.is_shallow or name == "shallow")
        own = first if name == "namespace" else ""
        url, prefix = call.option("path", first), call.option("as", own)
        places = scope.places and {at: (f"{u}/{url}", n) for at, (u, n) in scope.places.items()}
        return scope._replace(
            url=f"{scope.url}/{url}",
            module=_joined(scope.module, call.option("module", own), by="/"),
            name=_joined(scope.name, prefix),
            controller=call.option("controller", scope.controller),
            places=places,
            shallow=(f"{scope.shallow[0]}/{url}", _joined(scope.shallow[1], prefix)),
            is_shallow=scope.is_shallow or call.is_set("shallow"),
        )

    def _handler(self, scope: Scope, controller: str, action: str) -> tuple[str | None, str | None]:
        if not controller or HOLE in controller:
            return None, None
        is_absolute = controller.startswith("/")
        path = controller[1:] if is_absolute else _joined(scope.module, controller, by="/")
        full_name = ".".join(map(camelize, path.split("/")))
        return f"{'' if is_absolute else '.'}{full_name}Controller", action

    def _add_route(self, call: Call, scope: Scope) -> None:
        reader, is_root = self._reader, call.name == "root"
        written, to = call.arrow() or (next(iter(call.given), None), call.options.get("to"))
        if is_root:
            written, to = None, to or written
        path = text_of(reader, written) if written else ""
        place = call.option("on", scope.place)
        url, noun = (scope.places or {}).get(place, (scope.url, ""))
        target = word(reader, to) or ""
        controller, _, action = target.rpartition("#")
        bare = path.replace("(.:format)", "").strip("/")
        default = bare.replace("-", "_") if PLAIN_PATH.fullmatch(bare) else ""
        if not to and "/" in default and not call.options.keys() & {"controller", "action"}:
            controller, _, action = default.rpartition("/")  # As in `get "photos/search"`.
        controller = controller or call.option("controller", scope.controller)
        action = action or call.option("action", default)
        handler = self._handler(scope, controller, action) if target or not to else (None, None)
        own = call.option("as", "root" if is_root else default.replace("/", "_"))
        name = own and (_joined(own, noun) if noun else _joined(scope.name, own))
        via = [v.replace("all", "any") for v in call.words("via")] if call.name == "match" else []
        methods = via or [{"root": "get", "match": "any"}.get(call.name, call.name)]
        url = f"{url}/{call.option('path', path)}"
        self._routes.append(Route(call.node, methods, url, name, handler))

    def _add_resource(self, call: Call, resource: str, scope: Scope) -> None:
        is_one, path = call.name == "resource", call.option("path", resource)
        plural, key = call.option("as", resource), call.option("param", "id")
        single = plural if is_one else singularize(plural)
        is_shallow = scope.is_shallow or call.is_set("shallow")
        base, prefix = scope.shallow if is_shallow and not is_one else (scope.url, scope.name)
        suffix = "index" if single == plural and not is_one else ""
        item = _joined(prefix, single)
        places = {
            "collection": (f"{scope.url}/{path}", _joined(scope.name, plural, suffix)),
            "new": (f"{scope.url}/{path}/new", _joined("new", scope.name, single)),
            "member": (f"{base}/{path}" + ("" if is_one else f"/:{key}"), item),
        }
        inner = scope._replace(
            url=f"{base}/{path}" + ("" if is_one else f"/:{single}_{key}"),
            module=_joined(scope.module, call.option("module"), by="/"),
            name=item,
            controller=call.option("controller", pluralize(resource) if is_one else resource),
            places=places,
            place="member" if is_one else "",
            is_shallow=is_shallow,
        )
        self._walk(call.block, inner)
        self._use_concerns(call.words("concerns"), inner)
        wanted = call.words("only") if "only" in call.options else ACTIONS
        for action, (methods, place) in ACTIONS.items():
            if action in wanted and action not in call.words("except") + ["index"] * is_one:
                url, name = places[place]
                if action == "edit":
                    url, name = f"{url}/edit", f"edit_{name}"
                handler = self._handler(inner, inner.controller, action)
                self._routes.append(Route(call.node, methods, url, name, handler))
