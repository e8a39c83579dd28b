"""The projects that a settings script includes, and their folders."""

from collections.abc import Iterator

from codekb_extract.subjects.packages.gradle.values import Value, as_text, items, project_path


class Layout:
    def __init__(self) -> None:
        self.root_name: str | None = None
        self.is_computed = False
        """Whether the script may include more than could be read."""
        self.names_build_files = False
        self._folders: dict[str, str] = {}

    def include(self, value: Value, is_flat: bool) -> None:
        for name in items(value):
            if "${" in name:
                self.is_computed = True
            elif name := name.strip(":"):
                self._folders[f":{name}"] = "../" * is_flat + name.replace(":", "/")

    def assign(self, project: Value, setting: str, value: Value) -> None:
        """Take in `project(':a').projectDir = ...` and the like."""
        path = project_path(as_text(project))
        text = as_text(value).removeprefix("${rootDir}").strip("/")
        if setting == "buildFileName":
            self.names_build_files = True
        elif path == ":" and setting == "name":
            self.root_name = None if "${" in text else text
        elif path not in self._folders or "${" in text:
            self.is_computed = True
        elif setting == "projectDir":
            self._folders[path] = text
        else:
            self._folders[f"{path.rpartition(':')[0]}:{text}"] = self._folders.pop(path)

    def statements(self) -> Iterator[tuple[str, str | None, str]]:
        """Each one's kind, name and value."""
        for path, folder in self._folders.items():
            yield "project", path, folder
            # `include 'a:b'` includes `a` as well.
            while path := path.rpartition(":")[0]:
                if path not in self._folders:
                    yield "parent", path, path[1:].replace(":", "/")
        if self.is_computed:
            yield "computed_layout", None, ""
        if self.names_build_files:
            yield "named_build_files", None, ""
