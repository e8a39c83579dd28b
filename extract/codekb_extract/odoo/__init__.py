"""Odoo: manifests, model classes, routes, views and asset directives."""

from codekb_extract.odoo import tables
from codekb_extract.readers import Reader

__all__ = ["READERS", "tables"]

READERS = (
    Reader(
        "odoo_manifest",
        ("__manifest__.py", "__openerp__.py"),
        "codekb_extract.odoo.manifests:read_manifest",
    ),
    Reader("odoo_python", ("*.py",), "codekb_extract.odoo.python:read_python"),
    Reader("odoo_xml", ("*.xml",), "codekb_extract.odoo.data_files:read_data_file"),
)
