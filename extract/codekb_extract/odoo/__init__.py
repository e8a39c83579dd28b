"""Odoo: manifests, model classes, routes, records, views and asset directives."""

from pathlib import Path
from typing import TYPE_CHECKING

from codekb_extract.code import add_library
from codekb_extract.odoo import tables
from codekb_extract.readers import Reader

if TYPE_CHECKING:
    from codekb_extract.run import Run

__all__ = ["READERS", "collect", "tables"]

READERS = (
    Reader(
        "odoo_manifest",
        ("__manifest__.py", "__openerp__.py"),
        "codekb_extract.odoo.manifests:read_manifest",
    ),
    Reader("odoo_python", ("*.py",), "codekb_extract.odoo.python:read_python"),
    Reader("odoo_xml", ("*.xml",), "codekb_extract.odoo.data_files:read_data_file"),
    Reader("odoo_csv", ("*.*.csv",), "codekb_extract.odoo.records:read_csv"),
    Reader("odoo_release", ("odoo/release.py",), "codekb_extract.odoo.releases:read_release"),
    Reader(
        "odoo_translations",
        ("base/i18n/base.pot",),
        "codekb_extract.odoo.releases:read_release",
        binary=True,
    ),
    Reader("odoo_script", ("static/*.js",), "codekb_extract.odoo.scripts:read_script"),
)


def collect(run: "Run") -> None:
    if "python" in run.readers:
        add_library(run, Path(__file__).with_name("recordset.stub"), reader="python")
