"""The explorer's pages, as its server sends them."""

import socket

import pytest
import requests
from lxml import etree, html

from codekb.explorer.drawing import Arrow, Box, draw
from codekb.explorer.rendering import short_paths
from codekb.explorer.source import highlight
from support import cli


@pytest.fixture(scope="module")
def get(serving, kb_dir):
    with serving(kb_dir) as url, requests.Session() as session:
        session.trust_env = False
        yield lambda path, **options: session.get(url + path, timeout=60, **options)


@pytest.fixture(scope="module")
def page(get):
    def parsed(path, **query):
        response = get(path, params=query)
        assert response.status_code == 200, response.text
        return html.fromstring(response.text)

    return parsed


def boxes(page):
    return page.xpath("//*[contains(@class, 'box')]/a[1]/title/text()")


def test_the_map_opens_down_to_symbols(graph, page):
    assert "questions/" in page("/").xpath("//td/a/text()")
    assert "animals.py" in boxes(page(f"/map/{graph.node('questions/zoo')['id']}"))
    assert {"Lion", "growl"} <= set(boxes(page(f"/map/{graph.node('zoo/animals.py')['id']}")))


def test_a_resolved_name_is_a_link_and_its_callers_are_beside_it(graph, page):
    caller, growl = graph.node("Lion.make_noise")["id"], graph.node("growl")["id"]
    assert page(f"/node/{caller}").xpath("//code/a[text() = 'growl']/@href") == [f"/node/{growl}"]
    assert f"/node/{caller}" in page(f"/node/{growl}/callers").xpath("//li/a/@href")


def test_a_drawing_grows_on_demand_and_can_be_saved(graph, page, get):
    path = f"/impact/{graph.node('growl')['id']}"
    first = page(path)
    grown = page(path + first.xpath("//a[@class = 'handle']/@href")[0])
    assert set(boxes(first)) < set(boxes(grown))
    assert etree.fromstring(get(f"{path}?save=1").content).tag.endswith("svg")


def test_files_of_one_name_are_told_apart_by_the_folder_at_which_their_paths_part():
    paths = ["addons/sale/models/order.py", "addons/stock/order.py", "addons/sale/tax.py"]
    short = short_paths({"path": path} for path in [*paths, None])
    assert [short[path] for path in paths] == ["sale/…/order.py", "stock/order.py", "tax.py"]


def test_an_impact_fetches_its_blind_spots(graph, page):
    shown = page(f"/impact/{graph.node('Hook.turn')['id']}")
    assert "either.turn()" in page(shown.xpath("//@data-part")[0]).text_content()


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("/search?q=grow", "growl"),
        ("/path?from=morning_round&to=growl", "make_noise"),
        ("/path?from=make_noise&to=growl", "is ambiguous"),
        ("/routes?url=/inn", "/inn"),
        ("/findings", "missing_import"),
        ("/odoo?name=sale", "sale.order"),
        ("/odoo/model/sale.order?tab=method", "ipai_sale_credit → sale_approval → sale"),
        ("/odoo/model/sale.order?tab=access", "Access"),
        ("/odoo/view/sale.view_order_form", "sale_approval"),
        ("/console?query=select 4000 %2B 2", "4002"),
        ("/console?query=drop table kb_nodes", "only one SELECT"),
    ],
)
def test_a_view_shows_its_answer(page, path, text):
    assert text in " ".join(page(path).find(".//main").text_content().split())


def test_text_stays_text(page, get):
    shown = page("/console", query="select '<script>x</script>' || chr(8238) as \"<b>\"")
    assert (shown.xpath("//th/text()"), shown.xpath("//td/text()")) == (
        ["<b>"],
        ["<script>x</script>\\u202e"],
    )
    assert "script-src 'self';" in get("/").headers["content-security-policy"]


def test_only_its_own_pages_are_answered(get):
    assert get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert get("/", headers={"Origin": "http://elsewhere.example"}).status_code == 403
    assert get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    linked = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert "4002" not in get("/console?query=select 4000 %2B 2", headers=linked).text


def test_what_is_missing_or_busy_is_named(get, kb_dir, tmp_path):
    unknown = get("/node/growll")
    assert (unknown.status_code, "did you mean" in unknown.text) == (404, True)
    assert "run codekb build" in cli("explore", "--kb", tmp_path, status=2).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "another --port" in cli("explore", "--kb", kb_dir, "--port", port, status=2).stderr


def test_arrows_lead_to_the_right_but_for_one_that_closes_a_cycle():
    arrows = [Arrow(*pair, "") for pair in ("ab", "bc", "ac", "ca", "xy")]
    drawing = draw([Box(key, key, "") for key in "abcxyz"], arrows)
    a, b, c, *_ = drawing.boxes
    assert a.x < b.x < c.x
    assert len({(box.x, box.y) for box in drawing.boxes}) == 6
    assert [curve.arrow[:2] for curve in drawing.curves if curve.closes_cycle] == [("c", "a")]


def test_an_alias_has_its_link_beside_the_line_and_a_comment_has_none():
    total = {"first_line": 7, "last_line": 7, "word": "total", "is_placed": True}
    (line,) = highlight(["add(x)  # total"], 7, "a.py", [total])
    assert "".join(piece.text for piece in line.pieces) == "add(x)  # total"
    assert ([piece for piece in line.pieces if piece.target], line.aliased) == ([], [total])
