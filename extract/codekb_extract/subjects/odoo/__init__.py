"""Odoo: manifests, model classes, routes, records, views and asset directives."""

from pathlib import Path
from typing import TYPE_CHECKING

from codekb_extract.api.reader import Reader
from codekb_extract.files.fileset import ODOO_MANIFESTS
from codekb_extract.subjects.code import add_library
from codekb_extract.subjects.odoo import tables, use_tables

if TYPE_CHECKING:
    from codekb_extract.engine.run import Run
    from codekb_extract.subjects.code.language import Language

__all__ = ["READERS", "collect", "declare_code", "tables", "use_tables"]

SIGNS_OF_CODE = {
    "python": (b"from odoo", b"import odoo", b"from openerp", b".env["),
    "typescript": (b"@web/", b"odoo", b".orm.", b"static template"),
}

READERS = (
    Reader("odoo_manifest", ODOO_MANIFESTS, f"{__name__}.manifests:read_manifest"),
    Reader("odoo_python", ("*.py",), f"{__name__}.python:read_python"),
    Reader("odoo_xml", ("*.xml",), f"{__name__}.data_files:read_data_file"),
    Reader("odoo_csv", ("*.*.csv",), f"{__name__}.csv_records:read_csv"),
    Reader("odoo_release", ("odoo/release.py",), f"{__name__}.releases:read_release"),
    Reader(
        "odoo_translations",
        ("base/i18n/base.pot",),
        f"{__name__}.releases:read_release",
        binary=True,
    ),
    Reader("odoo_script", ("static/*.js",), f"{__name__}.scripts:read_script"),
    Reader("odoo_templates", ("static/*.xml",), f"{__name__}.client_templates:read_templates"),
)


def collect(run: "Run") -> None:
    for repository in run.plan.repositories:
        for name in repository.settings.installed:
            run.add(tables.Installed(repository.name, name))
    if "python" in run.readers:
        add_library(run, Path(__file__).with_name("recordset.stub"), reader="python")


def declare_code(reader: "Language") -> None:
    if any(sign in reader.data for sign in SIGNS_OF_CODE.get(reader.family, ())):
        from codekb_extract.subjects.odoo.uses import declare_uses

        declare_uses(reader)
