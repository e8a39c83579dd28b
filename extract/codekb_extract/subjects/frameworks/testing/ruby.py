"""The tests and hooks of RSpec and Minitest, and what `let` and `subject` define."""

import re
from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.ruby.syntax import CONSTANTS, arguments, word
from codekb_extract.subjects.code.scopes import Declaration, LazyValue
from codekb_extract.subjects.code.tables import CALL
from codekb_extract.subjects.frameworks.testing.parts import Parts
from codekb_extract.subjects.frameworks.testing.suites import Block, declare_blocks

KINDS = {
    **dict.fromkeys(("it", "specify", "example", "scenario", "test", "xit", "fit"), "test"),
    **dict.fromkeys(("describe", "context", "feature", "xdescribe", "xcontext"), "suite"),
    **dict.fromkeys(("shared_examples", "shared_examples_for", "shared_context"), "suite"),
    **dict.fromkeys(("before", "after", "around", "background", "setup", "teardown"), "hook"),
}
HELPERS = ("let", "let!", "let_it_be", "subject", "subject!")
HOOKS = ("setup", "teardown", "before_setup", "after_teardown")
SPEC = re.compile(rb"(?m)^\s*(RSpec\.)?(describe|feature|shared_examples\w*)[ (]")
CASE = re.compile(r"Test(Case)?\b|\bTest[A-Z]|Spec\b")


def add_tests(reader: Language, parts: Parts) -> None:
    is_spec = bool(SPEC.search(reader.data))
    if not is_spec and b"Test" not in reader.data:
        return
    for method in reader.declarations:
        if method.kind == "method" and _is_case(method.parent):
            if method.name.startswith("test_"):
                method.is_test = True
                parts.add("test", method.parent, method, method.name)
            elif method.name in HOOKS:
                parts.add("hook", method.parent, method, method.name, "minitest.hook")
    declare_blocks(reader, parts, _blocks(reader, is_spec=is_spec))


def _is_case(class_: Declaration | None) -> bool:
    return bool(class_ and class_.role == "type" and CASE.search(class_.signature or ""))


def _blocks(reader: Language, *, is_spec: bool) -> Iterator[Block]:
    for captures, _ in reader.calls.values():
        name, call = reader.text(captures["callee"][0]), captures["call"][0]
        body = call.child_by_field_name("block") if name in KINDS or name in HELPERS else None
        receiver = body and call.child_by_field_name("receiver")
        if body is None or (receiver and reader.text(receiver) != "RSpec"):
            continue
        owner = reader.scope_at(call.start_byte).owner
        if owner.role == "function" or not (is_spec or _is_case(owner)):
            continue
        first = next(iter(arguments(reader, call)[0]), None)
        if name in HELPERS:
            _define_helper(reader, call, name, first, body)
        else:
            if KINDS[name] == "suite" and first and first.type in CONSTANTS:
                _describe_class(reader, body, first)
            yield Block(call, name, KINDS[name], None if KINDS[name] == "hook" else first)


def _bind(reader: Language, name: str, position: int, value: LazyValue) -> None:
    """Give the block at a position a method that is no symbol."""
    scope = reader.scope_at(position)
    method = reader.declare(name, "function", scope.node, parent=scope.owner)
    method.placement, method.values = "none", [value]
    binding = reader.bind(name, scope.start, scope=scope)
    binding.declaration, binding.spaces = method, CALL


def _describe_class(reader: Language, body: Node, class_: Node) -> None:
    _bind(reader, "described_class", body.start_byte, class_)
    if b"subject" in reader.data and not re.search(rb"\bsubject!? *[({d]", reader.data):
        _bind(reader, "subject", body.start_byte, partial(reader.instance_of, class_))


def _define_helper(
    reader: Language, call: Node, macro: str, first: Node | None, body: Node
) -> None:
    """It is part of its suite, which runs for each test, so it only has to carry a type."""
    for name in filter(None, (word(reader, first), "subject" * macro.startswith("subject"))):
        _bind(reader, name, call.start_byte, body)
