"""The graph of example/ and tests/fixtures/odoo_addons/."""

import json

import pytest

import support


def test_a_module_has_the_contracts_attributes(node, links):
    attrs = node("OdooModule", "sale_approval:sale_approval")["attrs"]
    assert [attrs[key] for key in ("version", "author", "category", "depends")] == [
        "19.0.1.0.1",
        "Example Community",
        "Sales",
        ["base_approval", "sale"],
    ]
    assert links("DEPENDS_ON", "sale_approval:sale_approval") == [
        "base_approval:base_approval",
        "sale:sale",
    ]
    assert links("DEFINED_IN", "sale:sale_order.py") == ["sale:sale"]
    assert links("CONTAINS", "base_approval:base_approval", "OdooModule", "Doc") != []


def test_an_absent_dependency_is_a_module_with_no_path(node):
    website = node("OdooModule", "website:website")
    assert (website["path"], website["edit_policy"]) == (None, "no_touch")


def test_a_list_of_one_extends_before_odoo_19_and_names_a_new_model_from_then_on(node):
    assert node("Model", "library_17:OldBook")["attrs"]["model"] == "library.book"
    assert node("Model", "library_careless:LibraryCard")["attrs"]["model"] == "library.card"
    assert node("Model", "base:ResPartner")["attrs"]["model"] == "res.partner"


def test_classes_lead_to_the_class_that_defines_their_model(links):
    assert links("INHERITS_FROM", "sale_approval:SaleOrder") == [
        "base_approval:ApprovalMixin",
        "sale:SaleOrder",
    ]
    assert links("OVERLAYS", "ipai_sale_credit:ApprovalRule") == ["base_approval:ApprovalRule"]
    assert links("OVERLAYS", "ipai_sale_credit:SaleOrder") == []
    assert links("REMOVES", "sale:SaleOrder") == ["sale:SaleOrder"]
    assert links("REMOVES", "library:Book") == ["library:Book"]
    assert links("REFERENCES", "base:ResUsers") == ["base:ResPartner"]


def test_override_order_follows_modules_and_then_imports(graph):
    order = graph.sql("select position, class_name from odoo_override_order('library.book')")
    assert order.rows == [(1, "FinedBook"), (2, "ShelvedBook"), (3, "Book")]


def test_members_override_the_next_one_in_that_order(links):
    assert links("OVERRIDES", "library_fines:FinedBook.lend") == ["library:ShelvedBook.lend"]
    assert links("OVERRIDES", "library:ShelvedBook.lend") == ["library:Book.lend"]
    assert links("OVERRIDES", "library_fines:FinedBook.title", "Field") == ["library:Book.title"]


def test_a_computed_field_depends_on_every_override_and_all_that_they_name(links):
    assert links("REFERENCES", "library:Book.loan_count", "Field") == [
        "library:Book._compute_loan_count",
        "library:Book.loan_ids",
        "library_fines:FinedBook._compute_loan_count",
        "library_fines:FinedBook.is_blocked",
    ]


def test_a_related_path_crosses_other_related_fields(node, links):
    assert node("Field", "library:Loan.author_id")["attrs"]["comodel"] == "res.partner"
    assert links("REFERENCES", "library:Loan.author_email", "Field") == [
        "base:ResPartner.email",
        "library:Loan.author_id",
    ]


def test_only_the_views_of_listed_files_count(graph):
    views = graph.sql("select name from kb_nodes where type = 'View' and module = 'library'")
    assert sorted(views) == [("library.book_form",), ("library.cover",), ("library.spine",)]


def test_a_view_leads_to_what_its_own_module_can_see(links):
    assert links("REFERENCES", "library:library.book_form") == [
        "library:Book",
        "library:Book.loan_count",
        "library:Book.loan_ids",
        "library:Book.title",
        "library:Loan.due",
        "library:ShelvedBook.lend",
    ]
    assert links("REFERENCES", "library:library.cover") == ["library:library.spine"]


def test_a_field_put_beside_another_lies_in_the_same_sub_view(links):
    assert links("EXTENDS", "library_fines:library_fines.book_form") == [
        "library:library.book_form"
    ]
    assert links("REFERENCES", "library_fines:library_fines.book_form", target_type="Field") == [
        "library:Book.loan_ids",
        "library:Loan.author_id",
        "library:Loan.due",
    ]


@pytest.mark.parametrize(
    ("name", "routes", "auth"),
    [
        ("library:Shelf.shelf", ["/shelf", "/shelf/<int:page>"], "public"),
        ("library:Shelf.give_back", ["/books/return"], "user"),
        ("library_fines:FinedShelf.shelf", ["/shelf", "/shelf/<int:page>"], "public"),
        ("ipai_portal:CreditPages.my_orders", ["/my/orders", "/my/orders/page/<int:page>"], "user"),
    ],
)
def test_a_controller_has_its_own_routes_or_its_parents(node, name, routes, auth):
    attrs = node("Controller", name)["attrs"]
    assert (attrs["routes"], attrs["auth"]) == (routes, auth)


