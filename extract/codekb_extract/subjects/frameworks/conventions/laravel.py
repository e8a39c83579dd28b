"""Laravel's routes, and the listeners that it discovers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import inflection
from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.php.names import file_named
from codekb_extract.subjects.frameworks.conventions.php_literals import (
    Array,
    Literal,
    array,
    class_name,
    literal,
    text,
    texts,
)
from codekb_extract.subjects.frameworks.conventions.writing import HOLE, Writing

FACADES = ("\\Illuminate\\Support\\Facades\\Route", "\\Route")
METHODS = {
    **{verb: verb for verb in ("get", "post", "put", "patch", "delete", "options")},
    **dict.fromkeys(("any", "redirect", "permanentRedirect"), "any"),
    **dict.fromkeys(("view", "inertia"), "get"),
}
# Each action of a resource: its methods, whether it is about one item, and the end of its URL.
ACTIONS = {
    "index": (["get"], False, ""),
    "create": (["get"], False, "create"),
    "store": (["post"], False, ""),
    "show": (["get"], True, ""),
    "edit": (["get"], True, "edit"),
    "update": (["put", "patch"], True, ""),
    "destroy": (["delete"], True, ""),
}
RESOURCES = {
    "resource": ACTIONS.keys(),
    "apiResource": ACTIONS.keys() - {"create", "edit"},
    "singleton": {"show", "edit", "update"},
    "apiSingleton": {"show", "update"},
}
NO_CONTROLLER = ("view", "inertia", "redirect", "permanentRedirect")
BASE_PATH = re.compile(r"""base_path\(\s*["']/?([^"'$]+)["']\s*\)""")
INCLUDE = re.compile(rb"\b(?:require|include)(?:_once)?\b([^;]{1,200});")
CLOSURES = ("anonymous_function", "arrow_function")


class Group(NamedTuple):
    end: int
    url: str = ""
    name: str = ""
    namespace: str = ""
    controller: str = ""

    def given(self, options: Array) -> "Group":
        namespace = text(options.get("namespace"))
        prefix = text(options["prefix"], HOLE) if "prefix" in options else ""
        return self._replace(
            url=f"{self.url}/{prefix}",
            name=self.name + text(options.get("as") or options.get("name")),
            namespace=_within(self.namespace, namespace) if namespace else self.namespace,
            controller=text(options.get("controller")) or self.controller,
        )


def _within(namespace: str, name: str) -> str:
    return f"{namespace}\\{name}" if namespace and not name.startswith("\\") else name


def _dotted(name: str) -> str:
    """PHP marks a full name with a backslash, and `ListedRoute` a relative one with a dot."""
    return name[1:].replace("\\", ".") if name.startswith("\\") else "." + name.replace("\\", ".")


def read(reader: Language, writing: Writing) -> None:
    if b"Route::" in reader.data or b"withRouting" in reader.data:
        Routes(reader, writing).read()
    for method in reader.declarations if b"\\Listeners" in reader.data else ():
        namespace = method.parent and method.parent.parent and method.parent.parent.namespace
        is_handler = method.name.startswith("handle") or method.name == "__invoke"
        takes_event = method.scope and method.scope.parameters and method.visibility == "public"
        if is_handler and takes_event and "Listeners" in (namespace or "").split("."):
            writing.use("listeners", "laravel.listener", "listener", method.node, "decorator")


class Routes:
    def __init__(self, reader: Language, writing: Writing) -> None:
        self._reader, self._writing = reader, writing
        self._groups = [Group(reader.file.end)]

    def read(self) -> None:
        reader = self._reader
        calls = sorted(map(reader.call_node, reader.calls), key=lambda call: call.start_byte)
        includes = [*INCLUDE.finditer(reader.data)][::-1]
        for call in (*calls, None):
            start = call.start_byte if call else len(reader.data)
            while includes and includes[-1].start() < start:
                include = includes.pop()
                self._import(include[1].decode().strip(), self._group_at(include.start()))
            if call is None:
                break
            if call.type == "scoped_call_expression":
                if class_name(reader, call.children[0]) in FACADES:
                    self._read_chain(call, self._group_at(start))
            elif (name := call.child_by_field_name("name")) and reader.text(name) == "withRouting":
                self._read_bootstrap(call)

    def _group_at(self, position: int) -> Group:
        while self._groups[-1].end <= position:
            self._groups.pop()
        return self._groups[-1]

    def _import(self, written: str, group: Group) -> None:
        from_root = BASE_PATH.search(written)
        if target := from_root[1] if from_root else file_named(written):
            namespace = group.namespace.strip("\\").replace("\\", ".")
            self._writing.route_import(target, group.url, group.name, namespace)

    def _read_bootstrap(self, call: Node) -> None:
        reader, arguments = self._reader, call.children[-1]
        options = array(literal(reader, arguments))
        for keyword, files in map(reader.argument, reader.children(arguments)):
            if keyword == "api" and isinstance(files, Node):
                group = Group(0).given({"prefix": options.get("apiPrefix", "api")})
                is_list = files.type == "array_creation_expression"
                for file in reader.children(files) if is_list else (files,):
                    self._import(reader.text(file), group)

    def _chain(self, call: Node | None) -> Iterator[tuple[str, Node]]:
        """The name and the node of each call in `Route::a()->b()`."""
        while call and (name := call.child_by_field_name("name")):
            yield self._reader.text(name), call
            outer = call.parent
            is_chained = outer and outer.type == "member_call_expression" and outer.child(0) == call
            call = outer if is_chained else None

    def _read_chain(self, first: Node, group: Group) -> None:
        reader, chain = self._reader, [*self._chain(first)]
        kinds = (*METHODS, *RESOURCES, "resources", "apiResources", "match", "group", "fallback")
        main = next(((name, call) for name, call in chain if name in kinds), None)
        if main is None:
            return
        (kind, call), node = main, chain[-1][1]
        given = array(literal(reader, call.children[-1]))
        nodes = [a.children[-1] for a in reader.children(call.children[-1]) if a.children]
        after: Array = {}
        for name, other in chain:
            values = array(literal(reader, other.children[-1]))
            if other.end_byte < call.end_byte:
                group = group.given({name: values.get(0)})
            after[name] = values if name in ("only", "except") else values.get(0)
            if other == call:
                after.pop("name", None)
        if kind == "group" and nodes:
            group = group.given(array(given.get(0)))
            self._groups.append(group._replace(end=call.end_byte))
            if nodes[-1].type not in CLOSURES:
                self._import(reader.text(nodes[-1]), group)
        elif kind in RESOURCES:
            options = array(given.get(2)) | after
            self._add_resource(kind, node, group, given.get(0), given.get(1), options)
        elif kind.endswith("s") and kind[:-1] in RESOURCES:
            for key, controller in array(given.get(0)).items():
                options = array(given.get(1))
                self._add_resource(kind[:-1], node, group, str(key), controller, options)
        elif nodes:
            is_inline = nodes[-1].type in CLOSURES
            self._add_route(kind, node, group, [*given.values()], after, is_inline=is_inline)

    def _add_route(
        self,
        kind: str,
        node: Node,
        group: Group,
        given: list[Literal],
        after: Array,
        *,
        is_inline: bool,
    ) -> None:
        methods = texts(given.pop(0)) if kind == "match" else [METHODS.get(kind, "get")]
        if kind == "fallback":
            given.insert(0, "{*fallback}")
        url, action = (*given, None, None)[:2]
        name = text(after.get("name") or array(action).get("as"))
        self._writing.route(
            *("laravel.route", node, methods or ["any"], f"{group.url}/{text(url, HOLE)}"),
            [group.name + name] if name else [],
            (None, None) if kind in NO_CONTROLLER else _handler(group, action),
            is_inline=is_inline,
        )

    def _add_resource(
        self,
        kind: str,
        node: Node,
        group: Group,
        name: Literal,
        controller: Literal,
        options: Array,
    ) -> None:
        folder, _, dotted = text(name, HOLE).strip("/").rpartition("/")
        *outer, last = dotted.split(".")
        renamed = array(options.get("parameters"))

        def item(resource: str) -> str:
            parameter = text(renamed.get(resource)) or inflection.singularize(resource)
            return f"{resource}/{{{parameter.replace('-', '_')}}}"

        actions = {*RESOURCES[kind]} & {*(texts(options.get("only")) or ACTIONS)}
        for action, (methods, is_item, end) in ACTIONS.items():
            if action not in actions or action in texts(options.get("except")):
                continue
            parents = [] if is_item and "shallow" in options else outer
            own = item(last) if is_item and "esource" in kind else last
            url = "/".join([group.url, folder, *map(item, parents), own, end])
            names = options.get("names")
            start = text(names) or ".".join([*parents, last])
            full = group.name + text(array(names).get(action), f"{start}.{action}")
            handler = _handler(group, controller)[0], action
            self._writing.route("laravel.resource", node, methods, url, [full], handler)


def _handler(group: Group, action: Literal) -> tuple[str | None, str | None]:
    """`[Cart::class, 'show']`, `'Cart@show'`, an invokable class, or a method of the group's."""
    if isinstance(action, dict) and "uses" not in action:
        class_, method = text(action.get(0)), text(action.get(1))
    else:
        class_, _, method = text(array(action).get("uses") or action).partition("@")
        if group.controller and not method and "\\" not in class_:
            class_, method = group.controller, class_
    if not class_:
        return None, None
    return _dotted(_within(group.namespace, class_)), method or "__invoke"
