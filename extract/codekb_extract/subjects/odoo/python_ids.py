"""The XML ids that Python code looks up or assigns."""

import re

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.guards import is_conditional
from codekb_extract.subjects.odoo.tables import OrmString, Record

ROLES = {
    **dict.fromkeys(("ref", "_for_xml_id", "browse_ref"), "looks_up"),
    **dict.fromkeys(("_xmlid_to_res_id", "activity_schedule"), "looks_up"),
    **dict.fromkeys(("has_group", "has_groups", "user_has_groups"), "group"),
    **dict.fromkeys(("render", "_render", "_render_template", "_render_qweb_pdf"), "renders"),
    **dict.fromkeys(("message_post_with_source", "message_post_with_view"), "renders"),
}
FORGIVING_METHODS = ("_xmlid_to_res_id", "activity_schedule")
CALL = re.compile(
    rb"""\.(%b)\(\s*["'](!?\w+\.[\w.,! -]+)["']\s*(?:,([^()]*)|\))""" % "|".join(ROLES).encode()
)
KEYWORD = re.compile(rb"""_xmlid(=)["'](\w+\.[\w-]+)["']\s*[,)]""")
MAY_BE_ABSENT = re.compile(rb"^\s*(?:False|0)\b|raise_if_not_found\s*=\s*(?!True)")
XML_ID = re.compile(rb"\w+\.[\w.-]+")
ASSIGNED_ID = re.compile(rb"""xml_id["']\s*:[^,"'\n]*["']([\w.-]+)["']""")
CATCHES_MISSING_ID = re.compile(rb"except\s*:|\b(?:ValueError|Exception)\b")


def read_xml_ids(source: Source, root: Node, facts: Facts) -> None:
    for match in CALL.finditer(source.data):
        call = root.descendant_for_byte_range(match.start(), match.end(2))
        if not call or call.type != "call":
            continue
        method, start = match[1].decode(), match.start(1)
        role = ROLES[method]
        if role != "group" and is_conditional(source.data, root, start):
            role = f"maybe_{role}"
        is_optional = (
            method in FORGIVING_METHODS
            or bool(MAY_BE_ABSENT.search(match[3] or b""))
            or _is_caught(source, call)
            # Other libraries have a `render` too.
            or (method == "render" and not source.data.endswith(b"request", 0, match.start()))
        )
        line = source.line_of(match.start(2))
        for xml_id in XML_ID.findall(match[2]):
            facts.add(OrmString(start, role, xml_id.decode(), line, is_optional))
    for match in KEYWORD.finditer(source.data):
        argument = root.descendant_for_byte_range(match.start(), match.end(2))
        if argument and argument.type == "keyword_argument":
            start, line = match.start(1), source.line_of(match.start(2))
            facts.add(OrmString(start, "looks_up", match[2].decode(), line, True))


def _is_caught(source: Source, node: Node) -> bool:
    while node.parent and node.type != "function_definition":
        node = node.parent
        if node.type in ("try_statement", "with_statement"):
            heads = (part for part in node.children if part.type != "block")
            if any(CATCHES_MISSING_ID.search(source.data, *head.byte_range) for head in heads):
                return True
    return False


def read_assigned_ids(source: Source, facts: Facts) -> None:
    """The ids that Python, in a file or in an `eval`, hands to `_update_xmlids` and its kin."""
    for match in ASSIGNED_ID.finditer(source.data):
        facts.add(Record(match.start(), match[1].decode(), None, "code", is_forced=True))
