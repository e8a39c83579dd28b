"""Makes symbols of the `describe` and `it` blocks of JavaScript's test runners, and their hooks."""

import re
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.names import is_global
from codekb_extract.subjects.code.languages.typescript.syntax import (
    PRIMITIVES,
    field,
    function_in,
    unwrap,
)
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import CALL
from codekb_extract.subjects.frameworks.testing.parts import Parts

RUNNERS = re.compile(
    r"vitest|@jest/globals|mocha|(node|bun):test|@?playwright/(test|experimental-ct-\w+)|ava|tape?"
)
KINDS = {
    **dict.fromkeys(("it", "test", "specify", "fit", "xit", "xtest", "xspecify"), "test"),
    **dict.fromkeys(("describe", "context", "suite", "fdescribe", "xdescribe"), "suite"),
    **dict.fromkeys(("beforeEach", "afterEach", "beforeAll", "afterAll"), "hook"),
    **dict.fromkeys(("before", "after", "aroundEach", "aroundAll"), "hook"),
    **dict.fromkeys(("setup", "teardown", "suiteSetup", "suiteTeardown"), "hook"),
}
MODIFIERS = {
    *("each", "for", "only", "skip", "todo", "skipIf", "runIf", "fail", "fails", "failing"),
    *("fixme", "concurrent", "sequential", "serial", "parallel", "shuffle", "always"),
}
STRINGS = ("string", "template_string")
FIRST_NAME = re.compile(rb"[\w$]+")
ASSERTION = re.compile(rb"\b(expect|assert)\b")
MAX_TITLE = 300


class Blocks:
    def __init__(self, reader: Language, parts: Parts) -> None:
        self._reader, self._parts = reader, parts
        self._imported: dict[str, list[str]] = {}
        """What a runner calls each name that the file has from one."""
        for declaration in reader.declarations:
            self._note_import(declaration)

    def declare(self) -> None:
        """A block opens no scope, since its function does. Its parent is the block around it."""
        found = sorted(self._blocks(), key=lambda block: block[0].start_byte)
        if all(KINDS[word] == "hook" for _, word, _ in found):
            return
        reader, around = self._reader, [self._reader.file]
        for call, word, modifiers in found:
            while around[-1].end <= call.start_byte:
                around.pop()
            kind, arguments = KINDS[word], reader.children(field(call, "arguments"))
            has_title = kind != "hook" and len(arguments) > 1
            name = (self._title(arguments[0]) if has_title else "") or word
            block = reader.declare(name, "block", call, kind, around[-1])
            block.placement, block.modifiers, block.is_test = "none", modifiers, True
            title = one_line(reader.text(arguments[0]))[:MAX_TITLE] if has_title else ""
            block.signature = f"{'.'.join([word, *modifiers])}({title})"
            around.append(block)
            if kind == "test":
                self._parts.add("test", block.parent, block, name)
            elif kind == "hook":
                self._parts.add("hook", block.parent, block, rule="describe.hook")
            else:  # A suite's own statements prepare for its tests too.
                self._parts.add("hook", block, block, rule="describe.body")

    def _note_import(self, declaration: Declaration) -> None:
        if declaration.role == "alias" and isinstance(declaration.target, int):
            path = self._reader.build.paths[declaration.target]
            if RUNNERS.fullmatch(path.specifier or ""):
                # Where a runner's module is itself called, it declares a test.
                self._imported[declaration.name] = [*path.names] or ["default"]
        elif declaration.role == "value" and declaration.node.type == "variable_declarator":
            first, names = self._chain(field(declaration.node, "value"))
            if first and names[-1:] == ["extend"] and self._meaning(first):
                self._imported[declaration.name] = ["test"]

    def _blocks(self) -> Iterator[tuple[Node, str, list[str]]]:
        """Each call that declares a block, with the runner's word for it and its modifiers."""
        reader = self._reader
        starts = {name.encode() for name in (*KINDS, *self._imported)}
        for captures, _ in reader.calls.values():
            callee = captures["callee"][0]
            start = FIRST_NAME.match(reader.data, callee.start_byte)
            if not start or start[0] not in starts:
                continue
            first, names = self._chain(callee)
            meaning = self._meaning(first) if first else []
            names = ["test" if name == "default" else name for name in meaning + names]
            words = [name for name in names if name not in MODIFIERS]
            call = captures["call"][0]
            if meaning and words and KINDS.keys() >= {*words} and self._fits(call, words[-1]):
                yield call, words[-1], [name for name in names if name in MODIFIERS]

    def _chain(self, node: Node | None) -> tuple[Node | None, list[str]]:
        """The `test` of `test.only.each(rows)`, and the names after it."""
        names: list[str] = []
        while (node := unwrap(node)) and node.type in ("member_expression", "call_expression"):
            if node.type == "member_expression":
                names.insert(0, self._reader.text(node.children[-1]))
            node = node.child(0)
        return node if node and node.type == "identifier" else None, names

    def _meaning(self, node: Node) -> list[str]:
        """What a runner calls the name at `node`. Nothing, if the name is the file's own."""
        reader, name = self._reader, self._reader.text(node)
        found = reader.find(name, node.start_byte, CALL)
        declaration = found[0].declaration if isinstance(found, list) else found
        if name in self._imported and declaration:
            return self._imported[name]
        if name not in KINDS or declaration is None:
            return []
        if isinstance(found, Declaration):
            return [name] if is_global(name, found) else []
        # Projects extend a runner's `test` in a module of their own, which one file cannot see.
        return [name] if declaration.role == "alias" and self._has_assertion else []

    @cached_property
    def _has_assertion(self) -> bool:
        return ASSERTION.search(self._reader.data) is not None

    def _fits(self, call: Node, word: str) -> bool:
        """Whether the arguments are those of a block, and not those of `each` or `skipIf`."""
        is_called = call.parent and call.parent.type == "call_expression"
        arguments = [] if is_called else self._reader.children(field(call, "arguments"))
        if not arguments or call.type != "call_expression":
            return False
        if KINDS[word] == "hook":
            return arguments[-1].type not in PRIMITIVES
        if arguments[0].type in STRINGS:
            return any(node.type not in PRIMITIVES for node in arguments[1:])
        return any(map(function_in, arguments[KINDS[word] == "test" :]))

    def _title(self, node: Node) -> str:
        text = self._reader.text(node)
        if node.type in STRINGS:
            text = re.sub(r"""\\(["'`\\])""", r"\1", text[1:-1])
        return " ".join(text.split())[:MAX_TITLE]
