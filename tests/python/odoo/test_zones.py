"""The default zones, as the graph has them and as the gate finds them without a graph."""

import pytest

import codekb
import support
from codekb.check.layout import present_layout
from codekb.check.zones import edit_policies
from codekb_extract.files.fileset import find_files
from codekb_extract.files.plan import open_repository

OCA = "{'author': 'Ann, Odoo Community Association (OCA)', 'website': 'https://%s'}"
FROM_OCA = OCA % "github.com/OCA/web"
OWN = "{'author': 'Shop', 'version': '14.0.1.0.0'}"
ODOO = {"odoo-bin": "", "odoo/http.txt": "", "addons/sale/__manifest__.py": "{}"}
SHOP = {
    "no_touch": {
        **ODOO,
        "enterprise/README.txt": "",
        "enterprise/web_studio/__manifest__.py": "{}",
        "flat/helpdesk/__manifest__.py": "{'author': 'Odoo S.A.', 'license': 'OEEL-1'}",
        "server/odoo-bin": "",
        "server/addons/base/__manifest__.py": "{}",
        "addons/own_in_core/static/lib/chart.txt": "",
        "vendor/sorting.txt": "",
        "api/vendor/golang.org/x/text.txt": "",
        "src/third_party/stb.txt": "",
        "site/static/vendor/chart.txt": "",
        "tool/parser/vendor/six/LICENSE.txt": "",
        "tool/_vendor/six.txt": "",
    },
    "overlay_only": {"custom_addons/web_widget/__manifest__.py": FROM_OCA},
    "editable": {
        "codekb.toml": "",
        "api/go.mod": "module example.org/api\n",
        "custom_addons/own/__manifest__.py": OWN,
        "custom_addons/from_template/__manifest__.py": OCA % "shop.example.org",
        "custom_addons/studio/__manifest__.py": "{'author': 'Shop', 'license': 'OEEL-1'}",
        "custom_addons/vendor/__manifest__.py": OWN,
        "custom_addons/vendor/LICENSE": "",
        "server/custom_addons/other/__manifest__.py": OWN,
        "addons/own_in_core/__manifest__.py": OWN,
        "enterprise_custom/extra/__manifest__.py": OWN,
        "src/main/java/com/acme/vendor/LicenseService.java": "",
        "src/main/java/com/acme/thirdparty/paypal/Client.java": "",
        "src/components/vendor/List.tsx": "",
        "api/internal/vendor/store.go": "package vendor\n",
        "market/pyproject.toml": "",
        "market/vendor/models.py": "",
    },
}
FORK = {"web_widget/__manifest__.py": FROM_OCA, "web_new/__manifest__.py": OWN, "README.txt": ""}
ASSET_TEMPLATE = {
    "web_old/__openerp__.py": "{'depends': ['web'], 'data': ['assets.xml']}",
    "web_old/static/src/old.js": "",
    "web_old/assets.xml": """<openerp><template id="assets" inherit_id="web.assets_backend">
        <xpath expr="."><script src="/web_old/static/src/old.js"/></xpath>
    </template></openerp>""",
}


def cloned(root, origin, files):
    support.commit(root, files)
    support.git(root, "remote", "add", "origin", f"https://example.org/{origin}.git")
    return root


def gates_policies(root):
    repository = open_repository(root)
    layout = present_layout(root, find_files(repository))
    return edit_policies(repository, layout, layout.paths)


def graphs_policies(graph, repo):
    query = "select path, edit_policy from kb_nodes where type = 'File' and repo = ?"
    return dict(graph.sql(query, [repo]).rows)


@pytest.fixture(scope="module")
def contribution(once):
    """A fork of an OCA repository for Odoo 14, in one graph with a clone of Odoo."""

    def fill(folder):
        fork = cloned(folder / "web", "ann/web", FORK | ASSET_TEMPLATE)
        support.build(fork, cloned(folder / "odoo", "odoo/odoo", ODOO), kb=folder / "kb")

    return once("contribution", fill)


def test_a_shops_own_code_is_editable_and_what_it_copied_is_not(tmp_path):
    files = {path: text for group in SHOP.values() for path, text in group.items()}
    root = cloned(tmp_path / "odoo", "odoo/odoo", files)
    support.build(root, kb=tmp_path / "kb")
    wanted = {path: policy for policy, group in SHOP.items() for path in group}
    assert graphs_policies(codekb.open(tmp_path / "kb"), "odoo") == wanted
    assert gates_policies(root) == wanted


def test_a_contributor_may_edit_the_ocas_repository_and_not_the_odoo_below_it(contribution):
    graph = codekb.open(contribution / "kb")
    wanted = dict.fromkeys(FORK | ASSET_TEMPLATE, "editable")
    assert graphs_policies(graph, "web") == gates_policies(contribution / "web") == wanted
    assert graphs_policies(graph, "odoo") == dict.fromkeys(ODOO, "no_touch")


@pytest.mark.parametrize(
    ("origin", "files", "policy"),
    [
        ("OCA/web", FORK, "editable"),
        ("ann/oca-web", FORK, "editable"),
        ("shop/addons", {"web_widget/__manifest__.py": FROM_OCA}, "overlay_only"),
        ("odoo/odoo", ODOO, "editable"),
        ("OCA/OCB", ODOO, "editable"),
        ("odoo/enterprise", {"web_studio/__manifest__.py": "{'license': 'OEEL-1'}"}, "editable"),
        ("shop/erp", ODOO, "no_touch"),
    ],
)
def test_a_repository_of_odoo_or_the_oca_is_editable_on_its_own(tmp_path, origin, files, policy):
    assert gates_policies(cloned(tmp_path, origin, files)) == dict.fromkeys(files, policy)


def test_the_gate_and_the_graph_agree_on_every_fixture(repository, graph):
    assert gates_policies(repository) == graphs_policies(graph, "shop")


def test_up_to_odoo_14_a_template_fills_a_bundle(contribution):
    query = """
        select s.name, d.name from kb_edges e
        join kb_nodes s on s.id = e.src_id join kb_nodes d on d.id = e.dst_id
        where e.type = 'ASSET_IN_BUNDLE'
    """
    assert codekb.open(contribution / "kb").sql(query).rows == [("old.js", "web.assets_backend")]
