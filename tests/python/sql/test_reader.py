import random

import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.api.symbols import Symbol
from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.sql.tables import Reference


class Script:
    def __init__(self, text, path="a.sql"):
        self.data = text.encode()
        facts = read_file(path, self.data)
        self.symbols = {symbol.name: symbol for symbol in facts.rows[Symbol]}
        self.problems = [(problem.line, problem.reason) for problem in facts.rows[Problem]]
        self.references = facts.rows[Reference]

    def text(self, name):
        return self.data[self.symbols[name].byte_start : self.symbols[name].byte_end].decode()

    def uses(self, *kinds):
        names = [None, *self.symbols]
        return {
            (
                names[0 if r.symbol is None else r.symbol + 1],
                ".".join(filter(None, [r.qualifier, r.name])),
            )
            for r in self.references
            if r.kind in (kinds or ("table",)) and r.rule is None
        }


def test_a_table_and_its_columns():
    script = Script("""\
-- Who buys;
-- one row each.
CREATE TABLE IF NOT EXISTS shop."Käufer" (
    -- Never reused.
    id bigint PRIMARY KEY,
    "größe" numeric(8, 2) DEFAULT 'a,b;' CHECK (id IN (1, 2)),
    CONSTRAINT fk FOREIGN KEY (id) REFERENCES people (id)
) WITH (fillfactor = 70);
ALTER TABLE shop."Käufer" ADD COLUMN note text, ADD CONSTRAINT c UNIQUE (id);
""")
    assert [(s.name, s.kind, s.parent, s.return_type, s.doc) for s in script.symbols.values()] == [
        ("shop.Käufer", "table", None, None, "Who buys;\none row each."),
        ("shop.Käufer.id", "field", 0, "bigint", "Never reused."),
        ("shop.Käufer.größe", "field", 0, "numeric(8, 2)", None),
        ("shop.Käufer.note", "field", None, "text", None),
    ]
    assert script.text("shop.Käufer.id") == "id bigint PRIMARY KEY"
    assert script.uses() == {("shop.Käufer", "people"), (None, "shop.käufer")}
    assert script.problems == []


def test_a_view_has_its_output_columns_and_uses_no_common_table():
    script = Script("""\
create or replace materialized view totals as
with orders as (select a, b from orders), unused as (select 1)
select distinct o.id, coalesce(sum(o.a), 0) as total, 1 + 1, extract(year from day) y
from orders o join sales.items on true;
create view named (x, y) as select a, b from totals;
""")
    assert list(script.symbols) == [
        *("totals", "totals.id", "totals.total", "totals.y", "named", "named.x", "named.y")
    ]
    assert script.symbols["totals"].modifiers == ["materialized", "view"]
    assert script.text("totals.id") == "o.id"
    assert script.text("totals.total") == "coalesce(sum(o.a), 0) as total"
    assert script.uses() == {("totals", "orders"), ("totals", "sales.items"), ("named", "totals")}


def test_a_last_select_star_has_the_columns_of_its_common_table():
    script = Script("with a as (select x, y as z from t), b as (select * from a) select * from b")
    assert list(script.symbols) == ["<file>", "<file>.x", "<file>.z"]


@pytest.mark.parametrize(
    "routine",
    [
        """create function f(a int) returns int as $body$ begin
           -- from comment
           update stock set n = 1; perform extract(year from day); end; $body$ language plpgsql;""",
        """DELIMITER //
CREATE DEFINER=`a`@`b` PROCEDURE `f`() BEGIN IF a THEN DELETE FROM stock; END IF; END //
DELIMITER ;""",
        "CREATE PROC [dbo].[f] @a int AS\nSELECT 1;\nINSERT INTO [dbo].[Stock] (a) VALUES (1);\nGO",
        "create or replace procedure f is n number; begin select 1 into n from stock; end;\n/",
        "create trigger f after update of n on stock begin select case when 1 then 2 end; end;",
    ],
    ids=["postgres", "mysql", "tsql", "oracle", "sqlite"],
)
def test_a_routine_keeps_the_statements_of_its_body(routine):
    script = Script(f"{routine}\ncreate table after (id int);\n")
    first, *others = script.symbols.values()
    assert (first.short_name, first.kind) == ("f", "function")
    assert [symbol.name for symbol in others] == ["after", "after.id"]
    assert script.uses() - {(first.name, "n")} == {(first.name, "stock")}
    assert script.problems == []


