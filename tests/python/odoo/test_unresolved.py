"""Odoo's references that are not linked."""

import re

import pytest

import support

STALE = "odoo_addons/library_stale"
MARK = re.compile(r"(?:# |<!-- |, )(missing|unknown|external) ([\w.*]+)")


@pytest.mark.parametrize(
    "name", ["__manifest__.py", "models.py", "views.xml", "ir.model.access.csv"]
)
def test_the_rows_are_those_that_the_fixture_marks(graph, name):
    lines = (support.FIXTURES / STALE / name).read_text().splitlines()
    marked = [(n, *mark) for n, line in enumerate(lines, 1) for mark in MARK.findall(line)]
    query = "select line, reason, name from kb_unresolved where path = ?"
    rows = graph.sql(query, [f"{STALE}/{name}"]).rows
    if name == "models.py":
        # Python's own names have rows too, and Odoo's are those in strings.
        rows = [row for row in rows if re.search(rf'"(\w+\.)*{row[2]}(\.\w+)*"', lines[row[0] - 1])]
    assert sorted(rows) == sorted(marked)


@pytest.mark.parametrize(
    ("name", "edge", "source"),
    [
        ("library.shelf", "INHERITS_FROM", ("Model", "Shelf")),
        ("_set_days", "REFERENCES", ("Field", "Loan.days")),
        ("due_on", "REFERENCES", ("Symbol", "Loan._compute_days")),
        ("library.ticket", "USES", ("Symbol", "Loan._compute_days")),
        ("give_out", "REFERENCES", ("View", "library_stale.book_form")),
        ("page_gone", "EXTENDS", ("View", "library_stale.page")),
        ("action_late", "REFERENCES", ("Record", "library_stale.menu_late")),
        ("gone.xml", "REFERENCES", ("OdooModule", "library")),
        ("website", "DEPENDS_ON", ("OdooModule", "ipai_portal")),
    ],
)
def test_a_row_starts_at_the_node_that_refers(graph, name, edge, source):
    query = """
        select n.type, n.name from kb_unresolved u join kb_nodes n on n.id = u.node_id
        where u.name = ? and u.type = ?
    """
    assert graph.sql(query, [name, edge]).rows == [source]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("gone.xml", "missing"),
        ("stock", "external"),
        # An absent dependency may define the model.
        ("stock.picking", "unknown"),
        # One of the module's data files is malformed, and may declare the id.
        ("withdrawn_loan", "unknown"),
        # The view is for another series.
        ("dropped_in_19", "unknown"),
    ],
)
def test_only_what_must_be_in_the_graph_is_missing(graph, name, reason):
    query = "select reason from kb_unresolved where name = ? and path like 'odoo_addons/%'"
    assert graph.sql(query, [name]).rows == [(reason,)]
