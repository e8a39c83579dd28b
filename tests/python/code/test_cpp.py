"""What the readers of C, C++ and their build files say, and how the graph describes it."""

import json

import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.api.symbols import Symbol
from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.code.tables import Call
from codekb_extract.subjects.packages.tables import IncludeFolder, Manifest, Requirement


def read(name, text):
    return read_file(name, text.encode()).rows


def names(rows):
    return [symbol.name for symbol in rows[Symbol]]


def calls(rows):
    return sorted((call.line, call.name) for call in map(Call._make, rows[Call]))


@pytest.mark.parametrize(
    ("name", "text", "symbols"),
    [
        ("a.c", "API int CALL open_it(char FAR *path) NOTHROW {}", ["open_it"]),
        ("a.c", "local unsigned long hash(UNUSED int seed, int size UNUSED) {}", ["hash"]),
        ("a.c", "static int __init start(void) {}\nmodule_init(start)\nint x;", ["start", "x"]),
        ("a.c", "char * EXPORT copy(to) char *to; {}\nint old OF((int a));", ["copy"]),
        ("a.c", "static void (*pick(int n))(int) {}\nvoid (*hook)(int);", ["pick", "hook"]),
        ("a.c", "int PREFIX(scan)(char *text) {}", ["PREFIX(scan)"]),
        ("a.c", "struct PACKED cell { COMMON; int size; };", ["cell", "cell.size"]),
        ("a.c", "struct a { enum op op : 2; };", ["a", "a.op"]),
        ("a.c", "void f() {\n" + "STEP(1)\n" * 3000 + "}", ["f"]),
        ("a.c", "enum op { OPS(X) LAST DEPRECATED = 9 };", ["op", "op.LAST"]),
        ("a.h", "typedef struct { int new; } class;", ["class", "class.new"]),
        ("a.h", "#ifdef __cplusplus\nclass A {};\n#endif\nint f(int a) {}", ["f"]),
        ("a.h", "class EXPORT DB final : public Base {};", ["DB"]),
        ("a.cc", "class A { Q_OBJECT\npublic slots:\n void f() {} };", ["A", "A.f()"]),
        ("a.cc", "struct A { CONSTEXPR A(int a) NOEXCEPT : b(a) {} };", ["A", "A.A(int)"]),
        ("a.cc", "INLINE A::operator bool() const {}", ["A.operator bool()"]),
        ("a.cc", "template <class T> requires B<T> T f(T a = {}) {}", ["f(T)"]),
        ("a.cc", 'TEST_SUITE("s") { TEST_CASE("a, b") {} }', ["a, b"]),
        ("a.mm", "namespace n { void f() {} }", ["f()"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_declarations_are_read_through_their_macros(name, text, symbols):
    rows = read(name, text)
    assert (names(rows), rows[Problem]) == (symbols, [])


def test_a_body_that_cannot_be_parsed_costs_no_other_function():
    rows = read(
        "a.cc", "void f() {\n CHECK(if (a) b(); else, int n;;);\n ) ( ]\n}\nvoid g() { h(); }"
    )
    assert names(rows) == ["f()", "g()"]
    assert {(2, "b"), (5, "h")} <= set(calls(rows))
    assert [problem.reason[:12] for problem in rows[Problem]] == ["syntax error"]


def test_a_branch_that_is_left_out_is_a_problem():
    rows = read("a.c", "void f() {\n#if A\nif (a()) {\n#else\nif (b()) {\n#endif\n}}")
    assert calls(rows) == [(5, "b")]
    assert [problem.line for problem in rows[Problem]] == [2]


def test_matlab_is_not_read_as_objective_c():
    rows = read("a.m", "function y = twice(x)\n  y = 2 * x;\nend\n")
    assert (names(rows), len(rows[Problem])) == ([], 1)


def test_cmake_gives_a_project_its_requirements_and_include_folders():
    rows = read(
        "CMakeLists.txt",
        """set(NAME till)  # find_package(Commented)
        project(${NAME} VERSION 2.1)
        find_package(ZLIB 1.2 REQUIRED)
        FetchContent_Declare(fmt GIT_REPOSITORY https://example.com/fmt.git GIT_TAG 9.1.0)
        find_package(${CHOSEN})
        target_include_directories(till PUBLIC api "${CMAKE_SOURCE_DIR}/common" ${UNKNOWN}/x)
        """,
    )
    assert [(project.name, project.version) for project in rows[Manifest]] == [("till", "2.1")]
    assert [(r.name, r.version) for r in rows[Requirement]] == [("ZLIB", "1.2"), ("fmt", "9.1.0")]
    assert rows[IncludeFolder] == [("api", "own"), ("./common", "top")]
    assert [problem.line for problem in rows[Problem]] == [5]


def test_a_compilation_database_gives_include_folders():
    entries = [
        {"directory": "/b", "command": "cc -I/src/api -isystem ../lib -c a.c"},
        {"directory": "/b", "arguments": ["cc", "-I", "/src/api", "b.c"]},
    ]
    rows = read("compile_commands.json", json.dumps(entries))
    assert [row.folder for row in rows[IncludeFolder]] == ["/src/api", "/b/../lib"]


def test_a_definition_has_the_doc_comment_of_its_prototype(graph):
    docs = graph.sql("""
        select name, attrs ->> 'doc' from kb_nodes
        where name in ('ledger_open', 'Crate.seal(bool)', 'Till.take:as:') order by name
    """)
    assert list(docs) == [
        ("Crate.seal(bool)", "Seals the crate."),
        ("Till.take:as:", "Takes a payment."),
        ("ledger_open", "Opens an empty ledger."),
    ]


def test_tests_are_named_as_their_runners_take_them(graph):
    selectors = graph.sql("select runner, selector from tests('depot.pack') order by runner")
    assert list(selectors) == [
        ("catch2", "'*a crate is sealed*'"),
        ("googletest", "--gtest_filter=CrateTest.Weighs"),
    ]
