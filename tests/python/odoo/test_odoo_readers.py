import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.odoo import tables

HEADER = "from odoo import api, fields, http, models\n"


def rows(path, text, row_type):
    return read_file(path, text.encode() if isinstance(text, str) else text).rows[row_type]


def reasons(path, text):
    return [row.reason for table in (Problem, tables.Gap) for row in rows(path, text, table)]


def mentions(arch):
    record = f'<record id="v" model="ir.ui.view"><field name="arch">{arch}</field></record>'
    found = rows("v.xml", f"<odoo>{record}</odoo>", tables.ViewMention)
    return [(m.role, ".".join(filter(None, [*spelled(m), *m.subview, m.name]))) for m in found]


def spelled(mention):
    kept = len(mention.spelled_place) - mention.steps_up
    return mention.spelled_place[:kept] if kept >= 0 else [".."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_manifest_reads_the_same_however_it_was_saved(encoding):
    text = "# c\r\n{'author': [u'Zoë', 'Ann'], 'version': 1.0, 'depends': ('a', 'b', 'a')}\r\n"
    (manifest,) = rows("__manifest__.py", text.encode(encoding), tables.Manifest)
    assert (manifest.author, manifest.version, manifest.depends) == ("Zoë, Ann", "1.0", ["a", "b"])


def test_a_computed_entry_is_reported_and_never_run(tmp_path):
    text = f"{{'name': open({str(tmp_path / 'ran')!r}, 'w'), 'depends': ['sale']}}"
    (manifest,) = rows("__manifest__.py", text, tables.Manifest)
    assert (manifest.title, manifest.depends, manifest.is_whole) == (None, ["sale"], False)
    assert reasons("__manifest__.py", text) == [
        "the manifest's entry 'name' is not a literal, and was left out"
    ]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not a literal"),
        ("{'depends': ['a'], 'depends': ['b']}", "repeats the key 'depends'"),
        ("['sale']", "is not a literal dictionary"),
        ("{'depends': 'sale'}", "'depends' is not a list of names"),
        ("{'assets': ['a.js']}", "'assets' is not a dictionary of bundles"),
        ("{'assets': {'b': 'a.js'}}", "bundle 'b' is not a list of assets"),
        ("{'assets': {'b': [('shuffle', 'a.js')]}}", "unknown directive: ('shuffle', 'a.js')"),
    ],
)
def test_a_wrong_manifest_is_reported_with_its_cause(text, cause):
    assert any(cause in reason for reason in reasons("__manifest__.py", text))


@pytest.mark.parametrize(
    ("preamble", "base", "kind"),
    [
        ("from odoo import models", "models.TransientModel", "transient"),
        ("from odoo import models as m", "m.AbstractModel", "abstract"),
        ("from odoo.models import Model as Stored", "Stored", "model"),
        ("from odoo.models import *", "Model", "model"),
        ("import odoo", "odoo.models.Model", "model"),
        ("from openerp.osv import orm", "orm.Model", "model"),
        ("from odoo import models\nParent = models.Model", "Parent", "model"),
        ("from odoo import models\nclass P(models.Model):\n    _register = False", "P", "model"),
        ("from odoo import models", "models.CachedModel", "model"),
        ("from odoo.orm.models_cached import CachedModel", "CachedModel", "model"),
        ("from .parent import Parent", "Parent", None),
    ],
)
def test_a_model_is_known_through_any_alias_of_its_base(preamble, base, kind):
    text = f"{preamble}\nclass A({base}):\n    _name = 'a'\n"
    assert [(c.declared_model, c.kind) for c in rows("m.py", text, tables.ModelClass)] == [
        ("a", kind)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "from django.db import models  # was odoo\nclass A(models.Model):\n    _name = 'a'\n",
        "from odoo.addons.component.core import Component\nclass A(Component):\n    _name = 'a'\n",
        "import odoo\nclass A:\n    _name = 'a'\n",
    ],
)
def test_a_class_that_only_looks_like_a_model_is_none(text):
    assert rows("m.py", text, tables.ModelClass) == []


