"""The raw tables of Odoo facts. A `name_start` is the offset of a name in the file's text."""

from collections.abc import Sequence
from typing import NamedTuple

from codekb_extract.api.facts import table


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
    sequence: int
    is_installable: bool
    is_application: bool
    is_whole: bool
    """Whether every entry could be read."""
    series: int | None
    """17 for the version 17.0.1.0.0, and null for 1.0.0."""
    publisher: str | None
    """`oca` for a module of the OCA, and `core` for one of Odoo Enterprise."""
    oca_repository: str | None
    installed_with: Sequence[str] | None
    """The modules that together make Odoo install it unasked; null if none do."""


@table("odoo_installed", cached=False)
class Installed(NamedTuple):
    """A module that the setting `odoo.installed` lists."""

    repo: str
    name: str


@table("odoo_releases")
class Release(NamedTuple):
    """What a file of Odoo itself says of its release."""

    series: int


@table("odoo_mentions")
class Mention(NamedTuple):
    """A name that a manifest, a model class, a member or a data file gives as a string."""

    owner_start: int
    """The class's or member's `name_start`, or where the top-level XML element starts; else 0."""
    role: str
    name: str
    line: int
    is_optional: bool = False
    """Whether Odoo carries on where nothing has the name."""


@table("odoo_asset_directives")
class AssetDirective(NamedTuple):
    """One change to a bundle. A record that only updates an earlier one leaves the rest null."""

    origin: str
    """`manifest` or `record`; up to Odoo 14, `template` or the manifest's key `qweb`."""
    position: int
    line: int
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
    has_python_base: bool
    """Whether it has a base other than Odoo's own, which may give it members."""
    other_names: Sequence[str]
    """What else its body assigns. Any of them may be a field or a method that a call made."""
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
    groups: str | None = None
    is_delete_hook: bool = False
    options: Sequence[str] = ()
    """The keywords of a field, or the decorators that a method has from `odoo.api`."""
    body: str | None = None
    """`extends` for a method that calls super(); otherwise `raises`, `empty` or `replaces`."""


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
    """A model in `env["..."]`, or an XML id that a call spells out."""

    name_start: int
    role: str
    """`env` for a model, or else the role of an XML id."""
    name: str
    line: int
    is_optional: bool
    is_conditional: bool = False
    """Whether it is reached only under some condition."""


@table("odoo_script_names")
class ScriptName(NamedTuple):
    """A name by which other JavaScript files can import this one."""

    name: str
    line: int
    lacks_dependencies: bool
    """Whether it comes from an `odoo.define` that does not list what it requires."""


@table("odoo_views")
class View(NamedTuple):
    """An `ir.ui.view` record or a `<template>`. Its ids are as written, perhaps with no module."""

    xml_id: str
    title: str | None
    model: str | None
    view_type: str | None
    inherit_id: str | None
    sets_parent: bool
    """Whether it gives `inherit_id` at all. An update that does not leaves the parent as it is."""
    mode: str | None
    priority: int | None
    is_active: bool | None
    has_arch: bool
    hash: str
    line_start: int
    line_end: int
    byte_start: int
    byte_end: int
    text_start: int
    text_end: int


@table("odoo_records")
class Record(NamedTuple):
    """A record of any model, or its `<delete>`. Its ids are as written, perhaps with no module.

    A value that it does not give is null, and stays as an earlier record with its id left it.
    """

    position: int
    """Its offset in an XML file, or its line in a CSV file."""
    xml_id: str | None
    model: str | None
    """Null in a CSV file, and for an id that code assigns."""
    tag: str
    """Its element; else `row` in a CSV file, or `code` for an id that is assigned in passing."""
    is_forced: bool = False
    """Whether it is made even under another module's name."""
    is_optional: bool = False
    """Whether Odoo skips it where something that it names is absent."""
    hash: str | None = None
    line_start: int | None = None
    line_end: int | None = None
    byte_start: int | None = None
    byte_end: int | None = None
    text_start: int | None = None
    text_end: int | None = None
    title: str | None = None
    is_active: bool | None = None
    subject: str | None = None
    """The model that it is about, such as the one that an action opens or that a rule guards."""
    subject_xml_id: str | None = None
    group_xml_id: str | None = None
    """Empty for no group, and `?` for one that only a database can tell."""
    domain: str | None = None
    perm_read: bool | None = None
    perm_write: bool | None = None
    perm_create: bool | None = None
    perm_unlink: bool | None = None


@table("odoo_group_commands")
class GroupCommand(NamedTuple):
    """One change to the groups of a rule, or to those that a group implies."""

    record_position: int
    position: int
    field: str
    command: str
    """`link`, `unlink` or `clear`."""
    xml_id: str | None


@table("odoo_data_mentions")
class DataMention(NamedTuple):
    """An XML id, a model, a field or a method that a data file names."""

    record_position: int
    """Its record's `position`; else where its element starts, or 0 for the header of a CSV file."""
    role: str
    name: str | None
    """An id, a model or a dotted path of members. Null for the model of a CSV file."""
    line: int
    is_optional: bool = False
    field: str | None = None
    """The field or attribute whose value has the name."""
    model: str | None = None
    """Where a path of members starts. Null for the record's subject, or a CSV file's model."""


@table("odoo_view_mentions")
class ViewMention(NamedTuple):
    """A field or method that a view or a template names."""

    view_start: int
    role: str
    """`field` shows it, `button` or `invokes` calls it, `locator` finds a place by it, and
    `condition` or `reads` reads it."""
    name: str
    """As written: a name, or a dotted path of them."""
    line: int
    is_optional: bool
    subview: Sequence[str]
    """The fields that lead to its model, from where it starts."""
    steps_up: int = 0
    """How many sub-views it leaves first. The target of a locator counts as one."""
    locator: int | None = None
    """In an extension, the number of the locator at whose target it starts."""
    spelled_place: Sequence[str] = ()
    """Where that target is, as far as the locator itself says."""
    variable: str | None = None
    """In a template, the variable from outside at which it starts."""
    model: str | None = None
    """In a template, the model at which it starts instead."""


@table("odoo_template_values")
class TemplateValue(NamedTuple):
    """A variable that a template or a report hands to another template."""

    view_start: int | None
    """Null for a report."""
    callee: str | None
    """Null where it goes to the template's extensions."""
    name: str | None
    """Null for all the variables that the template was given, except those in `hidden`."""
    variable: str | None = None
    model: str | None = None
    path: Sequence[str] = ()
    """The fields that lead to its value from `variable` or `model`."""
    hidden: Sequence[str] = ()
    is_certain: bool = True
    """False where it may be something else."""


@table("odoo_view_syntax")
class ViewSyntax(NamedTuple):
    """A use of syntax that some series of Odoo has dropped."""

    view_start: int
    syntax: str
    line: int


@table("odoo_gaps")
class Gap(NamedTuple):
    """Why a file may declare more than was read. It matters only for a file in a module."""

    line: int | None
    reason: str
    only_if_listed: bool = False
    """Whether it matters only where a manifest lists the file as data."""
