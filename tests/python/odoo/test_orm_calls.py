"""Calls through recordsets, in example/ and tests/fixtures/odoo_addons/, with no framework."""

import pytest


@pytest.mark.parametrize(
    ("caller", "callees"),
    [
        # A mixin's method on a loop variable, and a method of a field's comodel.
        (
            "sale:SaleOrder.action_confirm",
            ["base:ResPartner.mail_address", "mail:MailThread.message_post"],
        ),
        # env[...].sudo().search(), to the override that this module depends on.
        ("base_approval:ApprovalMixin.needs_approval", ["base_approval:ApprovalRule.applies_to"]),
        ("library:Loan.renew", ["library:ShelvedBook.lend"]),
        ("library_fines:FinedBook.lend_again", ["library_fines:FinedBook.lend"]),
        # A lambda's parameter, a union and an index.
        ("library:Loan.renew_late", ["library:Loan.renew", "library:ShelvedBook.lend"]),
        ("library:Loan.greet_authors", ["base:ResPartner.mail_address"]),
        # An XML id, whose record must not be commented out.
        ("library:Loan.lend_sample", ["library:ShelvedBook.lend"]),
        # super() passes over a class that is never imported.
        ("library_fines:FinedBook.lend", ["library:ShelvedBook.lend"]),
        ("library:ShelvedBook.lend", ["library:Book.lend"]),
        (
            "ipai_sale_credit:SaleOrder.action_confirm",
            ["ipai_sale_credit:SaleOrder.check_credit", "sale_approval:SaleOrder.action_confirm"],
        ),
        # The module that defines this model is absent.
        ("library_careless:Picking.button_validate", ["library_careless:Picking.reserve_books"]),
        ("ipai_portal:CreditPages.confirm_order", ["ipai_sale_credit:SaleOrder.action_confirm"]),
    ],
)
def test_a_recordset_keeps_its_model(links, caller, callees):
    assert links("CALLS", caller, "Symbol") == callees


def test_a_field_is_reached_through_the_current_user_and_by_delegation(links):
    assert links("REFERENCES", "ipai_portal:CreditPages.my_orders", "Symbol") == [
        "base:ResUsers.partner_id",
        "ipai_sale_credit:ResPartner.credit_left",
    ]
    assert links("REFERENCES", "library:Loan.remind", "Symbol", "Symbol") == [
        "base:ResPartner.email"
    ]


def test_fields_that_are_named_in_strings_count(links):
    assert links("REFERENCES", "library:Loan.postpone", "Symbol", "Field") == [
        "library:Book.title",
        "library:Loan.book_id",
        "library:Loan.due",
    ]


def test_a_field_reaches_the_methods_that_give_its_choices_and_its_default(links):
    field = "library_fines:FinedBook.penalty"
    assert links("REFERENCES", field) == ["library_fines:FinedBook._list_penalties"]
    assert links("CALLS", field) == ["library_fines:FinedBook._usual_penalty"]


def test_a_data_file_refers_to_the_methods_that_it_runs(links):
    assert links("REFERENCES", "library_fines:views.xml", "File", "Symbol") == [
        "library_fines:FinedBook._waive_fines"
    ]
    assert links("REFERENCES", "library_fines:library_fines.nightly_fines", "Record", "Symbol") == [
        "library_fines:FinedBook._charge_fines"
    ]


def test_a_controller_calls_the_models_that_it_uses(links):
    assert links("CALLS", "library:Shelf.shelf", "Controller") == ["library:Book"]
    assert links("USES", "library:Shelf.shelf", "Symbol", "Model") == ["library:Book"]


def test_imports_cross_modules(links):
    assert "sale:orders.py" in links("IMPORTS", "ipai_portal:orders.py")
    assert links("IMPORTS", "ipai_sale_credit:credit_badge.js") == ["web:money.js"]


def test_impact_of_a_field_reaches_computed_fields_views_and_methods(graph):
    reached = {row["name"] for row in graph.impact("sale.order.line.quantity", depth=6).dicts()}
    assert {"sale.order.amount_total", "res.partner.credit_left"} <= reached
    assert {"sale.view_order_form", "ipai_sale_credit.view_partner_form"} <= reached
    assert "sale.order.action_confirm" in reached


def test_impact_names_the_templates_that_it_cannot_follow(graph):
    assert (
        "addons/odoo/sale/views/templates.xml" in graph.impact("sale.order.amount_total").notes[1]
    )


def test_context_tells_the_overrides_of_one_method_apart(graph):
    pieces = graph.context("sale.order.action_confirm", 3000).pieces
    assert any("overrides SaleOrder.action_confirm in sale" in piece.why for piece in pieces)
