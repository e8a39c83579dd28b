"""Prints what rust-analyzer binds each call to, in the crate of the working directory."""

import re
import subprocess
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import tree_sitter_rust
from language_server import Name, Server, name_at, started
from tree_sitter import Language, Node, Parser

ROOT = Path.cwd()
DECLARATIONS = ("function_item", "function_signature_item", "struct_item")
LIKE_A_CALL = re.compile(rb"\w+(::<[^(\n]*>)?\(|[A-Z]\w* \{")


def nodes_under(node: Node) -> Iterator[Node]:
    if node.type != "attribute":
        yield node
        for child in node.named_children:
            yield from nodes_under(child)


def last_name(node: Node | None) -> Node | None:
    if node is None or node.type in ("identifier", "field_identifier", "type_identifier"):
        return node
    if node.type in ("field_expression", "scoped_identifier", "scoped_type_identifier"):
        return last_name(node.named_children[-1])
    return last_name(node.named_children[0]) if node.type.startswith("generic_") else None


@cache
def names_in(file: Path) -> tuple[dict[Name, str], dict[Name, str]]:
    """The names that are called, and those that are declared."""
    content = file.read_bytes()
    lines, called, declared = content.splitlines(), [], []
    for node in nodes_under(Parser(Language(tree_sitter_rust.language())).parse(content).root_node):
        if node.type in ("call_expression", "struct_expression"):
            called.append(last_name(node.named_children[0]))
        elif node.type in DECLARATIONS:
            declared.append(node.child_by_field_name("name"))
        elif node.type in ("token_tree", "token_repetition"):
            # A macro's arguments are not parsed, so there a name before a bracket counts.
            names = [child for child in node.children if child.type == "identifier"]
            called += [name for name in names if LIKE_A_CALL.match(content, name.start_byte)]

    def placed(nodes: list[Node | None]) -> dict[Name, str]:
        return {
            name_at(file, lines, node.start_point.row + 1, node.start_point.column): (
                content[node.start_byte : node.end_byte].decode()
            )
            for node in filter(None, nodes)
        }

    return placed(called), placed(declared)


def verdict(server: Server, name: Name, text: str) -> str:
    found = server.declarations(name)
    if found and text == "Self":
        # `Self` leads to the head of its impl, and that to the type.
        found = server.declarations(found[0])
    if not found:
        return "unbound"
    file, line, _ = found[0]
    if not file.is_relative_to(ROOT):
        return "library"
    declared = names_in(file)[1].get(found[0])
    return f"declared\t{file.relative_to(ROOT)}:{line}:{declared}" if declared else "value"


def crates() -> Iterator[dict[str, Any]]:
    """The crate with all its features, and its examples. Cargo would fetch their dependencies."""
    manifest = tomllib.loads((ROOT / "Cargo.toml").read_text())
    sysroot = subprocess.check_output(["rustc", "--print=sysroot"], text=True).strip()
    standard = Path(sysroot, "lib/rustlib/src/rust/library")
    libraries = {name: standard / name for name in ("core", "alloc", "std")}
    libraries[manifest["package"]["name"]] = ROOT
    roots = [folder / "src/lib.rs" for folder in libraries.values()]
    own = ["test", "debug_assertions", *(f'feature="{name}"' for name in manifest["features"])]
    for number, root in enumerate([*roots, *sorted(ROOT.glob("examples/**/*.rs"))]):
        yield {
            "root_module": str(root),
            "edition": manifest["package"]["edition"],
            "cfg": ["unix", *(own if root.is_relative_to(ROOT) else [])],
            "deps": [{"crate": at, "name": name} for at, name in enumerate(libraries)][:number],
        }


def main() -> None:
    subprocess.run(["rust-analyzer", "--version"], check=True)
    options = {"linkedProjects": [{"crates": list(crates())}], "checkOnSave": False}
    with started(["rust-analyzer"], ROOT, options) as server:
        next(message for message in server.messages() if message["params"].get("quiescent"))
        for file in sorted(ROOT.rglob("*.rs")):
            path, (called, declared) = file.relative_to(ROOT), names_in(file)
            for name, text in called.items():
                print(path, name.line, text, verdict(server, name, text), sep="\t")
            for name, text in declared.items():
                if not server.declarations(name):
                    print(path, name.line, text, "inactive", sep="\t")


if __name__ == "__main__":
    main()
