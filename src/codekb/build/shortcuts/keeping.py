"""What one build in a process leaves for the next: the parsed, linked and compiled project."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from dbt.compilation import Compiler

from codekb.build.shortcuts.replacing import replaced


@dataclass
class Project:
    manifest: Any = None
    graph: Any = None


_kept: list[Project] = []


@contextmanager
def kept_project() -> Iterator[Any]:
    """Gives the manifest to run dbt with, or None. A block that raises leaves nothing behind.

    The project depends on no graph, so it serves them all.
    """
    project = _kept.pop() if _kept else Project()
    link, compile_node = Compiler.compile, Compiler.compile_node

    def link_once(compiler: Any, manifest: Any, *args: Any, **options: Any) -> Any:
        if manifest is not project.manifest:
            project.manifest, project.graph = manifest, link(compiler, manifest, *args, **options)
        return project.graph

    def compile_once(compiler: Any, node: Any, *args: Any, **options: Any) -> Any:
        # Compiled again, a model would lose the ephemeral ones that dbt has put into it.
        if node.resource_type in ("model", "test") and node.extra_ctes_injected:
            return node
        return compile_node(compiler, node, *args, **options)

    with replaced(Compiler, "compile", link_once), replaced(Compiler, "compile_node", compile_once):
        yield project.manifest
    _kept.append(project)
