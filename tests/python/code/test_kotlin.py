"""What Kotlin's reader says of one file. The snapshots test how its names resolve."""

import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.api.symbols import Symbol
from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.code.tables import Call


def read(code):
    facts = read_file("a.kt", code.encode())
    assert facts.rows[Problem] == []
    return facts


def test_a_symbol_is_described():
    code = """package farm.yard

class Barn
/** Stacks the bales. */
@Deprecated("no") @JvmOverloads
internal suspend fun <T> List<T>.`stack up`(high: Int? = null, vararg rest: String): Barn = Barn()
"""
    _, stack = read(code).rows[Symbol]
    assert stack.name == "stack up(List<T>, Int?, String...)"
    assert (stack.namespace, stack.line_start, stack.doc) == ("farm.yard", 5, "Stacks the bales.")
    assert (stack.visibility, stack.modifiers, stack.return_type) == (
        "internal",
        ["suspend"],
        "Barn",
    )
    assert stack.attributes == ['@Deprecated("no")', "@JvmOverloads"]
    assert stack.signature.startswith("internal suspend fun <T> List<T>.`stack up`(high: Int?")
    assert code[stack.byte_start :].startswith("@Deprecated")


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("@A\n@B(1)\nfun f() {}\n@C\nannotation class D\n", ["f()", "D"]),
        ("@B(1) enum class E { A }\n", ["E", "E.A"]),
        ("class A { fun f() {} }\nfun interface I { fun g() }\n", ["A", "A.f()", "I", "I.g()"]),
        ("class A\n  @Inject\n  internal constructor(val b: B)\n", ["A", "A.b"]),
        ('class A {\n  val b: B\n    @JvmName("b") get\n\n  fun f()\n}\n', ["A", "A.b", "A.f()"]),
        ("context(log: Logger)\nfun f() {}\n", ["f()"]),
    ],
)
def test_the_declarations_that_the_grammar_misreads_are_found(code, names):
    assert [symbol.name for symbol in read(code).rows[Symbol]] == names


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ("make<Bale>(1)\nmake<Bale> { }", ["make", "make"]),
        ('val a = 1\nget("/") { }\nval b = 2\nset(b)', ["get", "set"]),
        ("open(1)\nsuspend { stack() }\nin1.close()", ["close", "open", "stack", "suspend"]),
        ("when (a) {\n  is Bale if isDry() -> continue@outer\n}", ["isDry"]),
        ('@Suppress("x")\nfor (a in b) { stack() }', ["stack"]),
        ('!isDry(1)\nprint($$"a")', ["isDry", "print"]),
    ],
)
def test_the_calls_that_the_grammar_misreads_are_found(body, names):
    calls = map(Call._make, read(f"fun f() {{\n{body}\n}}\n").rows[Call])
    assert sorted(call.name for call in calls) == names
