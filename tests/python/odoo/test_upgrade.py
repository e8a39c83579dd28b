"""An addon against an Odoo that has changed."""

import pytest

import codekb
import support
from codekb.upgrade.uses import parameters

OLD = {
    "base/__manifest__.py": "{'name': 'Base'}",
    "base/i18n/base.pot": '"Project-Id-Version: Odoo Server 17.0\\n"',
    "base/__init__.py": """
from odoo import fields, models

class Partner(models.Model):
    _name = "res.partner"
    mobile = fields.Char()
    rank = fields.Integer()
    def greet(self, name): ...
    def _send_card(self): ...
    def copy(self): ...
""",
    "desk/__manifest__.py": "{'name': 'Desk', 'data': ['views.xml']}",
    "desk/views.xml": """<odoo><record id="form" model="ir.ui.view">
<field name="model">res.partner</field>
<field name="arch" type="xml"><form><field name="mobile"/><footer/></form></field>
</record></odoo>""",
}
CHANGES = {
    "Server 17": "Server 19",
    "    mobile = fields.Char()\n": "",
    "    def copy(self): ...\n": "",
    '<field name="mobile"/>': "",
    "Integer": "Char",
    "self, name": "self, title, name",
    "_send_card": "_send_cards",
}
OWN = {
    "__manifest__.py": "{'version': '17.0.1.0.0', 'depends': ['desk'], 'data': ['v.xml']}",
    "__init__.py": """from odoo import models

class Partner(models.Model):
    _inherit = "res.partner"
    def greet(self, name): ...
    def _send_card(self): ...
    def copy(self): ...
""",
    "v.xml": """<odoo><record id="form" model="ir.ui.view">
<field name="inherit_id" ref="desk.form"/><field name="arch" type="xml">
<field name="mobile" position="after"/>
<footer><field name="rank"/></footer>
<footer><field name="mobile"/></footer>
<footer><field name="mistyped"/></footer>
</field></record></odoo>""",
}


def changed(text):
    for old, new in CHANGES.items():
        text = text.replace(old, new)
    return text


def test_it_lists_what_only_the_new_version_breaks(tmp_path):
    shop, new = tmp_path / "shop", tmp_path / "odoo19"
    support.write_files(shop, {f"addons/odoo/{path}": text for path, text in OLD.items()})
    support.write_files(shop, {f"custom/own/{path}": text for path, text in OWN.items()})
    support.write_files(new, {path: changed(text) for path, text in OLD.items()})
    support.build(shop, kb=tmp_path / "kb")

    done = support.cli("odoo", "upgrade", "--to", new, "--kb", tmp_path / "kb", status=1)

    assert done.stdout.replace("  custom/own/", "").splitlines() == [
        "own",
        "__init__.py:5: warning: This overrides the method `res.partner.greet`, "
        "whose parameters were (self, name) and are now (self, title, name).",
        "__init__.py:6: warning: This overrides the method `res.partner._send_card`, "
        "which is gone. It may have been renamed to `_send_cards`.",
        'v.xml:3: error: The locator `<field name="mobile">` matches nothing in `desk.form`. '
        "Locate another element.",
        "v.xml:4: warning: This uses the field `res.partner.rank`, "
        "whose type was integer and is now char.",
        "v.xml:5: error: The model `res.partner` has no field `mobile`. "
        "Declare it, or remove this use.",
        "Addons checked: 1. Errors: 2. Warnings: 3.",
    ]
    assert sorted(path.name for path in new.iterdir()) == ["base", "desk"]


def test_a_folder_without_odoo_is_refused(graph, tmp_path):
    with pytest.raises(codekb.InputError, match="it must have the module base"):
        graph.odoo_upgrade(tmp_path)


def test_parameters_are_compared_by_name():
    signature = "def f(self, a: dict[str, int] = {1: (2, 3)}, *b, c=(',', 1), **d) -> tuple[a, b]"
    assert parameters(signature) == ["self", "a", "*b", "c", "**d"]
