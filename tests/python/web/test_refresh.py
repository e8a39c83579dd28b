"""A refresh takes edits and a few removals, and refuses to lose most of a site."""

import pytest

from codekb import InputError
from codekb.web import sources
from web.pdfs import PROSE, pdf
from web.server import answer, page, redirect

NAMES = ("apples", "beets", "corn", "dates", "eggs")
FORM = '<form><input name="user"><input type="password"></form>'


def article(name, title=None):
    return page(title or name, *NAMES, body=" ".join(f"{name}{n}" for n in range(40)))


def everywhere(route):
    return dict.fromkeys(["/d/", *(f"/d/{name}" for name in NAMES)], route)


@pytest.fixture
def before(site, add, stored):
    site.routes = {f"/d/{name}": article(name) for name in NAMES} | {"/d/": article("home")}
    add("/d/")
    return stored()


@pytest.mark.parametrize(
    ("routes", "cause"),
    [
        (everywhere(answer(404)), "lose 6 of its 6 .*HTTP 404"),
        (everywhere(redirect("/new/")), "redirects to .*/new/, outside what was added"),
        (everywhere(page("Sign in", body=FORM)), "now shows a sign-in page"),
        (everywhere(redirect("/d/in")) | {"/d/in": page("Log in", body=FORM)}, "a sign-in page"),
        (everywhere(redirect("/d/")) | {"/d/": article("home")}, "lose 5 of its 6"),
        (everywhere(article("forsale")), "now shows another page"),
        ({f"/d/{name}": page(name, body="<div id=app>") for name in NAMES}, "another page"),
        ({f"/d/{name}": answer(410) for name in NAMES[:4]}, "lose 4 of its 6"),
        ({"/d/corn": page("Sign in", body=FORM)}, "lose 1 of its 6 .*corn: now shows a sign-in"),
    ],
)
def test_a_large_loss_changes_nothing_until_accepted(
    site, add, stored, folder, before, routes, cause
):
    listed = sources.listing(folder)
    site.routes |= routes
    with pytest.raises(InputError, match=cause):
        add("/d/")
    assert (stored(), sources.listing(folder)) == (before, listed)
    add("/d/", accept_loss=True)
    assert stored() != before


def test_half_of_the_pages_may_go(site, add, stored, before):
    site.routes |= {f"/d/{name}": answer(404) for name in NAMES[:3]}
    assert len(add("/d/").removed) == 3
    assert list(stored()) == ["/d/", "/d/dates", "/d/eggs"]


def test_new_titles_a_sign_in_box_in_the_menu_and_new_urls_are_no_loss(site, add, stored, before):
    site.routes |= {f"/d/{name}": article(name, f"{name} 2.0") for name in NAMES}
    assert add("/d/").changed == 5
    site.routes = {path: f"{html}<nav>{FORM}</nav>" for path, html in site.routes.items()}
    assert add("/d/").changed == 6
    site.routes |= {f"/d/{name}": redirect(f"/d/{name}.html") for name in NAMES}
    site.routes |= {f"/d/{name}.html": article(name) for name in NAMES}
    add("/d/")
    assert list(stored()) == ["/d/", *(f"/d/{name}.html" for name in NAMES)]


def test_a_refresh_that_stops_early_removes_nothing_until_it_has_ended(site, add, stored, before):
    site.routes |= {"/d/apples": answer(404), "/d/beets": article("beets", "Beetroot")}
    site.routes["/d/eggs"] = answer(503, Retry_After="7200")
    added = add("/d/")
    assert (bool(added.unfinished), added.changed, added.removed) == (True, 1, {})
    assert stored().keys() == before.keys()

    site.routes["/d/eggs"] = article("eggs")
    assert list(add("/d/").removed) == [f"{site.url}/d/apples"]


def test_a_paper_is_not_replaced_by_a_page(site, add, stored):
    site.routes = {"/paper": answer(body=pdf(PROSE), Content_Type="application/pdf")}
    add("/paper")
    site.routes = {"/paper": page("Subscribe to read")}
    with pytest.raises(InputError, match="now shows another page"):
        add("/paper")
    assert stored()["/paper"].startswith(b"%PDF")