@pytest.mark.parametrize(
    ("bundle", "assets"),
    [
        ("library.bundle", ["first.js", "early.js", "a.js", "between.js", "b.js", "part.js"]),
        ("library.parts", ["dropped.js", "part.js"]),
        ("web.assets_backend", ["money.js", "theme.css", "credit_badge.js"]),
    ],
)
def test_a_bundle_holds_its_assets_in_odoos_order(graph, bundle, assets):
    query = """
        select s.name from kb_edges e
        join kb_nodes s on s.id = e.src_id join kb_nodes d on d.id = e.dst_id
        where e.type = 'ASSET_IN_BUNDLE' and d.name = ? order by (e.attrs -> 'order')::int
    """
    assert [name for (name,) in graph.sql(query, [bundle])] == assets


def test_malformed_xml_and_a_class_on_an_unknown_base_are_problems(graph):
    problems = graph.sql(
        "select path, line, reason from kb_problems where path like 'odoo_addons/%'"
    )
    assert problems.rows == [
        ("odoo_addons/library/views/broken.xml", 3, "malformed XML: mismatched tag"),
        (
            "odoo_addons/library_stale/views.xml",
            8,
            'the locator `<field name="subtitle">` matches nothing that is indexed, '
            "but a dependency that could not be read may add its target",
        ),
        (
            "odoo_addons/library_updates/models.py",
            32,
            "cannot tell if the class Doubtful(shelving.Shelved) is a model",
        ),
    ]


def test_the_warnings_are_these_and_none_is_about_absent_core(graph):
    assert graph.sql("select rule, module, message from odoo_warnings").rows == [
        ("dependency_cycle", "library_14", "depends on library_loop, which leads back to it"),
        ("dependency_cycle", "library_loop", "depends on library_14, which leads back to it"),
        (
            "duplicate_module",
            "library_loop",
            "is also at odoo_addons/library_loop/__manifest__.py in shop, which is used",
        ),
        (
            "missing_data_file",
            "library",
            "lists views/gone.xml, which is not among the indexed files",
        ),
        ("not_loaded", "library_14", "has the version 14.0.1.0.0, which Odoo 19 refuses"),
        ("not_loaded", "library_17", "has the version 17.0.1.0.0, which Odoo 19 refuses"),
        ("not_loaded", "library_17_extra", "needs library_17, which Odoo does not load"),
        (
            "undeclared_dependency",
            "library_careless",
            "extends library.loan and does not depend on library",
        ),
        (
            "undeclared_dependency",
            "library_careless",
            "extends library.cover and does not depend on library",
        ),
        (
            "undeclared_dependency",
            "museum_faults",
            "extends museum.map and does not depend on museum_maps",
        ),
    ]


def test_the_footprint_counts_each_zone(graph):
    query = """
        select modules, models_defined, models_extended, methods_overriding, views_extending
        from odoo_footprint where addon_kind = 'ipai'
    """
    assert graph.sql(query).rows == [(2, 1, 4, 2, 2)]


def test_the_model_command_lists_overrides_in_order_with_their_policy(kb_dir):
    parts = json.loads(support.cli("odoo", "model", "sale.order", "--json", "--kb", kb_dir).stdout)
    assert [(p["module"], p["edit_policy"]) for p in parts if p["name"] == "action_confirm"] == [
        ("ipai_sale_credit", "editable"),
        ("sale_approval", "overlay_only"),
        ("sale", "no_touch"),
    ]
    assert {part["kind"] for part in parts} == {"class", "field", "method", "view"}


def test_delegation_hands_on_fields_and_no_methods(graph):
    names = {part["name"] for part in graph.odoo_model("res.users").dicts()}
    assert {"login", "email", "credit_limit"} <= names
    assert "mail_address" not in names
    assert "email" not in {part["name"] for part in graph.odoo_model("res.users", own=True).dicts()}


def test_the_model_command_works_without_the_defining_module(kb_dir):
    output = support.cli("odoo", "model", "website", "--kb", kb_dir).stdout
    assert "show_credit" in output
    assert "The module that defines website is not indexed." in output


def test_an_unknown_model_gets_a_suggestion(kb_dir):
    failure = support.cli("odoo", "model", "SaleOrder", "--kb", kb_dir, status=2)
    assert "no Odoo model named 'SaleOrder'; did you mean sale.order?" in failure.stderr
