"""What the readers of Swift, Scala, Dart and others say of one file. Snapshots test the edges."""

import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.api.symbols import Symbol
from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.code.tables import Call
from codekb_extract.subjects.packages.tables import Manifest, Requirement
from support import skip_without_grammar


def read(path, code):
    skip_without_grammar(path)
    return read_file(path, code.encode())


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("path", "code", "expected"),
    [
        (
            "a.swift",
            "extension A {\n/// Pays é.\n@MainActor private func pay(to a: B, _ n: Int) {\n}\n}",
            ("A.pay(to: B, _: Int)", "method", "private func pay(to a: B, _ n: Int)", 3, 4),
        ),
        (
            "a.scala",
            "object A {\n/** Pays é. */\ndef pay(n: Int)(to: B): C = {\n}\n}",
            ("A.pay(Int)", "method", "def pay(n: Int)(to: B): C", 3, 4),
        ),
        (
            "a.dart",
            "class A {\n/// Pays é.\n@override\nint pay(int n) {\n}\n}",
            ("A.pay", "method", "int pay(int n)", 3, 5),
        ),
        (
            "a.groovy",
            "class A {\n/** Pays é. */\nstatic class B {\n}\n}",
            ("A.B", "class", "static class B", 3, 4),
        ),
        (
            "a.zig",
            "const A = struct {\n/// Pays é.\npub fn pay(n: u8) void {\n}\n};",
            ("A.pay", "method", "pub fn pay(n: u8) void", 3, 4),
        ),
        (
            "a.sol",
            "contract A {\n/// Pays é.\nfunction pay(uint n) external {\n}\n}",
            ("A.pay(uint)", "method", "function pay(uint n) external", 3, 4),
        ),
        (
            "a.tf",
            '# Pays é.\ndata "bank" "pay" {\n}',
            ("data.bank.pay", "variable", 'data "bank" "pay"', 2, 3),
        ),
        (
            "a.graphql",
            'type A {\n"Pays é."\npay(n: Int): B\n}',
            ("A.pay", "field", "pay(n: Int): B", 3, 3),
        ),
        (
            "a.proto",
            "service A {\n// Pays é.\nrpc Pay(B) returns (C) {\n}\n}",
            ("A.Pay", "method", "rpc Pay(B) returns (C)", 3, 4),
        ),
    ],
)
def test_a_symbol_is_described(path, code, expected, line_end):
    facts = read(path, f"{code}\n".replace("\n", line_end))
    last = facts.rows[Symbol][-1]
    assert (last.name, last.kind, last.signature, last.line_start, last.line_end) == expected
    assert last.doc == "Pays é."
    assert facts.rows[Problem] == []


@pytest.mark.parametrize(
    ("code", "calls"),
    [
        ("log.info 'a, b', c\n", [("info", 2)]),
        ("mail to: a,\n  cc: b // both\n", [("mail", 1)]),
        ("xs.findAll { it }.inject(0) { a, b -> a }\n", [("findAll", 1), ("inject", 2)]),
        ("for (String s : list()) { if (s) { use s } }\n", [("list", 0), ("use", 1)]),
        ("static void f(final A a) {\n  final b = g()\n  A c\n}\n", [("g", 0)]),
        ("f()\n[a, b].each { }\ndef c = g d: 1\n", [("each", 1), ("f", 0), ("g", 1)]),
        ("try { f() } catch (e) { }\n", [("f", 0)]),
    ],
)
def test_groovy_that_its_grammar_lacks_is_read(code, calls):
    facts = read("a.groovy", code)
    assert facts.rows[Problem] == []
    written = [Call(*row) for row in facts.rows[Call]]
    assert sorted((call.name, call.arity) for call in written) == calls


@pytest.mark.parametrize("path", ["a.graphql", "a.proto"])
def test_a_broken_schema_is_a_problem_at_its_line(path):
    (problem,) = read(path, "\nenum A {{\n").rows[Problem]
    assert (problem.line, problem.reason[:12]) == (2, "syntax error")


def test_a_pubspec_names_its_package_and_what_it_needs():
    code = "name: a\ndependencies:\n  b: ^1.10\n  c: {path: ../c}\ndev_dependencies:\n  d:\n"
    facts = read("pubspec.yaml", code)
    assert [(m.registry, m.name) for m in facts.rows[Manifest]] == [("pub", "a")]
    assert [(r.name, r.version, r.path, r.is_dev) for r in facts.rows[Requirement]] == [
        ("b", "^1.10", None, False),
        ("c", None, "../c", False),
        ("d", None, None, True),
    ]
