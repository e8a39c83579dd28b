"""A script sees its own functions, those that it sources, and those of what sources it."""

import re
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.containers import Containers
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.nodes import (
    child_of,
    lines_above,
)
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, VALUE

COMMENT = re.compile(r"#(?!!| ?shellcheck ) ?|# ?shellcheck .*")
WRITTEN_END = re.compile(r"(?:^(?!/)|[$)}].*?/)((?:[\w.@+-]+/)*[\w.@+-]+)$")
"""The part of a path that is spelled out: `lib/log.sh` in `$ROOT/lib/log.sh`."""
DOTS = re.compile(r"^(\.\.?/)+")


class Bash(Language):
    family = "bash"
    grammar = "tree_sitter_bash:language"
    identifiers = frozenset({"variable_name"})
    spaces: ClassVar = {"function": CALL, "value": VALUE, "local": VALUE}

    def begin(self) -> None:
        self._names = Containers(self)
        self._variables: set[str] = set()
        self.add_star_import(self._names.includers, shared=False)

    def declare_function(self, node: Node, parts: Parts, variant: str) -> None:
        # Even a function within another is global, once that one has run.
        name, body = self.text(parts["name"][0]), parts["body"][0]
        function = self._names.define("function", name, node, parent=self.file, body=body)
        function.doc, function.is_conditional = lines_above(self, node.start_byte, COMMENT), True
        self.open_scope(node, function, is_function=True)

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        name = self.text(parts["name"][0])
        if variant == "local":
            if self.scope.is_function:
                self.bind(name, parts["name"][0].end_byte)
        elif name not in self._variables:
            self._variables.add(name)
            variable = self._names.define("variable", name, node)
            variable.doc = lines_above(self, node.start_byte, COMMENT)

    def declare_source(self, node: Node, parts: Parts, variant: str) -> None:
        """The folder in front is only known at run time, so the rest is sought upwards."""
        if written := WRITTEN_END.search(re.sub("[\"']", "", self.text(parts["module"][0]))):
            self._names.include(self.file, DOTS.sub("", written[1]), node)

    def read_command(self, node: Node, parts: Parts, variant: str) -> None:
        name = self.text(node)
        if name not in (".", ":", "source"):
            path = self.path([name], node, CALL) if child_of(node, "word") else None
            self._names.use(path, name, node, is_call=True)

    def read_word(self, node: Node, parts: Parts, variant: str) -> None:
        name = self.text(node)
        if node.id not in self.ignored and not name.isdigit():
            path = self.path([name], node, CALL if variant == "handler" else VALUE)
            self._names.use(path, name, node, is_call=False)
