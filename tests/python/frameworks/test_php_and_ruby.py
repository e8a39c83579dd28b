"""The applications in tests/fixtures/applications, one each for Laravel, Symfony and Rails."""

import pytest

ROUTES = {
    "bindery": """
        GET /api/tomes/{tome}/spines SpineController.index
        PUT /api/tomes/{tome}/spines/{spine} SpineController.update
        PATCH /api/tomes/{tome}/spines/{spine} SpineController.update
        GET /bindery/spines/{spine} SpineController.index
        PUT /bindery/old/spines SpineController.update
        PATCH /bindery/old/spines SpineController.update
        POST /glue
    """,
    "vineyard": """
        POST /vineyard/vines/{vine} VineController.prune
        GET /vineyard/vines/rows VineController.rows
        GET /cellar/{vintage} VineController.cellar
        HEAD /cellar/{vintage} VineController.cellar
    """,
    "aviary": """
        GET /aviary/finches FinchesController.index
        GET /aviary/finches/{id} FinchesController.show
        POST /aviary/finches/{id}/feed FinchesController.feed
        POST /aviary/finches/{finch_id}/eggs EggsController.create
        DELETE /aviary/eggs/{id} EggsController
        GET /aviary/forgot_password FinchesController.show
        GET /aviary/forgot_password/{ring} FinchesController.show
        PUT /aviary/keeper/roster Keeper.RostersController.update
        PATCH /aviary/keeper/roster Keeper.RostersController.update
    """,
}
WIRING = {
    "bindery": """
        POST /glue CALLS Spine.glue
        POST /glue USES Spine
        SpineController.index RENDERS list.blade.php
        list.blade.php EXTENDS cover.blade.php
        list.blade.php INCLUDES spine-label.blade.php
        SpineController.update TRIGGERS PressSpine.handle
        SpineController.update REQUESTS GET /bindery/spines/{spine}
        PressSpine.handle TRIGGERS OrderGlue.handle
        SpineTest.test_spines_are_listed REQUESTS GET /api/tomes/{tome}/spines
        SpineTest.test_spines_are_listed TRIGGERS SewCommand.handle
        SpineTest.test_spines_are_listed USES_FIXTURE SpineTest.setUp
        Spine USES spines
        Cloth USES bindery_bolts
    """,
    "vineyard": """
        VineController.prune TRIGGERS Pruner.__invoke
        VineController.prune REQUESTS GET /cellar/{vintage}
        VineController.prune REQUESTS HEAD /cellar/{vintage}
        VineController.rows RENDERS rows.html.twig
        rows.html.twig INCLUDES row.html.twig
        GrapeVine USES grape_vine
        GrapeVine.year USES grape_vine.planted_in
    """,
    "aviary": """
        GET /aviary/finches/{id} REFERENCES AviaryController.open_door
        POST /aviary/finches/{id}/feed REFERENCES AviaryController.open_door
        GET /aviary/forgot_password REFERENCES AviaryController.open_door
        GET /aviary/forgot_password/{ring} REFERENCES AviaryController.open_door
        PUT /aviary/keeper/roster REFERENCES AviaryController.open_door
        PATCH /aviary/keeper/roster REFERENCES AviaryController.open_door
        FinchesController.show RENDERS show.html.erb
        FinchesController.feed RENDERS show.html.erb
        show.html.erb INCLUDES _ring.html.erb
        FinchesController.feed TRIGGERS FeedJob.perform
        EggsController.create REQUESTS GET /aviary/finches
        Finch.sings when it is fed REQUESTS POST /aviary/finches/{id}/feed
        Finch.sings when it is fed USES_FIXTURE Finch
        Finch USES finches
        Egg USES finch_eggs
    """,
}


def lines_of(text):
    return sorted(line.strip() for line in text.strip().splitlines())


def column(graph, query):
    return sorted(row[0] for row in graph.sql(query))


@pytest.mark.parametrize("application", ROUTES)
def test_an_application_has_the_routes_that_it_declares(graph, application):
    routes = f"""
        select concat_ws(' ', method, url, handlers.name)
        from kb_routes left join kb_nodes as handlers on handler_id = handlers.id
        where starts_with(kb_routes.path, 'applications/{application}/')
    """
    assert column(graph, routes) == lines_of(ROUTES[application])


@pytest.mark.parametrize("application", WIRING)
def test_an_application_has_the_edges_that_its_framework_makes(graph, application):
    edges = f"""
        select concat_ws(
            ' ',
            if(src.type = 'File', src.short_name, src.name),
            edges.type,
            if(dst.type = 'File', dst.short_name, dst.name)
        )
        from kb_edges as edges
        inner join kb_nodes as src on src_id = src.id
        inner join kb_nodes as dst on dst_id = dst.id
        where starts_with(src.path, 'applications/{application}/')
            and (edges.attrs ->> 'rule') is not null
            and edges.type not in ('HANDLED_BY', 'EXPOSES')
    """
    assert column(graph, edges) == lines_of(WIRING[application])


def test_jobs_commands_and_listeners_are_entry_points(graph):
    entries = """
        select kind || ' ' || name from kb_entry_points
        where starts_with(path, 'applications/') and kind != 'route'
    """
    assert column(graph, entries) == [
        *("command bindery:sew", "command vineyard:press", "job FeedJob", "job PressSpine"),
        *("listener PruneVine", "listener SpineCracked"),
    ]


@pytest.mark.parametrize(
    ("caller", "callee"),
    [("PressSpine.handle", "Spine.scopeLoose"), ("EggsController.create", "Egg.candle")],
)
def test_a_query_keeps_the_class_of_its_records(graph, caller, callee):
    assert any(row["name"].endswith(caller) for row in graph.callers(callee).dicts())


@pytest.mark.parametrize(
    ("changed", "runner", "selector"),
    [
        ("Spine.glue", "pest", "tests/GlueTest.php --filter 'holds a spine'"),
        (
            *("SewCommand.handle", "phpunit"),
            r"tests/SpineTest.php --filter 'SpineTest::test_spines_are_listed\b'",
        ),
        ("Finch.sing", "rspec", "spec/finch_spec.rb:6"),
    ],
)
def test_a_test_is_named_as_its_runner_takes_it(graph, changed, runner, selector):
    tests = graph.tests(changed).dicts()
    assert [(test["runner"], test["selector"]) for test in tests] == [(runner, selector)]


def test_a_lock_file_adds_exact_versions_and_indirect_packages(graph):
    rows = graph.sql("""
        select package, version, versions, dev from kb_dependencies
        where starts_with(manifests[1], 'applications/') order by registry, package
    """)
    assert [(name.split(":")[-1], *rest) for name, *rest in rows] == [
        ("brick/math", "0.12.1", ["0.12.1"], False),
        ("laravel/framework", "^11.0", ["^11.0", "v11.9.0"], False),
        ("pestphp/pest", "^3.0", ["^3.0", "v3.2.0"], True),
        ("rack", "3.1.8", ["3.1.8"], False),
        ("rails", "~> 7.1", ["7.1.4", "~> 7.1"], False),
        ("rspec-rails", "7.0.1", ["7.0.1"], True),
    ]
