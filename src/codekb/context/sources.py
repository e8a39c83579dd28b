"""The text of the chosen nodes, from those files that have not changed since the build."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from codekb.query.working_tree import WorkingTrees
from codekb.quoting import literal
from codekb_extract.files.git import file_blob_id


class Source(NamedTuple):
    id: str
    name: str
    kind: str
    language: str | None
    repo: str
    path: str | None
    edit_policy: str
    text_id: int
    line_start: int
    first_part_line: int | None
    """Where its first method or subsection starts."""
    content: str


def current_sources(graph: WorkingTrees, ids: Sequence[str]) -> tuple[dict[str, Source], list[str]]:
    """The sources by their ids, and the paths that were left out because they have changed."""
    sources = _sources(graph, ids)
    changed = set(_changed(graph, {(s.repo, s.path) for s in sources if s.path}))
    current = {s.id: s for s in sources if (s.repo, s.path) not in changed}
    return current, sorted(path for _, path in changed)


def _changed(graph: WorkingTrees, files: set[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    # A graph that was copied without its repository has no newer file to differ from.
    roots = {repo: root for repo, root in graph.roots().items() if root.is_dir()}
    paths = ", ".join(literal(path) for _, path in files) or "null"
    indexed = "select repo, path, attrs ->> 'hash' from kb_nodes where type = 'File'"
    for repo, path, blob_id in graph.sql(f"{indexed} and path in ({paths})"):
        if (repo, path) in files and repo in roots and _blob_id(roots[repo] / path) != blob_id:
            yield repo, path


def _blob_id(file: Path) -> str | None:
    try:
        return file_blob_id(file) if file.is_file() else None
    except OSError:
        return None


def _sources(graph: WorkingTrees, ids: Sequence[str]) -> list[Source]:
    wanted = f"(select unnest({literal(ids)}::uuid[]))"
    rows = graph.sql(f"""
        with first_parts as (
            select src_id as id, min(line_start) as first_part_line
            from kb_edges inner join kb_nodes on dst_id = kb_nodes.id
            where kb_edges.type = 'CONTAINS' and src_id in {wanted}
                and (kb_nodes.type = 'Section' or kind in ('method', 'constructor'))
            group by src_id
        )
        select id::varchar, name, coalesce(kind, lower(type)), language, repo, path, edit_policy,
            text_id, coalesce(line_start, 1), if(type = 'File', null, first_part_line),
            text_start, text_end
        from kb_nodes
        inner join kb_spans on id = node_id
        left join first_parts using (id)
        where id in {wanted}
    """).rows
    text_ids = ", ".join({str(row[7]) for row in rows}) or "null"
    found = graph.sql(f"select id, encode(content) from kb_texts where id in ({text_ids})")
    texts: dict[int, bytes] = dict(found)
    return [
        Source._make((*row[:-2], _with_indent(texts.get(row[7], b""), *row[-2:]))) for row in rows
    ]


def _with_indent(text: bytes, start: int, end: int) -> str:
    """A node's text starts at its first word, which would put that line out of step."""
    line_start = text.rfind(b"\n", 0, start) + 1
    return text[start if text[line_start:start].strip() else line_start : end].decode()
