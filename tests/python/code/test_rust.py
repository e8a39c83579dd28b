import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.api.symbols import Symbol
from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.code.languages.rust import attributes
from codekb_extract.subjects.code.tables import Call


def symbols(text):
    facts = read_file("lib.rs", text.encode())
    assert not facts.rows[Problem]
    return {symbol.name: symbol for symbol in facts.rows[Symbol]}


def called(text):
    facts = read_file("lib.rs", f"fn main() {{ {text} }}".encode())
    assert not facts.rows[Problem]
    return sorted(call.name for call in map(Call._make, facts.rows[Call]) if call.name)


def test_each_item_has_its_kind_and_visibility():
    found = symbols("""
        pub struct Pot { pub(crate) size: u8 }
        pub(super) enum Soil { Clay { depth: u8 } }
        pub trait Hold { type Load; fn hold(&self); }
        impl<T> Hold for &Pot { fn hold(&self) {} }
        pub(in crate::a) const MAX: u8 = 1;
        static mut COUNT: u8 = 0;
        mod file;
        #[macro_export] macro_rules! pot { () => {} }
        extern "C" { fn r#match(); }
    """)
    assert {name: (symbol.kind, symbol.visibility) for name, symbol in found.items()} == {
        "Pot": ("struct", "public"),
        "Pot.size": ("field", "crate"),
        "Soil": ("enum", "super"),
        "Soil.Clay": ("constant", "super"),
        "Soil.Clay.depth": ("field", "super"),
        "Hold": ("trait", "public"),
        "Hold.Load": ("type", "public"),
        "Hold.hold": ("method", "public"),
        "impl Hold for &Pot": ("impl", None),
        "Pot.hold": ("method", "public"),
        "MAX": ("constant", "crate"),
        "COUNT": ("variable", "private"),
        "file": ("module", "private"),
        "pot!": ("macro", "public"),
        "match": ("function", "private"),
    }


def test_a_function_is_described():
    fetch = symbols("""
        // Not its documentation.
        /// Fetches it.
        #[inline]
        /// Slowly.
        pub async unsafe fn fetch<T>(
            from: &T,
        ) -> Option<u8> { None }
    """)["fetch"]
    assert fetch.signature == "pub async unsafe fn fetch<T>(from: &T) -> Option<u8>"
    assert fetch.doc == "Fetches it.\nSlowly."
    assert (fetch.attributes, fetch.modifiers) == (["inline"], ["async", "unsafe"])
    assert (fetch.return_type, fetch.line_start, fetch.line_end) == ("Option<u8>", 4, 8)


def test_namesakes_are_told_apart_by_trait_or_parameters():
    found = symbols("""
        impl Pot { fn fmt(&self) {} }
        impl Debug for Pot { fn fmt(&self) {} }
        impl fmt::Display for Pot { fn fmt(&self) {} }
        impl From<u8> for Pot { fn from(size: u8) -> Self {} }
        impl From<&str> for Pot { fn from(name: &str) -> Self {} }
    """)
    assert [name for name, symbol in found.items() if symbol.kind == "method"] == [
        "Pot.fmt",
        "Pot.fmt(Debug)",
        "Pot.fmt(fmt::Display)",
        "Pot.from(u8)",
        "Pot.from(&str)",
    ]


def test_a_function_keeps_the_name_that_it_shares_with_a_field_or_a_module():
    found = symbols("struct Pot { size: u8 } impl Pot { fn size(&self) {} } mod fill; fn fill() {}")
    assert list(found) == ["Pot", "Pot.size(field)", "impl Pot", "Pot.size", "fill(module)", "fill"]


def test_tests_are_marked():
    found = symbols("""
        #[cfg(not(test))] fn real() {}
        #[tokio::test] async fn waits() {}
        #[cfg(test)] mod tests { fn helper() {} }
    """)
    marked = [name for name, symbol in found.items() if symbol.is_test]
    assert marked == ["waits", "tests", "tests.helper"]


def test_items_within_macros_are_symbols_with_their_own_text():
    found = symbols("""
        lazy_static! { static ref POTS: Vec<Pot> = load(); }
        thread_local!(static DEPTH: u8 = 0);
        bitflags! { pub struct Mode: u8 { const WET = 1; } }
        mod unix { cfg_unix! { pub fn open() {} } }
    """)
    assert list(found) == ["POTS", "DEPTH", "Mode", "unix", "unix.open"]
    assert found["POTS"].signature == "static ref POTS: Vec<Pot> = load()"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('println!("{}", format!("é{}", a()));', ["a"]),
        ("vec![a(); b()];", ["a", "b"]),
        ("map! { a() => |x, y| b(x), <odd> => c() }; d();", ["a", "b", "c", "d"]),
        ("select! { x = a() => b(), } c();", ["a", "b", "c"]),
        ("matches!(a(), Wrapper(x) if b(x));", ["a", "b"]),
        ("quote!(a()); stringify!(b());", []),
        ("let x: kind!(u8) = a(); let shape!(y) = b();", ["a", "b"]),
        ("macro_rules! m { ($($x:expr),*) => { $(a($x);)* }; (@odd) => { => }; }", ["a"]),
        ("Shape::Circle(1); Some(2); Pair(3); Point { x: 4 };", ["Pair", "Point"]),
    ],
)
def test_calls_are_found_within_macros(text, names):
    assert called(text) == names


@pytest.mark.parametrize(
    ("condition", "yields"),
    [
        ("unix", False),
        ("windows", True),
        ('not(target_os = "linux")', True),
        ('all(not(feature = "a"), feature = "b")', False),
        ('any(windows, feature = "a")', False),
        ('all(windows, feature = "a")', True),
    ],
)
def test_only_what_no_linux_build_has_yields_to_its_twin(condition, yields):
    assert bool(attributes.preference([f"cfg({condition})"])) is yields


def test_broken_syntax_keeps_what_can_be_read():
    facts = read_file("lib.rs", b"fn first() { m!(a()) }\nfn broken( {\n}\nstruct Last;\n")
    assert {"first", "Last"} <= {symbol.name for symbol in facts.rows[Symbol]}
    assert [problem.reason.partition(";")[0] for problem in facts.rows[Problem]] == ["syntax error"]


def test_an_associated_type_may_follow_a_bare_name_in_brackets():
    assert called("let load: <Pot>::Load = fill();") == ["fill"]
