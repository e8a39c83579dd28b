"""A query file, a few settings and a seed row make a language, with each module strategy.

Four small languages borrow grammars that are installed. They are added to a copy of the project,
just as docs/adding-a-language.md says, and one build serves all the tests.
"""

import csv
import shutil
from typing import NamedTuple

import pytest

import codekb
from support import PROJECT, cli, write_files

PARTS = ("extract", "src", "macros", "models", "seeds", "tests/dbt")
PACKAGE = """
from codekb_extract.api.reader import Reader
from codekb_extract.subjects.code.language import Language

READERS = (Reader("{name}", ("*.{name}",), __name__ + ":Small.read", "{name}"),)

class Small(Language):
    family = "{name}"
    grammar = "{grammar}"
    identifiers = frozenset({{"identifier", "type_identifier"}})
    implicit_members = True
"""


class Small(NamedTuple):
    grammar: str
    row: dict
    query: str
    files: dict
    edges: list
    unresolved: list


LANGUAGES = {
    "path": Small(
        "tree_sitter_typescript:language_typescript",
        {"module_paths": "?.path ?/index.path"},
        """
        (import_statement
          (_ (_ (import_specifier name: (_) @imported alias: (_)? @name))) source: (_) @module)
          @import
        (function_declaration name: (_) @name body: (_) @body) @definition.function
        (call_expression function: (_) @callee arguments: (_) @arguments) @call
        """,
        {
            "app/main.path": """import { pay as buy } from "../pay"
                import { tax } from "lib/tax"
                import { gone } from "./gone"
                import { outside } from "outside"
                function main() { buy(); tax(); hidden() }""",
            "app/beside.path": "function hidden() {}",
            "pay/index.path": "function pay() {}",
            "lib/tax.path": "function tax() {}",
        },
        [
            "app/main.path: main CALLS lib/tax.path: tax",
            "app/main.path: main CALLS pay/index.path: pay",
            "app/main.path: main.path IMPORTS lib/tax.path: tax.path",
            "app/main.path: main.path IMPORTS pay/index.path: index.path",
        ],
        [("./gone", "missing"), ("hidden", "external"), ("outside", "external")],
    ),
    "folder": Small(
        "tree_sitter_go:language",
        {},
        """
        (import_spec name: (_) @name path: (_) @module) @import
        (type_spec name: (_) @name) @definition.struct
        (function_declaration name: (_) @name body: (_) @body) @definition.function
        (method_declaration receiver: (_ (_ type: (_) @owner.anywhere)) name: (_) @name)
          @definition.method
        (function_declaration parameters: (_ (_ name: (_) @name type: (_) @type) @parameter))
        (call_expression function: (_) @callee arguments: (_) @arguments) @call
        (selector_expression operand: (_) @receiver field: (_) @name) @member
        """,
        {
            "app/main.folder": 'import p "pay"\nfunc main(c Cart) { p.Pay(); c.Add(); Pay() }\n',
            "app/cart.folder": "type Cart struct {}\n",
            "app/add.folder": "func (c Cart) Add() {}\n",
            "pay/pay.folder": "func Pay() { tax() }\n",
            "pay/tax.folder": "func tax() {}\n",
        },
        [
            "app/main.folder: main CALLS app/add.folder: Cart.Add",
            "app/main.folder: main CALLS pay/pay.folder: Pay",
            "app/main.folder: main.folder IMPORTS pay/pay.folder: pay.folder",
            "app/main.folder: main.folder IMPORTS pay/tax.folder: tax.folder",
            "pay/pay.folder: Pay CALLS pay/tax.folder: tax",
        ],
        [("Pay", "external")],
    ),
    "namespace": Small(
        "tree_sitter_java:language",
        {},
        """
        (package_declaration (_) @name) @namespace
        (import_declaration (scoped_identifier) @path .) @import
        (import_declaration (_) @module (asterisk)) @import.all
        (class_declaration name: (_) @name body: (_) @body) @definition.class
        (method_declaration name: (_) @name body: (_) @body) @definition.method
        (formal_parameter type: (_) @type name: (_) @name) @parameter
        (method_invocation object: (_)? @receiver name: (_) @callee arguments: (_) @arguments) @call
        """,
        {
            "a/Main.namespace": """package shop.app; import shop.pay.Bank; import shop.tax.*;
                class Main { void run(Bank b) { b.pay(); Tax.add(); Cart.fill(); Far.go(); } }""",
            "b/Cart.namespace": "package shop.app; class Cart { void fill() {} }",
            "c/Bank.namespace": """package shop.pay;
                class Bank { void pay() { log(); } void log() {} }""",
            "d/Tax.namespace": "package shop.tax; class Tax { void add() {} }",
            "a/Far.namespace": "package shop.far; class Far { void go() {} }",
            "e/One.namespace": "class One { void one() { Two.two(); } }",
            "f/Two.namespace": "class Two { void two() {} }",
        },
        [
            "a/Main.namespace: Main.namespace IMPORTS c/Bank.namespace: Bank.namespace",
            "a/Main.namespace: Main.namespace IMPORTS d/Tax.namespace: Tax.namespace",
            "a/Main.namespace: Main.run CALLS b/Cart.namespace: Cart.fill",
            "a/Main.namespace: Main.run CALLS c/Bank.namespace: Bank.pay",
            "a/Main.namespace: Main.run CALLS d/Tax.namespace: Tax.add",
            "c/Bank.namespace: Bank.pay CALLS c/Bank.namespace: Bank.log",
            "e/One.namespace: One.one CALLS f/Two.namespace: Two.two",
        ],
        [("go", "external")],
    ),
    "global": Small(
        "tree_sitter_python:language",
        {"module_separator": ".", "module_paths": "?.global"},
        """
        (import_statement name: (_) @module) @import
        (function_definition name: (_) @name body: (_) @body) @definition.function
        (call function: (_) @callee arguments: (_) @arguments) @call
        """,
        {
            "main.global": "import lib.pay\ndef main(): pay(); tax(); log()\ndef log(): pass\n",
            "lib/pay.global": "def pay(): log()\n",
            "lib/tax.global": "def tax(): pass\ndef log(): pass\n",
        },
        [
            "main.global: main CALLS lib/pay.global: pay",
            "main.global: main CALLS lib/tax.global: tax",
            "main.global: main CALLS main.global: log",
            "main.global: main.global IMPORTS lib/pay.global: pay.global",
        ],
        [("log", "ambiguous")],
    ),
}


