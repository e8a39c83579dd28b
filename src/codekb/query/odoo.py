"""Questions about Odoo models."""

import difflib

from codekb.errors import InputError
from codekb.query.base import Queries
from codekb.query.result import Result, has_rows
from codekb.quoting import literal


class OdooQueries(Queries):
    def odoo_model(self, name: str, *, own: bool = False) -> Result:
        """The classes, fields, methods and views of a model, as Odoo merges them.

        `own` leaves out what it has from other models, by inheritance or by delegation.
        """
        condition = " where inherited_from is null" if own else ""
        result = self.sql(f"from odoo_model({literal(name)}){condition}")
        if not has_rows(result):
            raise InputError(self._no_such_model(name))
        if not any(part["detail"] == "defines" for part in result.dicts()):
            result.notes.append(f"The module that defines {name} is not indexed.")
        return result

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
