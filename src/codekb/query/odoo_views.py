"""Odoo's views, with their extensions applied."""

import difflib
import json
from typing import TYPE_CHECKING

from codekb.errors import InputError
from codekb.query.base import Queries
from codekb.query.result import Result
from codekb.quoting import literal

if TYPE_CHECKING:
    from codekb.views.blame import MergedView

LAYERS = """
    select xml_id, module, path, line, text_id, text_start, text_end from odoo_view_layers
    where is_applied and list_contains({}::uuid[], primary_ids[-1])
    order by position
"""
PARENTS = """
    select name, attrs ->> 'inherit_id', module,
        (attrs ->> 'loaded') = 'true' and (attrs ->> 'demo') is null as is_installed
    from kb_nodes where type = 'View' and starts_with(name, module || '.') order by is_installed
"""


class OdooViewQueries(Queries):
    def odoo_view(self, xml_id: str) -> "MergedView":
        """A view or a QWeb template with every active extension applied, as Odoo merges it.

        The result has the architecture as `xml`, and the origin of each element as `blame`.
        """
        from codekb.views.blame import Layer, MergedView

        cursor = self.cursor()
        query = "select primary_ids::varchar[], is_applied from odoo_view_layers where xml_id = "
        if not (found := self.sql(query + literal(xml_id)).fetchone()):
            raise InputError(self._why_not_merged(xml_id))
        rows = cursor.execute(LAYERS.format(literal(found[0]))).fetchall()
        ids = ", ".join(str(row[4]) for row in rows)
        # Found by its row, a text is read without all the others.
        places = f"select rowid from kb_texts where id in ({ids})"
        stored = cursor.execute(
            f"select id, encode(content) from kb_texts where rowid in ({places})"
        )
        texts = dict(stored.fetchall())
        view = MergedView(
            [
                Layer(name, module, path, line, texts[text_id][start:end].decode())
                for name, module, path, line, text_id, start, end in rows
            ]
        )
        if not found[1]:
            view.notes.append(
                f"{xml_id} is left out: it or a parent is inactive, deleted or for another model."
            )
        return view

    def odoo_view_elements(self, xml_id: str) -> Result:
        """The same view with a row for each element, and the places that added and changed it."""
        view = self.odoo_view(xml_id)
        rows = [
            {
                "depth": element.depth,
                "element": element.element,
                "changes": [f"{c.path}:{c.line} {c.action}" for c in element.changes],
            }
            for element in view.blame
        ]
        shape = '[{"depth": "integer", "element": "varchar", "changes": ["varchar"]}]'
        query = f"select unnest(from_json({literal(json.dumps(rows))}, '{shape}'), max_depth := 2)"
        return Result(self.sql(query).relation, view.notes)

    def _why_not_merged(self, xml_id: str) -> str:
        views = {name: rest for name, *rest in self.sql(PARENTS)}
        if xml_id not in views:
            near = [name for name in sorted(views) if name.partition(".")[2] == xml_id]
            near = near or difflib.get_close_matches(xml_id, views)
            hint = f"; did you mean {', '.join(near)}?" if near else ""
            return f"there is no Odoo view with the XML id {xml_id!r}{hint}"
        chain, cause = [xml_id], "is a theme's"
        while (view := views.get(chain[-1])) and view[2] and view[0] and view[0] not in chain:
            chain.append(view[0])
        if not view:
            cause = "is not indexed"
        elif not view[2]:
            cause = f"is not installed with the module {view[1]}"
        elif view[0]:
            cause = f"extends {view[0]}, which makes a cycle"
        parents = "".join(f" extends {parent}, which" for parent in chain[1:])
        return f"{xml_id} cannot be merged: it{parents} {cause}"
