"""What runs for each test of the small projects in tests/fixtures/testing, and their callbacks."""

import pytest

FIXTURES = {
    "test_soil": "",
    "make_crate": "conftest:grove pytest.fixture",
    "Pruning.grove": "conftest:grove pytest.fixture",
    "test_crate": """
        conftest:make_crate pytest.fixture
        conftest:old_grove pytest.fixture
        test_harvest:setup_function pytest.hook
    """,
    "test_brought_in": """
        conftest:grove pytest.getfixturevalue
        pests:wasp pytest.fixture
        test_harvest:setup_function pytest.hook
        tools:ladder pytest.fixture
        weather:rain pytest.usefixtures
    """,
    "test_filled_otherwise": """
        conftest:grove pytest.fixture
        test_harvest:setup_function pytest.hook
    """,
    "TestPruning.test_cut": """
        test_harvest:Pruning.grove pytest.fixture
        test_harvest:Pruning.setup_method pytest.hook
        tools:ladder pytest.usefixtures
    """,
    "test_frozen_crate": """
        conftest:make_crate pytest.fixture
        frost/conftest:frost pytest.autouse
        frost/conftest:grove pytest.override
        weather:rain pytest.usefixtures
    """,
    "Ripening.test_ripe": """
        test_cases:Pears.setUp unittest.hook
        test_cases:Planted.tearDown unittest.hook
        test_cases:setUpModule unittest.module_hook
    """,
    "TestNoCase.test_bare": "test_cases:setUpModule unittest.module_hook",
    "PressTest.presses()": """
        PressBase:PressBase.oil() junit.hook
        PressTest:PressTest.rinse() junit.hook
    """,
    "PressTest.WhenFull.overflows()": """
        PressBase:PressBase.oil() junit.hook
        PressTest:PressTest.WhenFull.fill() junit.hook
        PressTest:PressTest.rinse() junit.hook
    """,
    "CiderTests.Ferments()": """
        Cellar:Cask.Dispose() xunit.lifetime
        Cellar:CellarTests.CellarTests() xunit.lifetime
        Cellar:CiderTests.CiderTests() xunit.lifetime
        Cellar:CiderTests.Dispose() xunit.lifetime
        Cellar:Vat.Vat() xunit.lifetime
    """,
    "PerryTests.Sparkles()": "Cellar:PerryTests.Chill() nunit.hook",
    "sellJuice.at noon.sells %i": """
        stall:afterAll describe.hook
        stall:sellJuice describe.body
        stall:sellJuice.at noon describe.body
        stall:sellJuice.beforeEach describe.hook
    """,
    "stays shut": "stall:afterAll describe.hook",
}


@pytest.mark.parametrize("name", FIXTURES)
def test_what_runs_for_a_test(graph, name):
    found = graph.sql(rf"""
        select
            regexp_extract(fixtures.path, '((frost/)?\w+)\.', 1)
            || ':' || fixtures.name || ' ' || (edges.attrs ->> 'rule')
        from kb_nodes as tests
        left join kb_edges as edges on tests.id = edges.src_id and edges.type = 'USES_FIXTURE'
        left join kb_nodes as fixtures on edges.dst_id = fixtures.id
        where tests.name = '{name}' and tests.path like 'testing/%' order by 1
    """)
    expected = [line.strip() for line in FIXTURES[name].strip().splitlines()]
    assert [row for (row,) in found] == (expected or [None])


def test_only_a_fixture_that_a_parameter_names_is_also_used(graph):
    rules = graph.sql("""
        select distinct attrs ->> 'rule' from kb_edges
        where type = 'USES' and (attrs ->> 'rule') like 'pytest.%'
    """)
    assert list(rules) == [("pytest.fixture",)]


def names_in(answer):
    return {row["name"].rpartition(".")[2] for row in answer.dicts()}


def test_a_parameter_has_the_type_of_its_fixture(graph):
    assert names_in(graph.callers("weigh_crate")) == {"test_crate"}
    assert names_in(graph.callers("pick_crate")) == {"make_crate", "test_crate"}


def test_impact_goes_through_fixtures_and_hooks(graph):
    assert "test_frozen_crate" in names_in(graph.impact("pick_crate"))
    assert "test_ripe" in names_in(graph.impact("Planted.setUp"))
    assert names_in(graph.impact("openStall")) == {"ring", "StallDoor", "beforeEach", "sells %i"}


def test_a_callback_leads_to_the_code_that_passes_it(graph):
    assert names_in(graph.impact("sellJuice")) == {"sell", "mutationFn", "StallTill", "sells %i"}
    assert names_in(graph.impact("countJuice")) == {"count", "queryFn", "StallStock", "StallShelf"}
    assert names_in(graph.impact("turnScrew")) == {"run", "startScrew"}
