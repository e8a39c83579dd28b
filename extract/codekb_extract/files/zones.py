"""The policy zones. The settings, the models and the commands all take them from here."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from codekb_extract.api.facts import table

EditPolicy = Literal["editable", "overlay_only", "no_touch"]
EDIT_POLICIES = get_args(EditPolicy)


@table("zones", cached=False)
class Zone(NamedTuple):
    addon_kind: str
    edit_policy: str
    contract_path: str | None = None
    """The folder that the contract gives it."""
    folder_names: Sequence[str] = ()
    """The folders that belong to it wherever they are."""


VENDORED = ("_vendor", "vendored", "node_modules", "bower_components", "static/lib", "static/libs")
ZONES = (
    Zone("core", "no_touch", "addons/odoo"),
    Zone("oca", "overlay_only", "addons/oca"),
    Zone("ipai", "editable", "addons/ipai"),
    Zone("vendor", "no_touch", folder_names=VENDORED),
    Zone("generated", "editable"),
)
