"""What the reader of TypeScript and JavaScript says of one file."""

import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.api.symbols import Symbol
from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.code.languages.typescript.config import Option
from codekb_extract.subjects.code.tables import Call, Expression


def symbols(text, path="a.ts"):
    facts = read_file(path, text.encode())
    assert facts.rows[Problem] == []
    return {symbol.name: symbol for symbol in facts.rows[Symbol]}


def kinds(text, path="a.ts"):
    return {name: symbol.kind for name, symbol in symbols(text, path).items()}


def test_each_declaration_has_its_kind():
    text = """
        export const limit = 1, { low, high: [top] } = range;
        let count;
        const twice = (n) => { const inner = () => n; let local = 1; };
        enum Hue { Red, Green = 2 }
        type Point = { x: number; move(): void };
        interface Shape { area(): number; name: string }
        namespace Geometry.Flat { export class Square {} }
        class Circle {
          radius = 1;
          constructor() {}
          get width() { return 2; }
          #grow = () => {};
        }
        const shapes = { draw() {}, erase: () => {}, size: 3 };
    """
    assert kinds(text) == {
        **dict.fromkeys(("limit", "low", "top", "Hue.Red", "Hue.Green", "shapes"), "constant"),
        **dict.fromkeys(("Point.x", "Shape.name", "Circle.radius"), "field"),
        **dict.fromkeys(("Point.move", "Shape.area", "Circle.#grow"), "method"),
        **dict.fromkeys(("shapes.draw", "shapes.erase"), "method"),
        **dict.fromkeys(("twice", "twice.inner"), "function"),
        **dict.fromkeys(("Geometry", "Geometry.Flat"), "module"),
        **dict.fromkeys(("Geometry.Flat.Square", "Circle"), "class"),
        "count": "variable",
        "Hue": "enum",
        "Point": "type",
        "Shape": "interface",
        "Circle.constructor": "constructor",
        "Circle.width": "property",
    }


def test_a_method_is_described_whole():
    text = """class Store {
      /** Loads one row. */
      // eslint-disable-next-line
      @cached({ seconds: 5 })
      @logged
      protected static async load<T>(
        key: string,
      ): Promise<T> {}
    }"""
    load = symbols(text)["Store.load"]
    assert load.signature == "protected static async load<T>(key: string): Promise<T>"
    assert load.visibility == "protected"
    assert load.modifiers == ["static", "async"]
    assert load.return_type == "Promise<T>"
    assert load.attributes == ["cached({ seconds: 5 })", "logged"]
    assert load.doc == "Loads one row."
    assert (load.line_start, load.line_end) == (4, 8)


def test_a_function_in_a_variable_is_described_as_a_function():
    text = "/** @license MIT */\nconst a = 1;\n// Adds.\nexport const add = async (n): Sum => n;"
    found = symbols(text)
    assert found["a"].doc is None
    assert found["add"].signature == "export const add = async (n): Sum"
    assert (found["add"].modifiers, found["add"].return_type) == (["async"], "Sum")
    assert found["add"].doc == "Adds."


def test_what_is_exported_in_any_way_is_public():
    text = "export class A {}\nclass B {}\nclass C {}\nclass D {}\nexport { B };\nexport default C;"
    visibilities = {name: symbol.visibility for name, symbol in symbols(text).items()}
    assert visibilities == {"A": "public", "B": "public", "C": "public", "D": "private"}


def test_overloads_of_one_implementation_are_one_symbol():
    text = "/** Parses. */\nfunction f(a: string);\nfunction f(a: number);\nfunction f(a) {\n}"
    (symbol,) = symbols(text).values()
    assert (symbol.name, symbol.line_start, symbol.line_end, symbol.doc) == ("f", 2, 5, "Parses.")


def test_overloads_with_no_implementation_are_named_by_their_parameters():
    text = "interface I { f(a: string): void; f(a: number, b?: I): void }"
    assert list(symbols(text)) == ["I", "I.f(string)", "I.f(number, I)"]


def test_assignments_declare_functions_in_javascript():
    text = """
        function Door() { this.knock = function () {}; }
        Door.prototype.open = function () { window.onload = () => {}; };
        Door.make = () => {};
        exports.close = function () {};
        module.exports.size = 3;
    """
    assert kinds(text, "a.js") == {
        "Door": "function",
        "Door.knock": "method",
        "Door.open": "method",
        "Door.make": "method",
        "close": "function",
        "size": "constant",
    }


def test_a_type_query_takes_each_member_of_its_chain():
    facts = read_file("a.ts", b"let port: typeof settings.server.port;")
    steps = map(Expression._make, facts.rows[Expression])
    assert [step.name for step in steps] == ["settings", "server", "port"]


def test_only_a_capitalised_tag_calls_something():
    facts = read_file("a.jsx", b"const page = <div><Menu /><ui.item></ui.item></div>;")
    assert [call.name for call in map(Call._make, facts.rows[Call])] == ["Menu", "item"]


@pytest.mark.parametrize(
    "text",
    [
        "interface F {\n  <T>(a: T): T\n  <T, U>(a: T, b: U): U\n}",
        "export type * from './b';",
        "interface Box<in out T, out U> {}",
        "class A { static accessor n = 1 }",
        "export { a } from './a.json' with { type: 'json' };",
        "let a: import('./b').List<string>[];",
        "async function f() { for await (using a of b) {} await using c: C = d; }",
        "interface Box<\n  // why\n  in out T extends U,\n> {}",
    ],
)
def test_syntax_that_the_grammar_lacks_is_no_error(text):
    assert "after" in symbols(f"{text}\nfunction after() {{}}")


@pytest.mark.parametrize(
    "written",
    ["", "(", "[", "keyof", "A<", "A[", "(this:", "(a) =>", "{a", "{a: (}", ">", "import('')", ":"],
)
def test_a_malformed_type_in_a_comment_is_no_error(written):
    tags = ("typedef", "template", "param", "type")
    comments = "".join(f"/** @{tag} {{{written}}} a */ function {tag}_(a) {{}}\n" for tag in tags)
    facts = read_file("a.js", f"{comments}function after() {{}}".encode())
    assert "after" in {symbol.name for symbol in facts.rows[Symbol]}
    assert not facts.rows[Problem]


def test_broken_syntax_keeps_the_other_symbols():
    facts = read_file("a.ts", b"function before() {}\nconst = = ;\nfunction after() {}")
    assert {"before", "after"} <= {symbol.name for symbol in facts.rows[Symbol]}
    assert [problem.line for problem in facts.rows[Problem]] == [2]


def test_a_config_may_have_comments_and_trailing_commas():
    text = rb"""{ // "extends": "not this"
      "extends": ["./a", "..\\b",],
      /* no */ "compilerOptions": { "paths": { "@/*": ["src/*", "lib//*/x,]"], }, },
    }"""
    assert read_file("tsconfig.app.json", text).rows[Option] == [
        Option("extends", None, 0, "./a"),
        Option("extends", None, 1, "../b"),
        Option("paths", "@/*", 0, "src/*"),
        Option("paths", "@/*", 1, "lib//*/x,]"),
    ]


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        (b'/*\n*/{\n"compilerOptions" {}}', 3, "invalid JSON"),
        (b'{"compilerOptions": {"baseUrl": 3}}', None, "`baseUrl` holds 3"),
    ],
)
def test_a_faulty_config_says_why(text, line, reason):
    (problem,) = read_file("jsconfig.json", text).rows[Problem]
    assert problem.line == line
    assert problem.reason.startswith(reason)
