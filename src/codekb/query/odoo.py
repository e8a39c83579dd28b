"""Questions about Odoo models."""

import difflib
from typing import Literal, get_args

from codekb.errors import InputError
from codekb.query.base import Queries
from codekb.query.result import Result, has_rows
from codekb.quoting import literal

PartKind = Literal["class", "field", "method", "view"]
PART_KINDS = get_args(PartKind)


class OdooQueries(Queries):
    def odoo_model(
        self,
        name: str,
        *,
        own: bool = False,
        kind: PartKind | None = None,
        member: str | None = None,
    ) -> Result:
        """The classes, fields, methods and views of a model, as Odoo merges them.

        `own` leaves out what it has from other models, by inheritance or by delegation. `kind`
        keeps one kind of part, and `member` those of one name, which may be a glob.
        """
        if kind not in (None, *PART_KINDS):
            raise InputError(f"kind must be one of {', '.join(PART_KINDS)}, not {kind!r}")
        whole = f"from odoo_model({literal(name)})"
        parts = self.sql(f"select name, detail {whole}")
        if not has_rows(parts):
            raise InputError(self._no_such_model(name))
        conditions = ["inherited_from is null" if own else "true"]
        conditions += [f"kind = {literal(kind)}"] if kind else []
        conditions += [f"name glob {literal(member)}"] if member else []
        result = self.sql(f"{whole} where {' and '.join(conditions)}")
        if member and not result:
            raise InputError(self._no_such_member(name, member, kind))
        if not any(detail == "defines" for _, detail in parts.rows):
            result.notes.append(f"The module that defines {name} is not indexed.")
        return result

    def odoo_overrides(self, name: str) -> Result:
        """The declarations of a method or a field such as `sale.order.write`, in call order."""
        result = self._call("odoo_overrides", name)
        if not has_rows(result):
            model, _, member = name.rpartition(".")
            if not has_rows(self._call("odoo_model", model)):
                hint = "give a model and its member, as in sale.order.action_confirm"
                is_model = not model or has_rows(self._call("odoo_model", name))
                raise InputError(hint if is_model else self._no_such_model(model))
            raise InputError(self._no_such_member(model, member))
        *earlier, last = result.dicts()
        if cut := next((row for row in earlier if row["calls_super"] is False), None):
            result.notes.append(f"{cut['module']} does not call super(), so the rest never run.")
        elif last["calls_super"]:
            result.notes.append(
                "The last one calls super(), which leads to code that is not indexed."
            )
        return result

    def _no_such_member(self, model: str, member: str, kind: str | None = None) -> str:
        query = f"select distinct name from odoo_model({literal(model)}) order by name"
        near = difflib.get_close_matches(member, [name for (name,) in self.sql(query).rows])
        hint = f"; did you mean {', '.join(near)}?" if near and member not in near else ""
        return f"{model} has no {kind or 'member'} named {member!r}{hint}"

    def _no_such_model(self, name: str) -> str:
        classes = self.sql(
            "select distinct short_name, full_name from kb_nodes where type = 'Model' order by all"
        ).rows
        models = sorted({model for _, model in classes})
        if name in models:
            return f"Odoo loads no class of {name!r}: none is imported by an installable module"
        near = [model for class_name, model in classes if class_name == name]
        near = near or difflib.get_close_matches(name.lower(), models)
        hint = f"; did you mean {', '.join(near)}?" if near else ""
        return f"there is no Odoo model named {name!r}{hint}"