def add_language(project, name, language):
    folder = project / "extract/codekb_extract/subjects/code/languages" / f"by_{name}"
    package = PACKAGE.format(name=name, grammar=language.grammar)
    write_files(folder, {"__init__.py": package, f"{name}.scm": language.query})
    with open(project / "seeds/language_families.csv", "r+", newline="") as seed:
        columns = seed.read().splitlines()[0].split(",")
        row = {"family": name, "module_strategy": name, **language.row}
        csv.DictWriter(seed, columns, lineterminator="\n").writerow(row)


@pytest.fixture(scope="module")
def built(once):
    def fill(folder):
        project = folder / "project"
        for part in PARTS:
            shutil.copytree(PROJECT / part, project / part)
        for file in PROJECT.glob("*.yml"):
            shutil.copy(file, project)
        for name, language in LANGUAGES.items():
            add_language(project, name, language)
            write_files(folder / "shop", language.files)
        env = {"PYTHONPATH": f"{project / 'src'}:{project / 'extract'}"}
        cli("build", folder / "shop", "--kb", folder / "kb", "--no-embed", env=env)

    return codekb.open(once("strategies", fill) / "kb")


@pytest.mark.parametrize("strategy", LANGUAGES)
def test_a_strategy_links_what_its_files_can_see_and_nothing_else(built, strategy):
    edges = built.sql(f"""
        select format('{{}}: {{}} {{}} {{}}: {{}}', s.path, s.name, e.type, d.path, d.name)
        from kb_edges e join kb_nodes s on s.id = e.src_id join kb_nodes d on d.id = e.dst_id
        where s.language = '{strategy}' and e.type in ('CALLS', 'IMPORTS')
        order by all
    """)
    unresolved = built.sql(
        f"select name, reason from kb_unresolved where path like '%.{strategy}' order by all"
    )
    assert [edge for (edge,) in edges] == LANGUAGES[strategy].edges
    assert unresolved.rows == LANGUAGES[strategy].unresolved
