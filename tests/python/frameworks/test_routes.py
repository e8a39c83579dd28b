"""The routes of the small applications in tests/fixtures/routes, and what requests them."""

import json

import pytest

from support import cli

ROUTES = {
    "inn": """
        GET /ping ping
        GET /inn/v1/rooms list_rooms
        GET /inn/v1/rooms/free list_free_rooms
        GET /inn/v1/rooms/{room} keep_room
        PUT /inn/v1/rooms/{room} keep_room
        POST /inn/v1/rooms/{room}/keys/{code} cut_key
    """,
    "mill": """
        GET /mill/store/sacks/{sack} handle_sack
        DELETE /mill/store/sacks/{sack} handle_sack
        GET /mill/store/flour Flour.get
        POST /mill/store/flour Flour.post
    """,
    "farm": """
        POST /farm/barn/hay/{loft} count_hay
        GET /farm/api/cows Herd.list
        GET /farm/api/cows/{tag} CowViewSet
        GET /farm/api/cows/in-milk CowViewSet.milking
        GET /farm/gates GateList
        POST /farm/gates GateList.post
        ANY /farm/years/{year} harvest
        GET /farm/herd Herd.list
    """,
    "pier": """
        GET /pier/boats listBoats
        POST /pier/boats launchBoat
        DELETE /pier/boats/{boat} sinkBoat
        GET /pier/tides
    """,
    "nest": """
        GET /hive/bees/{bee} BeesController.findBee
        GET /hive/bees/queen BeesController.findBee
        ANY /hive/bees BeesController.buzz
    """,
    "next": """
        GET /easel/{layers} GET
        POST /easel/{layers} paint
        ANY /api/easel wash
    """,
    "spring": """
        GET /dairy/cheeses Cheeses.taste
        GET /dairy/cheeses/{cheese} Cheeses.taste
        POST /dairy/cheeses/{cheese}/age Cheeses.age
        PUT /dairy/cheeses/{cheese}/age Cheeses.age
    """,
    "ktor": """
        GET /lock
        GET /lock/barges/{barge}
        POST /lock/barges
        DELETE /lock/gates/{gate}
        PUT /lock/tolls/{toll}
        GET /weir/levels Levels.read
        PUT /weir/levels/{gauge} Levels.write
    """,
    "aspnet": """
        GET /forge/Nails/{id} NailsController.Find
        POST /forge/Nails/Bend NailsController.BendAsync
        GET /forge/health NailsController.Health
        ANY /Anvil/Strike AnvilController.Strike
        DELETE /forge/tongs/{id} Tongs.Drop
    """,
    "go": """
        POST /quarry/blasts blast
        PUT /quarry/pit/charges blast
        POST /quarry/stones/{shape} Yard.Cut
        GET /quarry/scales/{stone} Yard.Weigh
    """,
    "rust": """
        GET /kiln/glazes/{glaze} show_glaze
        POST /kiln/glazes/mix mix_glaze
        PUT /kiln/glazes/pour pour_glaze
        GET /kiln/pots/{pot} show_pot
        DELETE /kiln/pots/{pot} break_pot
        POST /kiln/pots/stack stack_pots
    """,
}
REQUESTS = """
    Desk.free_rooms GET /inn/v1/rooms/free
    book PUT /inn/v1/rooms/{room}
    test_free_rooms GET /inn/v1/rooms/free
    test_room PUT /inn/v1/rooms/{room}
    test_key POST /inn/v1/rooms/{room}/keys/{code}
    TestDesk.test_ping GET /ping
    test_router_alone GET /inn/v1/rooms
    handle_sack GET /mill/store/flour
    handle_sack POST /mill/store/flour
    CowTests.test_cow GET /farm/api/cows/{tag}
    CowTests.test_hay POST /farm/barn/hay/{loft}
    test_harvest ANY /farm/years/{year}
    loadBoats GET /pier/boats
    addBoat POST /pier/boats
    dropBoat DELETE /pier/boats/{boat}
    Harbour.readTides GET /pier/tides
    countBoats GET /pier/boats
    watchTides GET /pier/tides
    orderBoat POST /pier/boats
    scrapBoat DELETE /pier/boats/{boat}
    getTides GET /pier/tides
    addLayer POST /easel/{layers}
    Grocer.order GET /dairy/cheeses
    Grocer.store PUT /dairy/cheeses/{cheese}/age
    Grocer.turn POST /dairy/cheeses/{cheese}/age
    LockTest.opens GET /lock/barges/{barge}
    LockTest.reads GET /weir/levels
    Smith.Order POST /forge/Nails/Bend
    Smith.Return DELETE /forge/tongs/{id}
    weigh GET /quarry/scales/{stone}
    smash DELETE /kiln/pots/{pot}
"""


def lines_of(text):
    return sorted(line.strip() for line in text.strip().splitlines())


