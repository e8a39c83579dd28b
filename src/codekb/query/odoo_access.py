"""Who may do what with the records of an Odoo model."""

from collections.abc import Iterator

from codekb.errors import InputError
from codekb.query.odoo import OdooQueries
from codekb.query.result import Result
from codekb.quoting import literal

ACCESS_METHODS = [
    *("_check_access", "check_access", "check_access_rights", "check_access_rule"),
    *("_filter_access_rules", "_filter_access_rules_python", "_has_field_access"),
]
MOST_NAMES = 8


class OdooAccessQueries(OdooQueries):
    def odoo_access(self, model: str) -> Result:
        """The groups that may use a model, and its access rights, rules and restricted fields."""
        result = self.sql(f"from odoo_permissions({literal(model)})")
        try:
            kinds = {part["kind"] for part in result.dicts()}
        except InputError:
            raise InputError(self._no_such_model(model)) from None
        if "group" not in kinds:
            result.notes.append(f"No indexed module gives anyone access to {model}.")
        result.notes += self._what_else_decides_access(model)
        return result

    def _what_else_decides_access(self, model: str) -> Iterator[str]:
        if absent := self._listed(
            "select name from kb_nodes where type = 'OdooModule' and path is null"
        ):
            yield f"These modules are not indexed, and may add rights, rules and groups: {absent}."
        if unread := self._listed(
            """
            select concat_ws(':', path, line) from kb_problems
            where starts_with(reason, 'only a database can tell')
                and regexp_matches(reason, 'this record|ir.model.access|ir.rule|res.groups')
            union
            select path from kb_findings where rule = 'malformed_data_file'
            """
        ):
            yield f"These places may change rights, rules or groups, and were not read: {unread}."
        if overrides := self._listed(
            f"""
            select format('{{}} ({{}}:{{}})', members.name, classes.path, members.line)
            from odoo_classes as classes
            join odoo_members as members on classes.node_id = members.class_id
            where classes.model = {literal(model)} and classes.role != 'delegated'
                and members.name in ({", ".join(map(literal, ACCESS_METHODS))})
            """
        ):
            yield f"The model's own code also decides who has access: {overrides}."

    def _listed(self, query: str) -> str:
        names = sorted({name for (name,) in self.sql(query)})
        more = f" and {len(names) - MOST_NAMES} more" if len(names) > MOST_NAMES else ""
        return ", ".join(names[:MOST_NAMES]) + more
