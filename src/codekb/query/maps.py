"""The components of a folder or a file, and what lies around one node."""

from codekb.query.names import Names, Node
from codekb.query.result import Result
from codekb.quoting import literal

FOLDERS = ("Repository", "Directory")


class MapQueries(Names):
    def components(self, name: str | None = None) -> Result:
        """The parts of a folder, a file or a type, or of the whole graph, with what each needs."""
        if name is None:
            return self._call("folder_map")
        node = self.node(self._path_subject(name).partition(",")[0])
        if node["type"] in FOLDERS:
            place = "/".join(filter(None, [node["repo"], node["path"]]))
            return self.sql(f"from folder_map(folder := {literal(place)})")
        return self._call("symbol_map", node["id"])

    def node(self, name: str) -> Node:
        """Its row in `kb_nodes`. Of a partial type or an Odoo model, that is the first part."""
        found = self._by_id(name) or self._by_id(self.nodes_named(name)[0]["id"])
        return found[0]

    def edges_of(self, name: str) -> Result:
        """Each of its edges, with the node at the other end."""
        return self._call("edges_of", self.node(name)["id"])

    def _by_id(self, id_: str) -> list[Node]:
        return self.sql(f"from kb_nodes where id = try_cast({literal(id_)} as uuid)").dicts()
