"""PHPUnit's tests and hooks, and Pest's blocks."""

import re
from collections.abc import Iterator
from functools import partial

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import CALL
from codekb_extract.subjects.frameworks.testing.parts import Parts
from codekb_extract.subjects.frameworks.testing.suites import Block, declare_blocks

HOOKS = ("setUp", "tearDown", "setUpBeforeClass", "tearDownAfterClass")
MARK = re.compile(r"""(?:^|\\)(Test|Before|After|DataProvider)(?:Class)?\b(?:\(["'](\w+))?""")
TAG = re.compile(r"(?m)^@(before|after|dataProvider)(?:Class)?\b *(\w*)")
KINDS = {
    **dict.fromkeys(("it", "test"), "test"),
    **dict.fromkeys(("beforeEach", "afterEach", "beforeAll", "afterAll"), "hook"),
    "describe": "suite",
}
PEST = re.compile(rb"(?m)^(it|test|describe)\(")


def add_tests(reader: Language, parts: Parts) -> None:
    if b"Test" in reader.data:
        for method in [d for d in reader.declarations if d.kind == "method"]:
            _add_method(reader, parts, method)
    if PEST.search(reader.data):
        declare_blocks(reader, parts, _blocks(reader))


def _add_method(reader: Language, parts: Parts, method: Declaration) -> None:
    class_ = method.parent
    marks = {word.lower(): name for text in method.attributes for word, name in MARK.findall(text)}
    marks |= {word.lower(): name for word, name in TAG.findall(method.doc or "")}
    is_in_case = class_ is not None and class_.name.endswith(("Test", "TestCase", "Tests"))
    if "test" in marks or (is_in_case and method.name.startswith("test")):
        method.is_test = True
        parts.add("test", class_, method, method.name)
    elif method.name in HOOKS or marks.keys() & {"before", "after"}:
        parts.add("hook", class_, method, method.name, "phpunit.hook", reaches_nested=False)
    if provider := marks.get("dataprovider"):
        reader.deferred.append(partial(_mention, reader, method, provider))


def _mention(reader: Language, test: Declaration, provider: str) -> None:
    method = reader.build.member(reader.self_value(test.parent), provider, CALL)
    reader.mention(method, provider, test.node)


def _blocks(reader: Language) -> Iterator[Block]:
    for captures, variant in reader.calls.values():
        word = reader.text(captures["callee"][0])
        if not variant and word in KINDS:
            call = captures["call"][0]
            given = reader.children(call.child_by_field_name("arguments"))
            while call.parent and call.parent.type == "member_call_expression":
                call = call.parent  # As in `it(...)->with(...)`.
            if given:
                yield Block(call, word, KINDS[word], None if KINDS[word] == "hook" else given[0])
