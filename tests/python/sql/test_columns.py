"""The columns that one file's SQL reads. Where a name may be in two tables, both are given."""

import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.api.symbols import Symbol
from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.sql.tables import Definition, Reference


def reads(text, path="a.sql"):
    facts = read_file(path, text.encode())
    assert facts.rows[Problem] == []
    names = [Symbol(*row).short_name for row in facts.rows[Symbol]]
    return {
        f"{'-' if r.symbol is None else names[r.symbol]}:{r.name}.{r.column_name}"
        for r in facts.rows[Reference]
        if r.column_name and not r.into_name
    }


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("select a + b as x from t where c > 0", "x:t.a x:t.b v:t.c"),
        ("select t.a, b from t join u using (k)", "a:t.a b:t.b b:u.b v:t.k v:u.k"),
        ("with t as (select * from t), r as (select a as x from t) select * from r", "x:t.a"),
        ("with r as (select a, b from t) select a from r", "a:t.a v:t.b"),
        ("with r as (select a from t) select a from r where a > 0", "a:t.a v:t.a"),
        ("select a as x from t union all select b from u", "x:t.a x:u.b"),
        ("select x from (select a from t) as s (x)", "x:t.a"),
        ("select (select max(u.b) from u where u.k = t.k) as x from t", "x:u.b x:u.k x:t.k"),
        ("select t.*, u.b from t, u", "*:t.* b:u.b"),
        ("select count(*) as n from t", ""),
        (
            "with recursive r as (select a from t union select a from r) select a from r",
            "a:t.a",
        ),
    ],
)
def test_a_column_of_a_view_uses_those_that_it_is_made_from(query, expected):
    assert reads(f"create view v as {query};") == set(expected.split())


def test_each_ref_of_a_model_keeps_its_own_columns():
    model = "select o.a, p.b as x from {{ ref('one') }} o join {{ source('s', 'two') }} p on true"
    assert reads(model) == {"a:one.a", "x:two.b"}


def test_a_chain_of_self_joins_does_not_multiply():
    steps = (f"c{n + 1} as (select * from c{n} as x, c{n} as y)" for n in range(40))
    query = f"with c0 as (select a from t), {', '.join(steps)} select a from c40"
    assert reads(query) == {"a:t.a"}


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.py", 'def f(c, x):\n    c.execute(f"select a " "from t where b = %(b)s", x)'),
        ("a.py", 'def f(c, x):\n    c.execute(f"""\n select a\\n from t where b = {x}""")'),
        ("a.ts", "function f(c, x) { c.query(`select a from t where b = ${x}`) }"),
        ("a.js", "function f(c, x) { c.query('select a from t where b = ' + x + ' limit 1') }"),
        ("A.java", 'class A { void f() { run("""\n SELECT a FROM t WHERE b = ?"""); } }'),
        ("A.java", 'interface A { @Query("select a from t where b = :b") int f(); }'),
        ("A.cs", 'class A { void f() { Run(@"SELECT ""a"" FROM t WHERE b = @b"); } }'),
        ("A.cs", 'class A { void f(int x) { Run($"SELECT TOP 1 [a] FROM [t] WHERE b = {x}"); } }'),
        ("a.rs", 'fn f() { sqlx::query!(r#"insert into t (a, b) values ($1, $2)"#); }'),
    ],
)
def test_sql_in_a_string_belongs_to_the_function_around_it(path, code):
    assert reads(code, path) == {"f:t.a", "f:t.b"}


def test_prose_is_no_sql():
    code = (
        b'# "select a from t"\nsay("create table failed", "select one of these from t, please do")'
    )
    facts = read_file("a.py", code)
    assert facts.rows[Reference] == facts.rows[Definition] == []