def test_a_function_has_a_signature():
    (f,) = Script("create function f(a int)\n  returns setof t\nas $$ $$;").symbols.values()
    assert (f.signature, f.return_type) == ("create function f(a int) returns setof t", "setof t")


@pytest.mark.parametrize(
    "dump",
    [
        "\\connect db\nCOPY a (x) FROM stdin;\nit's; create table no (x int)\n\\.\n",
        "# it's\nINSERT INTO `a` VALUES ('it\\'s; from b');\n",
        "insert into a values ('C:\\', '{{1,2},{3,4}}', E'it\\'s;');\n",
    ],
)
def test_rows_in_a_dump_are_not_code(dump):
    script = Script(f"{dump}create table t (id int);")
    assert (list(script.symbols), script.uses()) == (["t", "t.id"], {(None, "a")})
    assert script.problems == []


def test_a_broken_statement_costs_no_other():
    script = Script("create table a (id int);\ncreate table b (id int,,\ncreate table c (id int);")
    assert list(script.symbols) == ["a", "a.id", "b", "c", "c.id"]
    assert [line for line, _ in script.problems] == [2]


def test_no_break_spaces_are_spaces():
    assert list(Script("create\xa0table\xa0a (id\xa0int)").symbols) == ["a", "a.id"]


def test_words_that_are_no_statement_are_reported():
    assert [line for line, _ in Script("drop table a;\nselec * form b;").problems] == [2]


def test_jinja_is_read_and_never_run():
    script = Script("""\
{# {{ ref('commented') }} #}
{{ config(tags=['a']) }} {% set x = 1 / 0 %}
select {% if a %} a {% else %} b {% endif %} from {{ ref('one') }}, {{ ref("pkg", "two") }},
{{ ref('three', v=2) }}, {{ ref('dynamic_' ~ x) }}, {{ utils.star(source('raw', 'four')) }}, five
where a in (select a from six) and {{ own(1) }}
""")
    assert {name for _, name in script.uses("model", "source", "table")} >= {
        *("one", "two", "three_v2", "raw.four", "six")
    }
    assert len(script.uses("model")) == 3
    assert ("<file>", "own") in script.uses("macro")
    assert script.problems == []


def test_macros_and_snapshots():
    script = Script("""\
{# Doubles it. #}
{% macro twice(a, by=2) -%} {{ a }} * (select n from {{ ref('rates') }}) {%- endmacro %}
{% snapshot past %} select * from {{ ref('now') }} {% endsnapshot %}
""")
    assert [(s.name, s.kind, s.signature, s.doc) for s in script.symbols.values()] == [
        ("twice", "macro", "macro twice(a, by=2)", "Doubles it."),
        ("past", "table", "snapshot past", None),
        ("past.*", "field", "*", None),
    ]
    assert script.uses("model") == {("twice", "rates"), ("past", "now")}


def test_dbt_sources():
    text = "# é\nsources:\n  - name: raw\n    tables:\n      - name: a\n      - {name: b}\n"
    script = Script(text, "a.yml")
    assert {name: script.text(name) for name in script.symbols} == {
        "raw.a": "name: a",
        "raw.b": "{name: b}",
    }
    assert Script("sources:\n  tables: [\n", "a.yml").problems == [
        (3, "not valid YAML; its dbt sources were not read")
    ]


def test_any_mix_of_words_gives_symbols_that_nest():
    pieces = """create table view function t é as select with from , , ( ) ; ' " ` $$ -- /* */ begin
        end {{ }} {% %} macro endmacro ref('a') int delimiter go alter add . [ ]""".split()  # noqa: SIM905
    chance = random.Random(1)
    for _ in range(200):
        start = chance.choice(["create table t (", "create view v as select a ,", "select"])
        words = [word + chance.choice(" \n") for word in chance.choices(pieces, k=8)]
        script = Script(f"{start} {''.join(words)}")
        assert not any("reader failed" in reason for _, reason in script.problems), script.data
        symbols = list(script.symbols.values())
        for symbol in symbols:
            parent = symbol if symbol.parent is None else symbols[symbol.parent]
            assert parent.text_start <= symbol.text_start < symbol.text_end <= parent.text_end
