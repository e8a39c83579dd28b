"""The raw tables of Odoo facts. A `name_start` is the offset of a name in the file's text."""

from collections.abc import Sequence
from typing import NamedTuple

from codekb_extract.facts import table


@table("odoo_manifests")
class Manifest(NamedTuple):
    title: str | None
    version: str | None
    author: str | None
    category: str | None
    summary: str | None
    license: str | None
    depends: Sequence[str]
    data: Sequence[str]
    demo: Sequence[str]
    qweb: Sequence[str]
    sequence: int
    is_installable: bool
    is_application: bool
    is_whole: bool
    """Whether every entry could be read."""


@table("odoo_asset_directives")
class AssetDirective(NamedTuple):
    """One change to a bundle. A record that only updates an earlier one leaves the rest null."""

    origin: str
    """`manifest`, `record`, or `template` as up to Odoo 14."""
    position: int
    bundle: str | None
    directive: str | None
    path: str | None
    target: str | None = None
    xml_id: str | None = None
    sequence: int | None = None
    is_active: bool | None = None


@table("odoo_imports")
class Import(NamedTuple):
    """A Python module that may be run when this file is, if it belongs to an addon."""

    statement_start: int
    position: int
    """Its place within the statement: a package runs before what is in it."""
    dots: int
    """0 where `path` starts at an addon's name, else the dots of a relative import."""
    path: str


@table("odoo_classes")
class ModelClass(NamedTuple):
    name_start: int
    name: str
    """Unique among the file's model classes."""
    short_name: str
    kind: str | None
    """`model`, `abstract` or `transient`; null where its base is declared in another file."""
    declared_model: str | None
    inherit: Sequence[str]
    inherit_is_list: bool
    delegates: Sequence[str]
    description: str | None
    line_start: int
    line_end: int


@table("odoo_members")
class Member(NamedTuple):
    """A field or a method of a model class."""

    class_start: int
    name_start: int
    name: str
    line_start: int
    line_end: int
    field_type: str | None = None
    """Null for a method."""
    comodel: str | None = None
    inverse_name: str | None = None
    related: str | None = None
    compute: str | None = None
    inverse: str | None = None
    search: str | None = None
    label: str | None = None
    is_stored: bool | None = None
    is_required: bool | None = None
    depends: Sequence[str] = ()
    watches: Sequence[str] = ()
    """The fields of `@api.constrains` and `@api.onchange`."""
    is_delete_hook: bool = False


@table("odoo_routes")
class Route(NamedTuple):
    """A method with `@http.route`. What it leaves out, it keeps from the method it overrides."""

    name_start: int
    name: str
    routes: Sequence[str]
    """A part that another file's constant gives is written `{module.NAME}`."""
    auth: str | None
    request_type: str | None
    http_methods: Sequence[str]


@table("odoo_url_constants")
class UrlConstant(NamedTuple):
    """A module constant that holds a URL path, and so may be another file's route."""

    name: str
    url: str


@table("odoo_orm_strings")
class OrmString(NamedTuple):
    """The model in `env["..."]`, or the field paths that a call to the ORM spells out."""

    name_start: int
    line: int
    method: str
    role: str
    """`model`, or what the call does to the fields: `reads`, `searches` or `writes`."""
    names: Sequence[str]


@table("odoo_script_names")
class ScriptName(NamedTuple):
    """A name by which other JavaScript files can import this one."""

    name: str


@table("odoo_views")
class View(NamedTuple):
    """An `ir.ui.view` record or a `<template>`. Its ids are as written, perhaps with no module."""

    xml_id: str
    title: str | None
    model: str | None
    view_type: str | None
    inherit_id: str | None
    mode: str | None
    priority: int | None
    is_active: bool | None
    has_arch: bool
    called_templates: Sequence[str]
    hash: str
    line_start: int
    line_end: int
    byte_start: int
    byte_end: int
    text_start: int
    text_end: int


@table("odoo_records")
class Record(NamedTuple):
    """A `<record>` of any model. Its id is as written, perhaps with no module."""

    xml_id: str
    model: str


@table("odoo_view_mentions")
class ViewMention(NamedTuple):
    """A field or method that a view names."""

    view_start: int
    position: int
    role: str
    """`field` shows it, `button` calls it, `locator` finds a place by it, `condition` reads it."""
    path: str
    """Dotted, through the fields whose sub-views it lies in."""
    anchor: str | None
    """The parent view's field that the path is relative to, where it is placed beside one."""


@table("odoo_xml_faults")
class XmlFault(NamedTuple):
    """Why Odoo could not load this XML as data. It matters only for a file in a module."""

    line: int | None
    reason: str
    is_malformed: bool
