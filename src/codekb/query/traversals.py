"""Walks along containment and order."""

from codekb.query.base import depth_literal
from codekb.query.names import Names
from codekb.query.result import Result
from codekb.quoting import literal


class Traversals(Names):
    def contents(self, name: str) -> Result:
        """All that a repository, folder, file or symbol contains, at any depth."""
        return self._call("contents", self._path_subject(name))

    def outline(self, path: str, depth: int | None = None) -> Result:
        """The symbols and sections of a file or folder, in order, down to `depth` levels."""
        most = depth_literal(depth)
        levels = f"qualify depth < min(depth) over () + {most}" if depth else ""
        subject = literal(self._path_subject(path))
        rows = f"select *, row_number() over () as place from outline({subject})"
        return self.sql(f"select * exclude (place) from ({rows}) {levels} order by place")

    def parents(self, name: str) -> Result:
        """What it lies in, from the nearest up to the repository."""
        return self._call("parents", self._subject(name))

    def siblings(self, name: str) -> Result:
        """The symbol or section before it, and the one after."""
        return self._call("siblings", self._subject(name))

    def members(self, name: str) -> Result:
        """What it directly holds or declares."""
        return self._call("members", self._subject(name))

    def show(self, name: str) -> Result:
        """Its source text. A partial type, or an Odoo model, has a row for each part."""
        return self.sql(f"""
            select named.name, kind, path, line, line_end, edit_policy, repo, id, content
            from named({literal(self._subject(name))}) as named
            left join kb_contents on named.id = kb_contents.node_id
            -- A field and the attribute that declares it are one stretch of text.
            qualify row_number() over (
                partition by repo, path, line order by content is null, id
            ) = 1
            order by repo, path, line
        """)
