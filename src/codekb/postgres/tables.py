"""The PostgreSQL tables: how each is made, and which rows of the graph go into it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from codekb_extract.files.zones import EDIT_POLICIES, ZONES

ID = "id uuid primary key default gen_random_uuid()"
CREATED = "created_at timestamptz not null default now()"
UPDATED = "updated_at timestamptz not null default now()"
ADDON_KIND = f"addon_kind text check (addon_kind in {tuple(zone.addon_kind for zone in ZONES)})"
POLICIES = f"check (edit_policy in {EDIT_POLICIES})"
KEEP_VECTOR = """
    update new_kb_vectors as new
    set (model, dimension, embedding) = (old.model, old.dimension, old.embedding)
    from kb_vectors as old where new.embedding is null and
"""


@dataclass(frozen=True)
class Table:
    name: str
    definition: str
    indexes: Sequence[str]
    rows: str = ""
    """DuckDB SQL on the graph, where `own_nodes` holds the ids of one schema's nodes."""
    key: Sequence[str] = ()
    """The columns by which a row that somebody else wrote can be one of ours."""
    references: Mapping[str, str] = field(default_factory=dict)
    """The columns that hold the id of a row of another table."""
    replaced_on: str | None = None
    """A column whose change replaces the row, so that what was derived from it goes too."""
    completion: str = ""
    """PostgreSQL statements that complete the graph's rows, in `new_<name>`, from the table's."""
    needs_pgvector: bool = False


KB_NODES = Table(
    "kb_nodes",
    f"""{ID}, type text not null, name text not null, path text, module text, {ADDON_KIND},
    edit_policy text not null default 'editable' {POLICIES}, git_sha text,
    attrs jsonb not null default '{{}}', {CREATED}, {UPDATED},
    constraint kb_nodes_type_path_name_uniq unique (type, path, name)""",
    ("type", "addon_kind", "edit_policy", "path", "module"),
    # A B-tree entry holds about 2,700 bytes.
    """select id, type, if(length(name) > 400, name[:400] || '…' || md5(name), name) as name,
        path, module, addon_kind, edit_policy, git_sha, shown_attrs(attrs) as attrs,
        created_at, updated_at
    from kb_nodes semi join own_nodes using (id)""",
    key=("type", "path", "name"),
)
KB_EDGES = Table(
    "kb_edges",
    f"""{ID}, src_id uuid not null references kb_nodes (id) on delete cascade,
    dst_id uuid not null references kb_nodes (id) on delete cascade, type text not null,
    attrs jsonb not null default '{{}}', git_sha text, {CREATED},
    constraint kb_edges_src_dst_type_uniq unique (src_id, dst_id, type)""",
    ("src_id", "dst_id", "type", "git_sha", "src_id, type", "dst_id, type"),
    """select id, src_id, dst_id, type, attrs, git_sha, created_at from kb_edges
    where src_id in (from own_nodes) and dst_id in (from own_nodes)""",
    key=("src_id", "dst_id", "type"),
    references={"src_id": "kb_nodes", "dst_id": "kb_nodes"},
)
KB_CHUNKS = Table(
    "kb_chunks",
    f"""{ID}, document_id text not null default '', content text not null default '',
    metadata jsonb not null default '{{}}', path text, span_start integer, span_end integer,
    text_hash text, git_sha text, module text, {ADDON_KIND}, edit_policy text {POLICIES},
    {CREATED}, {UPDATED}""",
    ("path", "git_sha", "text_hash", "module", "addon_kind", "edit_policy"),
    """select chunks.id, coalesce(chunks.path, nodes.name) as document_id, content,
        json_object('repo', chunks.repo, 'node_type', nodes.type, 'node_name', nodes.name)
            as metadata,
        chunks.path, span_start, span_end, text_hash, chunks.git_sha, chunks.module,
        chunks.addon_kind, chunks.edit_policy
    from kb_chunks as chunks join kb_nodes as nodes on node_id = nodes.id
    where node_id in (from own_nodes)""",
    replaced_on="text_hash",
)
KB_EMBEDDINGS = Table(
    "kb_embeddings",
    f"""{ID}, chunk_id uuid not null references kb_chunks (id) on delete cascade,
    embedding vector(1536) not null, model text not null, dims integer, {CREATED},
    unique (chunk_id, model)""",
    ("model",),
    needs_pgvector=True,
)
KB_VECTORS = Table(
    "kb_vectors",
    f"""{ID}, node_id uuid not null references kb_nodes (id) on delete cascade,
    model text not null, dimension integer not null, embedding vector not null,
    text_hash uuid""",
    ("node_id",),
    """select distinct on (node_id, text_hash) md5(concat(node_id, text_hash))::uuid as id, node_id,
        model, dimension, vector::varchar as embedding, text_hash
    from kb_passages full join kb_vectors using (node_id, text_hash)
    where node_id in (from own_nodes)""",
    references={"node_id": "kb_nodes"},
    # A text that the graph has not embedded keeps its vector, even under another node. Rows that
    # an earlier release wrote have no text_hash, and are found by their id.
    completion=f"""
        {KEEP_VECTOR} old.id = new.id;
        {KEEP_VECTOR} old.text_hash = new.text_hash;
        delete from new_kb_vectors where embedding is null
    """,
    needs_pgvector=True,
)
CODE_NODES = Table(
    "code_nodes",
    """id uuid primary key, node_type varchar(50) not null, name varchar(500) not null,
    full_name varchar(2000), file_path varchar(1000), line_number integer, properties jsonb,
    workspace_path varchar(1000), indexed_at timestamptz""",
    ("node_type", "workspace_path", "name"),
    """select id, node_type, name[:500] as name, full_name[:2000] as full_name, file_path,
        line_number, shown_attrs(properties) as properties, workspace_path, indexed_at
    from code_nodes semi join own_nodes using (id)""",
)
CODE_EDGES = Table(
    "code_edges",
    """id uuid primary key, edge_type varchar(50) not null,
    source_id uuid references code_nodes (id), target_id uuid references code_nodes (id),
    properties jsonb""",
    ("source_id", "target_id", "edge_type"),
    """select id, edge_type, source_id, target_id, properties from code_edges
    where source_id in (from own_nodes) and target_id in (from own_nodes)""",
)
OWNED_ROWS = Table(
    "codekb_rows",
    """table_name text not null, id uuid not null, graph_id uuid not null, repo text not null,
    primary key (table_name, id)""",
    (),
)
"""Which rows codekb owns. An adopted row keeps its `id`, which then differs from the graph's."""

TABLES = (
    OWNED_ROWS,
    KB_NODES,
    KB_EDGES,
    KB_CHUNKS,
    KB_EMBEDDINGS,
    KB_VECTORS,
    CODE_NODES,
    CODE_EDGES,
)
"""Each after those that it refers to."""
