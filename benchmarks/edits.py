"""The edits that are timed, each to one function of a Python file or beside it."""

import ast
import subprocess
from pathlib import Path

KINDS = ("function", "body", "signature", "rename", "new-file", "commit")
RENAMED = "_renamed"


class Editor:
    """Each edit gives content that no build has seen, so that no cache holds it."""

    def __init__(self, root: Path, path: str, function: str) -> None:
        self._root, self._path, self._function = root, path, function
        self._count = 0
        self._definition()

    @property
    def is_renamed(self) -> bool:
        return self._definition().name != self._function

    def edit(self, kind: str) -> str:
        """Gives the path of the file that it wrote."""
        self._count += 1
        name, path = f"added_{self._count}", self._path
        new_function = f"\n\ndef {name}(value):\n    return str(value)\n"
        lines = (self._root / path).read_text().splitlines(keepends=True)
        definition = self._definition()
        first, last = definition.lineno - 1, definition.body[-1]
        match kind:
            case "function":
                lines.append(new_function)
            case "body":
                lines.insert(last.lineno - 1, f"{' ' * last.col_offset}{name} = len({name!r})\n")
            case "signature":
                after = definition.args.args[0]
                line, end = lines[after.lineno - 1], after.end_col_offset
                lines[after.lineno - 1] = f"{line[:end]}, {name}{line[end:]}"
            case "rename":
                # There and back, so that its callers lose it or find it each time.
                other = self._function + RENAMED * (not self.is_renamed)
                lines[first] = lines[first].replace(f"def {definition.name}", f"def {other}")
                lines.append(f"# {name}\n")
            case "new-file":
                path, lines = str(Path(path).with_name(f"{name}.py")), [new_function]
            case "commit":
                commit(self._root)
                return path
        (self._root / path).write_text("".join(lines))
        return path

    def _definition(self) -> ast.FunctionDef:
        names = (self._function, self._function + RENAMED)
        for node in ast.walk(ast.parse((self._root / self._path).read_text())):
            if isinstance(node, ast.FunctionDef) and node.name in names and node.args.args:
                return node
        raise SystemExit(f"{self._path} has no function {self._function} with a parameter")


def commit(root: Path) -> None:
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.org"]
    git += ["-c", "commit.gpgsign=false", "-c", "gc.auto=0", "-c", "maintenance.auto=false"]
    for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "edit", "--allow-empty"]):
        subprocess.run([*git, *command], cwd=root, check=True)


def head(root: Path) -> str:
    return subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=root, text=True).strip()