def names_in(answer):
    return {row["name"].split(".")[-1] for row in answer.dicts()}


@pytest.mark.parametrize("application", ROUTES)
def test_an_application_has_the_routes_that_it_declares(graph, application):
    routes = graph.sql(f"""
        select concat_ws(' ', method, url, split_part(handlers.name, '(', 1))
        from kb_routes left join kb_nodes as handlers on handler_id = handlers.id
        where starts_with(kb_routes.path, 'routes/{application}/')
    """)
    assert sorted(route for (route,) in routes) == lines_of(ROUTES[application])


def test_requests_reach_their_routes(graph):
    requests = graph.sql("""
        select split_part(senders.name, '(', 1) || ' ' || routes.name
        from kb_edges
        inner join kb_nodes as senders on src_id = senders.id
        inner join kb_nodes as routes on dst_id = routes.id
        where kb_edges.type = 'REQUESTS' and starts_with(senders.path, 'routes/')
    """)
    assert sorted(request for (request,) in requests) == lines_of(REQUESTS)


def test_a_request_with_no_one_route_is_listed(graph):
    unresolved = graph.sql("""
        select name, reason, sought_in from kb_unresolved
        where type = 'REQUESTS' and starts_with(path, 'routes/') order by name
    """)
    assert unresolved.rows == [
        ("ANY /pier/boats", "ambiguous", ["GET /pier/boats", "POST /pier/boats"]),
        ("ANY /pier{}", "unknown", None),
        ("GET /pier/boats", "unknown", ["GET /pier/boats"]),
        ("GET https://rival.example.org/inn/v1/rooms", "unknown", ["GET /inn/v1/rooms"]),
        ("GET {}", "unknown", None),
    ]


def test_such_a_request_is_a_blind_spot_of_the_routes_that_it_may_mean(graph):
    def spots(handler):
        places = graph.impact(handler).blind_spots.places
        return {place["text"] for place in places if place["path"].startswith("routes/")}

    assert {"ANY /pier/boats", "GET {}"} <= spots("listBoats")
    assert not {"ANY /pier/boats", "GET {}"} & spots("sinkBoat")


def test_edges_name_their_rule(graph):
    rules = graph.sql("""
        select distinct kb_edges.type, kb_edges.attrs ->> 'rule'
        from kb_edges inner join kb_nodes on kb_nodes.id in (src_id, dst_id)
        where name = 'DELETE /pier/boats/{boat}' and kb_edges.type != 'CONTAINS' order by 1
    """)
    assert rules.rows == [("HANDLED_BY", "express.route"), ("REQUESTS", "fetch.request")]


def test_questions_follow_routes(graph):
    assert {"test_room", "book"} <= names_in(graph.impact("is_staff"))
    assert "getTides" in names_in(graph.impact("highTide"))
    assert "getTides" in names_in(graph.impact("routes/pier/server/tides.js:5"))
    assert names_in(graph.callers("cut_key")) == {
        "POST /inn/v1/rooms/{room}/keys/{code}",
        "test_key",
    }
    assert "GET /farm/gates" in names_in(graph.impact("GateList.get_queryset"))
    assert "sinkBoat" in names_in(graph.dependencies("dropBoat"))
    steps = graph.path("addBoat", "launchBoat").dicts()
    assert [step["via"] for step in steps] == [None, "requests", "handled_by"]


def test_context_goes_from_a_handler_to_its_clients(graph):
    (handler,) = graph.nodes_named("cut_key")
    neighbours = graph.sql(f"""
        select name, relation from neighbours(['{handler["id"]}'])
        inner join kb_nodes on node_id = id
    """)
    assert ("test_key", "test") in neighbours.rows


@pytest.mark.parametrize("name", ["DELETE /pier/boats/{boat}", "delete /pier/boats/:id/"])
def test_a_route_is_a_name(graph, name):
    assert names_in(graph.callers(name)) == {"dropBoat", "scrapBoat"}


def test_odoo_controllers_are_routes(graph):
    controllers = graph.sql("""
        select distinct unnest((attrs -> 'routes')::text[]) from kb_nodes where type = 'Controller'
    """)
    routes = graph.sql("""
        select distinct attrs ->> 'url' from kb_nodes where (attrs ->> 'rule') = 'odoo.route'
    """)
    assert len(routes) == len(controllers) > 0
    assert not [url for (url,) in routes if "<" in url]


def test_the_command_lists_routes(kb_dir):
    assert cli("routes", "/mill/store/sacks", "--kb", kb_dir).stdout.splitlines()[2].split() == [
        "DELETE",
        "/mill/store/sacks/{sack}",
        "mill.handle_sack",
        "routes/mill/mill/__init__.py:8",
    ]
    assert len(json.loads(cli("routes", "/hive", "--json", "--kb", kb_dir).stdout)) == 3
    assert cli("routes", "/nowhere", "--kb", kb_dir).stdout.startswith("No route was found")
