"""Which tests a change needs, and which overrides it can reach, in tests/fixtures/choosing."""

import csv
import shlex
import subprocess

import pytest

from support import PROJECT, cli, run

KILNS = "choosing/tests/test_kilns.py::"


def reached(answer):
    return {row["name"].partition("kilns.")[2]: row["may_break"] for row in answer.dicts()}


def reasons(tests):
    return {row["selector"].removeprefix(KILNS): row["reason"] for row in tests.dicts()}


def test_an_override_does_not_reach_the_callers_of_a_sibling(graph):
    assert reached(graph.impact("GasKiln.preheat", body_only=True)) == dict.fromkeys(
        ("Kiln.bake_pots", "bake_in_any", "bake_in_gas", "test_gas_firing"), False
    )
    assert {"warm_pit", "bake_in_pit", "WoodKiln.preheat"} < {
        *reached(graph.impact("Kiln.preheat"))
    }


def test_a_model_does_not_reach_another_that_shares_its_mixin(graph):
    names = [row["name"].split(".")[-1] for row in graph.impact("Jug._maker_mark").dicts()]
    assert names == ["stamp_ware", "test_jug_mark"]


def test_a_signature_may_break_only_direct_users_and_overrides(graph):
    broken = {name for name, may in reached(graph.impact("GasKiln.preheat")).items() if may}
    assert broken == {"Kiln.bake_pots", "TallGasKiln.preheat"}


def test_a_filter_says_what_it_left_out(graph, kb_dir):
    answer = graph.impact("light_burner", tests=True)
    assert (answer.totals()["total"], answer.filtered_out) == (1, 4)
    printed = cli("impact", "stir_first", "--no-tests", "--kb", kb_dir).stdout
    assert printed.startswith("No row passes the filters.\nRows that the filters leave out: 1\n")


def test_a_long_impact_fits_a_screen(graph, kb_dir):
    total = len(graph.impact("res.partner"))
    printed = cli("impact", "res.partner", "--kb", kb_dir).stdout.partition("Blind spots")[0]
    assert f"Affected: {total} in" in printed
    assert len(printed.splitlines()) <= 31 < total


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("light_burner", {"test_gas_firing": "reaches light_burner"}),
        ("bake_in_pit", {"test_pit_firing": "reaches bake_in_pit"}),
        ("test_tile", {"test_gas_firing": "reaches test_tile"}),
        ("test_dipping", {"test_dipping": "changed"}),
        ("sweep_studio", {}),
        (
            "warm_pit",
            {f"Test{when}::test_warming": "reaches warm_pit" for when in ("ByDay", "ByNight")},
        ),
        (
            "Glaze.__exit__",
            dict.fromkeys(
                ("test_dipping", "test_stirring"),
                "may reach Glaze.__exit__, since __exit__ may be called for any Glaze",
            ),
        ),
        (
            "stir_slip",
            {
                "test_stirring": "may reach Glaze.stir_slip, "
                "since code names stir_slip on an object of unknown type"
            },
        ),
    ],
)
def test_each_test_is_chosen_for_a_reason(graph, name, expected):
    assert reasons(graph.tests(name)) == expected


def test_a_test_says_which_of_the_changes_it_reaches(graph):
    ids = {n: graph.nodes_named(n)[0]["id"] for n in ("light_burner", "bake_pots", "sweep_studio")}
    rows = graph.sql("select name, reaches::varchar[] from tests_of(?)", [[*ids.values()]])
    assert dict(rows.rows) == {
        "test_gas_firing": sorted([ids["light_burner"], ids["bake_pots"]]),
        "test_pit_firing": [ids["bake_pots"]],
    }
    assert not graph.sql("from tests_of([])")


def test_pytest_takes_what_the_command_prints(kb_dir, repository):
    selectors = shlex.split(cli("tests", "Kiln.preheat", "--kb", kb_dir).stdout)
    options = ["-q", "-p", "no:cacheprovider"]
    done = run("pytest", *options, *selectors, cwd=repository, env={"PYTHONDONTWRITEBYTECODE": 1})
    assert "4 passed" in done.stdout


def test_each_runner_gets_its_own_selector(graph):
    every = "test_selectors((select list(id) from kb_nodes))"
    assert set(graph.sql(f"select runner, folder, selector from {every}")) >= {
        ("cargo", "rust/garden", "-- sows"),
        ("django", "routes/farm", "farm.tests.CowTests.test_cow"),
        ("dotnet", "", "--filter 'FullyQualifiedName~Cellar.CiderTests.Ferments'"),
        ("go", "go", "./store -run '^TestHome$'"),
        ("gradle", "", "'--tests=press.PressTest$WhenFull.overflows'"),
        ("odoo", "", "--test-tags /pottery_shop:TestWares.test_jug_mark"),
        ("vitest", "", "testing/web/stall.test.ts -t 'sells .*$'"),
    }


def test_one_command_runs_all_the_tests_of_a_runner(graph):
    assert [row["command"] for row in graph.test_commands(graph.tests("stamp_ware")).dicts()] == [
        "odoo-bin --stop-after-init --test-tags "
        "/pottery_shop:TestWares.test_bowl_mark,/pottery_shop:TestWares.test_jug_mark"
    ]


def test_every_command_of_the_seed_is_valid_shell():
    with (PROJECT / "seeds/test_runners.csv").open() as lines:
        rows = list(csv.DictReader(lines))
    assert len({row["rank"] for row in rows}) == len(rows)
    script = "\n".join(row["command"].replace("{selector}", row["selector"]) for row in rows)
    subprocess.run(["sh", "-n"], input=script, text=True, check=True)


def test_what_only_names_a_view_is_affected_by_that_view_alone(graph):
    through_views = """
        select reached.name from impact(?) as reached
        join kb_nodes as causes on reached.through_id = causes.id
        where causes.type = 'View' and reached.via = 'extends'
    """
    shown = graph.impact("sale.order.amount_total").dicts()
    assert "sale.view_order_form" in [row["name"] for row in shown]
    assert not graph.sql(through_views, ["sale.order.amount_total"])
    assert graph.sql(through_views, ["sale.view_order_form"])
