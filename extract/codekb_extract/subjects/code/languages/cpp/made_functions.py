"""The functions whose head a macro makes, such as `TEST(Cart, Total) { ... }`."""

import re
from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.cpp.places import Places
from codekb_extract.subjects.code.languages.cpp.preprocessor.tokens import Tokens
from codekb_extract.subjects.code.languages.cpp.syntax import position

DOCTEST = re.compile(rb"""include [<"][\w/]*doctest""")
ARGUMENT = re.compile(r'"((?:[^"\\]|\\.)*)"|([^,\s][^,]*)')


class TestMacro(NamedTuple):
    name: tuple[int, ...]
    """The arguments that make up the test's name."""
    fixture: int | None = None
    """The argument that names the class whose members the test sees."""


TEST_MACROS = {
    # GoogleTest, CppUTest, Unity and Criterion
    **dict.fromkeys(("TEST", "GTEST_TEST", "Test"), TestMacro((0, 1))),
    **dict.fromkeys(("TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P"), TestMacro((0, 1), 0)),
    # Catch2 and doctest
    **dict.fromkeys(
        ("TEST_CASE", "SCENARIO", "TEMPLATE_TEST_CASE", "TEST_CASE_TEMPLATE"), TestMacro((0,))
    ),
    **dict.fromkeys(("TEST_CASE_METHOD", "TEST_CASE_FIXTURE"), TestMacro((1,), 0)),
    # Boost.Test and Check
    **dict.fromkeys(
        ("BOOST_AUTO_TEST_CASE", "BOOST_AUTO_TEST_CASE_TEMPLATE", "START_TEST"), TestMacro((0,))
    ),
    "BOOST_FIXTURE_TEST_CASE": TestMacro((0,), 1),
}
BENCHMARK_FIXTURES = ("BENCHMARK_F", "BENCHMARK_DEFINE_F")


class MadeFunctions:
    def __init__(self, reader: Language, places: Places, tokens: Tokens) -> None:
        self._reader, self._places, self._heads = reader, places, tokens.made
        self._framework = "DOCTEST_" if DOCTEST.search(reader.data) else ""
        """Its macros have the names of Catch2's, and these longer ones too."""

    def is_made(self, name: Node) -> bool:
        return name.start_byte in self._heads

    def define(self, node: Node, name: Node) -> None:
        reader, places = self._reader, self._places
        start, end = self._heads[name.start_byte]
        head = one_line(reader.text_between(start, end))
        macro, _, rest = (piece.strip() for piece in head.partition("("))
        arguments = [(string or plain).strip() for string, plain in ARGUMENT.findall(rest[:-1])]
        test = TEST_MACROS.get(macro)
        fixture = test.fixture if test else 0 if macro in BENCHMARK_FIXTURES else None
        classes = re.findall(r"\w+", arguments[fixture].partition("<")[0]) if (
            fixture is not None and fixture < len(arguments)
        ) else []  # fmt: skip
        if classes:
            places.enter_classes(classes, node)
            reader.deferred.append(
                partial(self._use, classes[-1], places.classes[reader.scope.owner], start)
            )
        names = [arguments[n] for n in test.name if n < len(arguments)] if test else []
        function = places.define("function", names[-1] if names else head, node, end)
        function.label, function.placement = ".".join(names) or head, "none"
        function.is_test, function.attributes = (
            bool(names),
            [self._framework + macro] if names else [],
        )
        reader.deferred.append(partial(self._invoke, macro, start))
        reader.open_scope(node, function, is_function=True)

    def _use(self, name: str, path: int, offset: int) -> None:
        self._reader.mention(self._reader.build.named(name, path), name, position(offset))

    def _invoke(self, macro: str, offset: int) -> None:
        reader, at = self._reader, position(offset)
        reader.mention(reader.named_value(macro, at), macro, at)