def test_odoos_fields_show_that_a_class_on_any_base_is_a_model():
    text = HEADER + "class A(make_base()):\n    _name = 'a'\n    code = fields.Char()\n"
    assert [c.declared_model for c in rows("m.py", text, tables.ModelClass)] == ["a"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("odoo/release.py", "version_info = (18, 0, 0, FINAL, 0, '')\n"),
        ("odoo/release.py", "version_info = ('saas~18', 4, 0, FINAL, 0, '')\n"),
        ("base/i18n/base.pot", 'msgstr ""\n"Project-Id-Version: Odoo Server 18.0+e"\n'),
    ],
)
def test_odoos_own_source_states_its_series(path, text):
    assert rows(path, text, tables.Release) == [(18,)]


def test_a_model_with_a_computed_name_is_reported_and_not_guessed():
    text = HEADER + "class A(models.Model):\n    _name = make_name()\n"
    assert rows("m.py", text, tables.ModelClass) == []
    assert reasons("m.py", text) == ["_name of the class A is not a literal"]


def test_an_import_for_type_checkers_loads_nothing():
    text = "if typing.TYPE_CHECKING:\n    from . import late\nelse:\n    from . import early\n"
    assert [row.path for row in rows("m.py", text, tables.Import)] == ["early"]


def test_fields_are_read_in_every_spelling():
    text = HEADER + (
        "from odoo.fields import Many2oneReference\n"
        "PARTNER = 'res.' 'partner'\n"
        "class A(models.Model):\n"
        "    _name = 'a'\n"
        "    one: Partner = fields.Many2one(PARTNER, 'One', delegate=True)\n"
        "    many = also = fields.One2many(comodel_name='b', inverse_name='a_id')\n"
        "    target = Many2oneReference(compute=lambda self: self._find(), search=_search)\n"
        "    today = fields.Date.today()\n"
    )
    one, many, also, target = rows("m.py", text, tables.Member)
    assert (one.field_type, one.comodel, one.label) == ("many2one", "res.partner", "One")
    assert (many.comodel, many.inverse_name, also.name) == ("b", "a_id", "also")
    assert (target.field_type, target.compute, target.search) == (
        "many2one_reference",
        "_find",
        "_search",
    )
    assert rows("m.py", text, tables.ModelClass)[0].delegates == ["res.partner"]


def test_routes_are_worked_out_from_constants():
    text = HEADER + (
        "from .. import const\n"
        "ROOT = '/pay'\n"
        "class C(http.Controller):\n"
        "    _done = ROOT + '/done'\n"
        "    @http.route([_done, f'{ROOT}/<ref>', const.HOOK, compute()], auth='none')\n"
        "    def pay(self): ...\n"
    )
    (route,) = rows("c.py", text, tables.Route)
    assert (route.routes, route.auth) == (["/pay/done", "/pay/<ref>", "{..const.HOOK}"], "none")
    assert reasons("c.py", text) == ["a route of pay is not a literal"]


def test_of_stacked_routes_the_outermost_counts():
    text = HEADER + (
        "class C(http.Controller):\n"
        "    @http.route('/outer')\n"
        "    @http.route('/inner')\n"
        "    def page(self): ...\n"
    )
    assert [route.routes for route in rows("c.py", text, tables.Route)] == [["/outer"]]


def test_constants_that_double_on_every_line_stay_small():
    text = HEADER + "A = 'a'\n" + "A = A + A\n" * 100 + "class M(models.Model):\n    _name = A\n"
    (model,) = rows("m.py", text, tables.ModelClass)
    assert len(model.declared_model) <= 10_000


