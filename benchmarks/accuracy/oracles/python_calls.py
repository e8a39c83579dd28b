"""Prints what pyright binds each call to, in the sources under the working directory."""

import ast
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

from language_server import Name, name_at, started

ROOT = Path.cwd()
PROGRAMS = Path(__file__).with_name("node_modules") / ".bin"
# Types reach flask's own code through these.
LIBRARIES = (
    *("blinker==1.7.0", "click==8.1.7", "itsdangerous==2.1.2", "jinja2==3.1.3"),
    *("markupsafe==2.1.5", "pytest==8.1.1", "werkzeug==3.0.2"),
)

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@cache
def tree_of(file: Path) -> ast.Module:
    return ast.parse(file.read_bytes())


def callees(file: Path) -> Iterator[tuple[str, Name]]:
    lines = file.read_bytes().splitlines()
    for node in ast.walk(tree_of(file)):
        if not isinstance(node, ast.Call):
            continue
        callee = node.func.value if isinstance(node.func, ast.Subscript) else node.func
        if isinstance(callee, ast.Name | ast.Attribute):
            name = callee.id if isinstance(callee, ast.Name) else callee.attr
            assert callee.end_lineno and callee.end_col_offset
            start = callee.end_col_offset - len(name.encode())
            yield name, name_at(file, lines, callee.end_lineno, start)


@cache
def definitions(file: Path) -> dict[int, tuple[ast.AST, Definition]]:
    """By line, each function and class with the node that holds it. Properties are values."""
    return {
        node.lineno: (parent, node)
        for parent in ast.walk(tree_of(file))
        for node in ast.iter_child_nodes(parent)
        if isinstance(node, Definition)
        and not any(ast.unparse(d).endswith(("property", ".setter")) for d in node.decorator_list)
    }


def verdicts(declarations: Sequence[Name]) -> list[str]:
    """A receiver of a union type gives several. Overloads share one."""
    own = [name for name in declarations if name.file.is_relative_to(ROOT)]
    places: dict[tuple[ast.AST | None, str], list[str]] = defaultdict(list)
    for file, line, column in own:
        parent, node = definitions(file).get(line, (None, None))
        # A parameter may stand on the line of its function, after the bracket.
        if node and "(" not in file.read_text().splitlines()[line - 1][:column]:
            members = node.body if isinstance(node, ast.ClassDef) else []
            inits = [m for m in members if isinstance(m, Definition) and m.name == "__init__"]
            places[parent, node.name] += [
                f"{file.relative_to(ROOT)}:{each.lineno}:{each.name}" for each in inits or [node]
            ]
    if places:
        return ["\t".join(["declared", *each]) for each in places.values()]
    return ["value" if own else "library" if declarations else "unbound"]


def main() -> None:
    subprocess.run([PROGRAMS / "pyright", "--version"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        # An environment of their own keeps codekb's libraries out of sight.
        subprocess.run([sys.executable, "-m", "venv", Path(folder, "env")], check=True)
        pip = [f"{folder}/env/bin/pip", "--disable-pip-version-check", "--quiet"]
        subprocess.run([*pip, "install", "--no-deps", *LIBRARIES], check=True)
        settings = {"venvPath": folder, "venv": "env", "pythonVersion": "3.11", "ignore": ["."]}
        (ROOT / "pyrightconfig.json").write_text(json.dumps(settings))
        with started([PROGRAMS / "pyright-langserver", "--stdio"], ROOT) as server:
            server.tell("workspace/didChangeConfiguration", {"settings": {}})
            files = sorted(ROOT.rglob("*.py"))
            for file in files:
                server.open(file, "python")
            for text, name in chain.from_iterable(map(callees, files)):
                for verdict in verdicts(server.declarations(name)):
                    print(name.file.relative_to(ROOT), name.line, text, verdict, sep="\t")


if __name__ == "__main__":
    main()
