"""What Rails names by convention: a view's templates, a route's helper, and a model's table."""

import re
from typing import NamedTuple

from inflection import underscore
from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.ruby.syntax import arguments, word
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import VALUE
from codekb_extract.subjects.frameworks import tables
from codekb_extract.subjects.frameworks.conventions.writing import HOLE, Writing
from codekb_extract.subjects.frameworks.templates import partial_name

HELPER = re.compile(rb"(?<![\w@:$.])(?:\w+\.url_helpers\.)?(\w+)_(?:path|url)\b(?!:)")
FORMAT = re.compile(r"\.(html|json|xml|csv|js|rss|atom|turbo_stream)(?=$|\?)")
TABLE_NAME = re.compile(rb"""self\.table_name *= *["':]([\w.]+)""")
OWNERS = re.compile(r"(.+)(Controller|(?<=Mailer))")
HOOK = re.compile(r"(skip_|prepend_|append_)?(before|around|after)_action")
REQUESTS = {"visit": "GET"} | {v: v.upper() for v in ("get", "post", "put", "patch", "delete")}
TESTS_REQUESTS = re.compile(rb"IntegrationTest|SystemTestCase|rails_helper|type: :(request|system)")


def text_of(reader: Language, node: Node | None) -> str:
    """A string or a symbol, with a hole for whatever is computed."""
    if node and node.type == "string":
        pieces = node.named_children
        return "".join(HOLE if p.type == "interpolation" else reader.text(p) for p in pieces)
    if node and node.type in ("nil", "false"):
        return ""
    return word(reader, node) or HOLE


class Call(NamedTuple):
    reader: Language
    node: Node
    name: str
    given: list[Node]
    options: dict[str, Node]
    block: Node | None

    @classmethod
    def at(cls, reader: Language, node: Node) -> "Call":
        method, block = map(node.child_by_field_name, ("method", "block"))
        name = reader.text(method) if method else ""
        return cls(reader, node, name, *arguments(reader, node), block)

    def option(self, key: str, default: str = "") -> str:
        return text_of(self.reader, self.options[key]) if key in self.options else default

    def is_set(self, key: str) -> bool:
        return key in self.options and self.options[key].type == "true"

    def words(self, key: str | None = None) -> list[str]:
        """The symbols and strings among the positional arguments, or in one option."""
        reader = self.reader
        nodes = self.given if key is None else [*filter(None, [self.options.get(key)])]
        items = [i for n in nodes for i in (n.named_children if "array" in n.type else [n])]
        return [found for item in items if (found := word(reader, item))]

    def arrow(self) -> tuple[Node, Node] | None:
        """Both sides of a first argument such as `"login" => "sessions#new"`."""
        holder = self.node.child_by_field_name("arguments")
        first = self.reader.inner(holder) if holder else None
        if first and first.type == "pair" and "symbol" not in first.children[0].type:
            return first.children[0], first.children[-1]
        return None


def read(reader: Language, writing: Writing) -> None:
    data = reader.data
    for match in TABLE_NAME.finditer(data) if b"table_name" in data else ():
        if node := _code_at(reader, *match.span()):
            writing.use("entities", "rails.table", "table", node, table=match[1].decode())
    has_views = b"Controller" in data or b"Mailer" in data
    sends_requests = bool(TESTS_REQUESTS.search(data))
    asked: set[int] = set()
    for parts, _ in reader.calls.values() if has_views or sends_requests else ():
        node, name = parts["call"][0], reader.text(parts["callee"][0])
        if parts["callee"][0].start_byte != node.start_byte:
            continue
        if sends_requests and name in REQUESTS:
            asked.add(_add_request(Call.at(reader, node), writing))
        elif has_views and name in ("render", "render_to_string", "layout"):
            _add_render(Call.at(reader, node), writing)
        elif has_views and (hook := HOOK.fullmatch(name)):
            call, class_ = Call.at(reader, node), reader.scope_at(node.start_byte).owner
            actions = call.words("only"), call.words("except")
            for method in call.words():
                reader.facts.add(
                    tables.RouteHook(class_.number, method, *actions, hook[1] == "skip_")
                )
    if has_views:
        _add_actions(reader, writing)
    if has_views or sends_requests or b"url_helpers" in data:
        _add_links(reader, writing, asked)


def _code_at(reader: Language, start: int, end: int) -> Node | None:
    node = reader.file.node.named_descendant_for_byte_range(start, end)
    return None if node is None or node.is_extra or "content" in node.type else node


def _folder(class_: Declaration | None) -> str | None:
    """That of the templates of a controller or a mailer."""
    owner = OWNERS.fullmatch(class_.namespace or "") if class_ and class_.kind == "class" else None
    return underscore(owner[1]).replace(".", "/") if owner else None


def _add_actions(reader: Language, writing: Writing) -> None:
    """An action renders the template of its name, if there is one."""
    for method in reader.declarations:
        is_action = method.kind == "method" and method.visibility == "public"
        if is_action and not method.modifiers and (folder := _folder(method.parent)):
            template = f"{folder}/{method.name}"
            writing.use("templates", "rails.action", "default", method.node, template=template)
        elif folder := _folder(method):
            template = f"layouts/{folder}"
            writing.use("templates", "rails.layout", "default", method.node, template=template)


def _add_render(call: Call, writing: Writing) -> None:
    folder = _folder(call.reader.enclosing_type(call.node))
    if folder is None:
        return
    is_written = call.given and call.given[0].type in ("string", "simple_symbol")
    first = text_of(call.reader, call.given[0]) if is_written else ""
    if call.name == "layout":
        names = (
            [first and f"layouts/{first}"] if call.given and call.given[0].type == "string" else []
        )
    else:
        names = [first, call.option("action"), call.option("template")]
        names.append(call.option("partial") and partial_name(call.option("partial")))
    for name in filter(None, names):
        template = name.lstrip("/") if "/" in name else f"{folder}/{name}"
        writing.use("templates", "rails.render", "render", call.node, template=template)


def _add_request(call: Call, writing: Writing) -> int:
    """Gives where its URL starts."""
    reader, method = call.reader, REQUESTS[call.name]
    if not call.given or call.given[0].type == "simple_symbol":
        return -1
    url = call.given[0]
    helper = HELPER.match(reader.data, url.start_byte)
    is_helper = helper and not isinstance(
        reader.find(helper[0].decode(), url.start_byte, VALUE), list
    )
    place = (
        {"route": helper[1].decode()}
        if helper and is_helper
        else {"url": FORMAT.sub("", text_of(reader, url))}
    )
    writing.use("requests", "rails.request", "request", call.node, "call", method=method, **place)
    return url.start_byte


def _add_links(reader: Language, writing: Writing, asked: set[int]) -> None:
    own = {declaration.name for declaration in reader.declarations}
    for helper in HELPER.finditer(reader.data):
        start = helper.start(1)
        node = _code_at(reader, start, helper.end())
        if node and node.type == "identifier" and start not in asked:
            name = reader.text(node)
            is_variable = isinstance(reader.find(name, start, VALUE), list)
            if name not in own and not is_variable:
                writing.use(
                    "requests", "rails.link", "possible_link", node, name=helper[1].decode()
                )