def test_entities_are_neither_expanded_nor_fetched(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("fetched")
    text = (
        f'<!DOCTYPE odoo [<!ENTITY a "expanded"><!ENTITY b SYSTEM "{secret.as_uri()}">]>'
        '<odoo><record id="v" model="ir.ui.view"><field name="name">&a; &b; &amp;</field></record>'
        '<template id="t" name="&a;"/></odoo>'
    )
    assert [view.title for view in rows("v.xml", text, tables.View)] == ["?a; ?b; &", "?a;"]
    assert reasons("v.xml", text) == ["declares XML entities, which are left unexpanded"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_a_view_knows_its_bytes_on_disk(encoding):
    view = '<template id="t" name="é>"/>'
    raw = f'<?xml version="1.0" encoding="{encoding}"?>\r\n<odoo>é{view}</odoo>'.encode(encoding)
    (found,) = rows("v.xml", raw, tables.View)
    assert raw[found.byte_start : found.byte_end].decode(encoding) == view
    assert (found.title, found.line_start) == ("é>", 2)


def test_names_in_a_sub_view_belong_to_its_field():
    arch = """<form><field name="line_ids"><list>
        <field name="quantity" readonly="parent.state != 'draft'"/>
        <button name="split" type="object"/>
        </list></field><button name="12" type="action"/></form>"""
    assert mentions(arch) == [
        ("field", "line_ids"),
        ("field", "line_ids.quantity"),
        ("condition", "state"),
        ("button", "line_ids.split"),
    ]


@pytest.mark.parametrize(
    ("attribute", "paths"),
    [
        ("""domain="[('state', 'in', ('draft', 'sent', 'done'))]" """, ["state"]),
        ("""domain="[('a', 'any', [('b', '=', 1)]), ('c', '=', 1)]" """, ["a", "a.b", "c"]),
        ('invisible="due > today + relativedelta(days=7) or kind == %(sale.x)d"', ["due", "kind"]),
        ('invisible="parent.state"', ["...state"]),
        ("""domain="[['owner_id', '=', user_id]]" """, ["user_id", "owner_id"]),
        ("""context="{'group_by': 'due:month'}" """, ["due"]),
        ('invisible="[x for x in context.get(1)] or due.startswith(kind)"', ["due", "kind"]),
    ],
)
def test_only_the_fields_of_an_expression_count(attribute, paths):
    assert [path for _, path in mentions(f"<filter {attribute}/>")] == paths


def test_an_id_that_code_assigns_is_declared():
    call = """<function name="_update_xmlids" eval="[{'xml_id': 'stock.shelf'}]"/>"""
    (record,) = rows("d.xml", f"<odoo>{call}</odoo>", tables.Record)
    assert record.xml_id == "stock.shelf"


@pytest.mark.parametrize(
    ("expr", "position", "path"),
    [
        ("//field[@name='lines']", "after", "new"),
        ("//field[@name='lines']/list", "inside", "lines.new"),
        ("//field[@name='lines']//field[@name='price']", "before", "lines.new"),
        ("//field[@name='lines']/..", "inside", "new"),
    ],
)
def test_an_xpath_says_which_sub_view_it_adds_to(expr, position, path):
    arch = f'<xpath expr="{expr}" position="{position}"><field name="new"/></xpath>'
    assert mentions(arch)[-1] == ("field", path)


def test_a_python_base_hides_no_members_if_its_model_is_inherited_too():
    text = f"""{HEADER}
class Mixin(models.AbstractModel):
    _name = "mixin"
class Heir(Mixin):
    _inherit = ["mixin"]
class Stranger(Mixin):
    _name = "stranger"
"""
    classes = rows("m.py", text, tables.ModelClass)
    assert [found.has_python_base for found in classes] == [False, False, True]


@pytest.mark.parametrize(
    ("first_line", "body"),
    [
        ("super().save()", "extends"),
        ("Base.save(self)", "extends"),
        ('"""An override must call super()."""', "replaces"),
        ("# super().save()", "replaces"),
    ],
)
def test_only_code_can_call_super(first_line, body):
    method = f"    def save(self):\n        {first_line}\n        self.flush()\n"
    text = f"{HEADER}class Cart(models.Model):\n    _name = 'cart'\n{method}"
    assert [member.body for member in rows("cart.py", text, tables.Member)] == [body]
