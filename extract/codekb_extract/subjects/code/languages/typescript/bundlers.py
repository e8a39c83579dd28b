"""The aliases in the configuration of Vite, webpack and their kin, which is read and never run."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.syntax import syntax_tree
from codekb_extract.subjects.code.languages.typescript.syntax import child_of_type, field, unwrap
from codekb_extract.subjects.code.languages.typescript.tables import Option

GRAMMAR = "tree_sitter_typescript:language_tsx"
ALIAS = re.compile(rb"\balias(?:es)?\b")
OWN_FOLDER = re.compile(rb"__dirname|import\.meta")
LAST_POSITION = 1000
MAX_CONSTANTS = 8
"""How many constants in a row may lead to a folder."""


def read_built_in_aliases(aliases: Iterable[tuple[str, str]], source: Source, facts: Facts) -> None:
    """A framework gives these itself. They yield to those that its configuration has."""
    for name, folder in aliases:
        facts.add(Option("projectAlias", name, LAST_POSITION, folder))
        facts.add(Option("projectAlias", f"{name}/*", LAST_POSITION, f"{folder}/*"))


read_sveltekit = partial(read_built_in_aliases, [("$lib", "./src/lib")])
read_nuxt = partial(
    read_built_in_aliases,
    [*product(("~", "@"), ("./app", ".")), ("~~", "."), ("#shared", "./shared")],
)
read_vue_cli = partial(read_built_in_aliases, [("@", "./src")])


def read_aliases(source: Source, facts: Facts) -> None:
    if not ALIAS.search(source.data):
        return
    root = syntax_tree(source, GRAMMAR).root_node
    constants = dict(_constants(root))
    found = (root.descendant_for_byte_range(*match.span()) for match in ALIAS.finditer(source.data))
    entries = (entry for word in found if word for entry in _entries(word, constants))
    for position, (name, target) in enumerate(dict.fromkeys(entries)):
        pieces = list(_pieces(target, constants, MAX_CONSTANTS))
        folder = "/".join(filter(None, pieces))
        # A plain string that is no path names another package.
        is_plain = target.type == "string" or _text(target).startswith("require.resolve(")
        is_package = "node_modules" in folder or (is_plain and not folder.startswith(("/", ".")))
        if not pieces or is_package:
            continue
        option = "alias" if None in pieces else "projectAlias"
        name, folder = name.rstrip("/"), f"./{folder}"
        facts.add(Option(option, name.removesuffix("$"), position, folder))
        if not name.endswith("$"):
            facts.add(Option(option, f"{name}/*", position, f"{folder}/*"))


def _text(node: Node | None) -> str:
    return ((node and node.text) or b"").decode(errors="replace").strip("\"'`")


def _constants(root: Node) -> Iterator[tuple[str, Node]]:
    for statement in root.named_children:
        for declarator in statement.named_children:
            if declarator.type == "variable_declarator" and (value := field(declarator, "value")):
                yield _text(field(declarator, "name")), value


def _pairs(node: Node) -> dict[str, Node]:
    pairs = (child for child in node.named_children if child.type == "pair")
    return {_text(pair.children[0]): pair.children[-1] for pair in pairs}


def _entries(word: Node, constants: dict[str, Node]) -> Iterator[tuple[str, Node]]:
    """The name and the target of each alias that the word `alias` introduces."""
    holder = word.parent
    if holder and holder.type == "member_expression" and holder.children[-1] == word:
        yield from _changes(holder)
        holder = holder.parent
    if holder is None or holder.start_byte > word.start_byte:
        return
    given = unwrap(field(holder, "value") or field(holder, "right"))
    given = constants.get(_text(given), given) if given and given.type == "identifier" else given
    if given and given.type == "object":
        yield from _pairs(given).items()
    for item in given.named_children if given and given.type == "array" else ():
        pairs = _pairs(item)
        if "replacement" in pairs and "find" in pairs and pairs["find"].type == "string":
            yield _text(pairs["find"]), pairs["replacement"]


def _changes(table: Node) -> Iterator[tuple[str, Node]]:
    """`alias["@"] = target`, and a chain of `alias.set("@", target)`."""
    while (access := table.parent) and (outer := access.parent):
        if access.type == "subscript_expression" and (target := field(outer, "right")):
            yield _text(field(access, "index")), target
        arguments = child_of_type(outer, "arguments")
        if _text(field(access, "property")) != "set" or not arguments:
            return
        if len(given := arguments.named_children) == 2:
            yield _text(given[0]), given[1]
        table = outer


def _pieces(node: Node, constants: dict[str, Node], depth: int) -> Iterator[str | None]:
    """The strings that make up a path, in order. None stands for the file's own folder."""
    if node.type == "string_fragment":
        yield _text(node)
    elif node.type in ("identifier", "meta_property") and OWN_FOLDER.fullmatch(node.text or b""):
        yield None
    elif node.type == "identifier" and depth and (value := constants.get(_text(node))):
        if not (value.text or b"").startswith(b"require("):
            yield from _pieces(value, constants, depth - 1)
    else:
        for child in node.named_children:
            yield from _pieces(child, constants, depth)
