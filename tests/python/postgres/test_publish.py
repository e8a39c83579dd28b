import json
import shutil
import socket
from urllib.parse import urlencode

import duckdb
import pytest

import codekb
from codekb_extract.files.fileset import NOT_CHECKED_OUT, NOT_IN_SPARSE_CHECKOUT
from support import cli, commit

TABLES = ("kb_nodes", "kb_edges", "kb_chunks", "code_nodes", "code_edges")
WIZARD = "addons/ipai/ipai_sale_credit/wizard/credit_raise.py"
# The contract's tables as another indexer left them: random ids, a reversed edge, no row security.
EXISTING = f"""
    create table kb_nodes (
        id uuid primary key default gen_random_uuid(), type text not null, name text not null,
        path text, module text, addon_kind text, edit_policy text not null default 'editable',
        git_sha text, attrs jsonb not null default '{{}}',
        created_at timestamptz not null default now(),
        updated_at timestamptz not null default now(),
        constraint kb_nodes_type_path_name_uniq unique (type, path, name));
    create table kb_edges (
        id uuid primary key default gen_random_uuid(),
        src_id uuid not null references kb_nodes on delete cascade,
        dst_id uuid not null references kb_nodes on delete cascade, type text not null,
        git_sha text, attrs jsonb not null default '{{}}',
        created_at timestamptz not null default now(),
        constraint kb_edges_src_dst_type_uniq unique (src_id, dst_id, type));
    create table kb_chunks (
        id uuid primary key default gen_random_uuid(), document_id text not null default '',
        content text not null default '', metadata jsonb not null default '{{}}', path text,
        span_start int, span_end int, text_hash text, git_sha text, module text, addon_kind text,
        edit_policy text, created_at timestamptz not null default now(),
        updated_at timestamptz not null default now());
    insert into kb_chunks (content) values ('theirs');
    insert into kb_nodes (type, name, path) values
        ('OdooModule', 'ipai_sale_credit', 'addons/ipai/ipai_sale_credit'),
        ('File', 'credit_raise.py', '{WIZARD}'), ('Model', 'CreditRaise', '{WIZARD}'),
        ('Doc', 'theirs', 'elsewhere.md');
    insert into kb_edges (src_id, dst_id, type)
    select s.id, d.id, case when s.type = 'Doc' then 'DESCRIBES' else 'DEFINED_IN' end
    from kb_nodes s, kb_nodes d where d.type = 'File' and s.type != 'File'
"""


def publish(url, kb_dir, *flags):
    return json.loads(cli("publish", url, "--kb", kb_dir, "--json", *flags).stdout)


def changed(report):
    kinds = ("inserted", "updated", "deleted", "adopted")
    found = {(t, k): changes[k] for t, changes in report["tables"].items() for k in kinds}
    return {(table.partition(".")[2], kind): n for (table, kind), n in found.items() if n}


def snapshot(pg):
    tables = pg("select tablename from pg_tables where schemaname = 'public'")
    return {
        table: pg(f"select xmin::text, t::text from {table} t order by id") for (table,) in tables
    }


@pytest.fixture
def altered(kb_dir, tmp_path):
    """A copy of the shared graph, changed by some SQL."""

    def alter(statements):
        shutil.copytree(kb_dir / "current", tmp_path / "current", dirs_exist_ok=True)
        with duckdb.connect(tmp_path / "current/kb.duckdb") as database:
            database.execute(statements)
        return tmp_path

    return alter


def test_all_rows_arrive_and_a_second_publish_changes_nothing(url, pg, graph, kb_dir):
    publish(url, kb_dir)
    for table in TABLES:
        count = f"select count(*) from {table}"
        assert pg(count) == graph.sql(count).fetchall(), table
    assert pg("select bool_and(rowsecurity) from pg_tables where schemaname = 'public'") == [
        (True,)
    ]
    assert {("kb_nodes_type_path_name_uniq",), ("kb_edges_src_dst_type_uniq",)} < set(
        pg("select conname from pg_constraint")
    )
    before = snapshot(pg)
    assert changed(publish(url, kb_dir)) == {}
    assert snapshot(pg) == before


def test_changes_are_applied_and_embeddings_of_changed_text_go(url, pg, kb_dir, altered):
    publish(url, kb_dir)
    pg("""insert into kb_embeddings (chunk_id, embedding, model)
        select id, array_fill(1, array[1536])::vector, 'theirs' from kb_chunks""")
    ((embeddings,),) = pg("select count(*) from kb_embeddings")
    doze = "(select id from kb_nodes where name = 'never_called_by_anyone')"
    later = altered(rf"""
        update kb_nodes set attrs = '{{"doc": "nul \u0000 and \\u0000"}}' where name = 'growl';
        update kb_chunk_spans set text_hash = 'other'
        where node_id = (select id from kb_nodes where name = 'growl');
        delete from kb_edges where {doze} in (src_id, dst_id);
        delete from kb_nodes where id = {doze};
    """)
    changes = changed(report := publish(url, later))
    assert report["cascaded"] == {"public.kb_embeddings": 2}
    assert (changes["kb_nodes", "updated"], changes["kb_nodes", "deleted"]) == (1, 1)
    assert (changes["kb_chunks", "inserted"], changes["kb_chunks", "deleted"]) == (1, 2)
    assert pg("select count(*) from kb_embeddings") == [(embeddings - 2,)]
    assert pg("select attrs ->> 'doc' from kb_nodes where name = 'growl'") == [
        (r"nul � and \u0000",)
    ]


def test_rows_of_another_indexer_are_an_error_until_adopted(url, pg, graph, kb_dir):
    pg(EXISTING)
    before, ids = snapshot(pg), set(pg("select id from kb_nodes"))
    assert "has 3 rows under codekb's keys" in cli("publish", url, "--kb", kb_dir, status=2).stderr
    preview = publish(url, kb_dir, "--adopt", "--dry-run")
    assert snapshot(pg) == before

    report = publish(url, kb_dir, "--adopt")
    assert changed(report) == changed(preview)
    assert ids < set(pg("select id from kb_nodes"))
    for table in ("kb_nodes", "kb_edges"):
        assert (
            pg(f"select count(*) - 1 from {table}")
            == graph.sql(f"select count(*) from {table}").rows
        )
    assert pg("select count(*) from kb_edges where type = 'DESCRIBES'") == [(1,)]
    assert changed(publish(url, kb_dir)) == {}


def test_source_text_goes_into_an_exposed_table_only_on_request(url, pg, kb_dir):
    pg(EXISTING)
    signatures = "select count(*) > 0 from kb_nodes where attrs ? 'signature'"
    assert "--expose-source" in publish(url, kb_dir, "--adopt")["notes"][0]
    assert (pg("select content from kb_chunks"), pg(signatures)) == ([("theirs",)], [(False,)])
    publish(url, kb_dir, "--expose-source")
    assert (pg("select count(*) > 1 from kb_chunks"), pg(signatures)) == ([(True,)], [(True,)])


def test_text_that_is_now_masked_leaves_an_exposed_table_too(url, pg, kb_dir, altered):
    pg(EXISTING)
    publish(url, kb_dir, "--adopt", "--expose-source")
    chunks = set(pg("select id, content from kb_chunks"))
    masked = altered("update kb_texts set content = replace(content, 'growl', '*****')")
    publish(url, masked)
    kept = {(id_, content) for id_, content in chunks if "growl" not in content}
    assert chunks > kept == set(pg("select id, content from kb_chunks"))


def without(folder):
    """SQL that takes a folder's nodes and edges out of a graph."""
    gone = f"(select id from kb_nodes where starts_with(path || '/', '{folder}/'))"
    return f"""
        delete from kb_edges where src_id in {gone} or dst_id in {gone};
        delete from kb_nodes where id in {gone};
    """


@pytest.mark.parametrize(
    "reason", [NOT_CHECKED_OUT, NOT_IN_SPARSE_CHECKOUT, "cannot be read: Permission denied"]
)
def test_an_incomplete_graph_is_refused_only_where_it_would_delete(
    url, pg, kb_dir, altered, reason
):
    problem = f"insert into kb_problems values ('shop', 'addons/oca', null, '{reason}')"
    incomplete = altered(without("addons/oca") + problem)
    publish(url, incomplete)
    publish(url, kb_dir)
    pg("""
        create table notes (id serial, node_id uuid references kb_nodes on delete cascade);
        insert into notes (node_id) select id from kb_nodes where type = 'OdooModule';
        insert into kb_edges (src_id, dst_id, type) select node_id, node_id, 'OURS' from notes
    """)
    before = snapshot(pg)
    assert f"addons/oca: {reason}" in cli("publish", url, "--kb", incomplete, status=2).stderr
    preview = publish(url, incomplete, "--accept-loss", "--dry-run")
    assert snapshot(pg) == before
    cascaded = publish(url, incomplete, "--accept-loss")["cascaded"]
    assert cascaded == preview["cascaded"] == {"public.kb_edges": 2, "public.notes": 2}


def test_an_ignored_clone_and_added_pages_are_missed_too(url, pg, kb_dir, altered, tmp_path):
    page = "insert into kb_nodes by name select * replace ({}) from kb_nodes limit 1"
    publish(url, altered(page.format("uuid() as id, 'Page' as type, null as path")))
    root = commit(tmp_path / "checkout", {".gitignore": "/addons/oca/*/\n"})
    moved = f"update kb_repositories set workspace_path = '{root}'"
    bare = altered(without("addons/oca") + without("addons/ipai") + moved)
    commit(root / "addons/oca/server-ux")
    refusal = cli("publish", url, "--kb", bare, status=2).stderr.splitlines()
    gaps = [line for line in refusal if line.startswith(" ")]
    assert [gap.strip().partition(":")[0] for gap in gaps] == [
        "addons/oca/sale-workflow/sale_approval",
        "added pages and papers",
    ]


def test_supabases_schemas_are_left_alone(url, pg, kb_dir, altered):
    pg("create schema auth")
    two = altered("""
        update kb_nodes set repo = 'Auth' where path like 'questions/%';
        insert into kb_repositories values (uuid(), 'Auth', '/auth', 'abc')
    """)
    publish(url, two)
    assert pg("select count(*) from repo_auth.kb_nodes where name = 'growl'") == [(1,)]
    for schema in ("auth", "storage"):
        refusal = cli("publish", url, "--kb", kb_dir, "--schema", schema, status=2).stderr
        assert f"keeps the schema {schema}" in refusal
    assert pg("select * from pg_tables where schemaname in ('auth', 'storage')") == []

    pg("drop schema auth; alter schema repo_auth rename to auth")
    assert publish(url, two)["tables"]["auth.kb_nodes"]["inserted"] == 0


def test_a_poolers_parameters_are_accepted_and_a_misspelt_one_is_not(url):
    from psycopg.conninfo import conninfo_to_dict

    from codekb.postgres.connection import connect

    own = urlencode(conninfo_to_dict(url))
    connect(f"postgres://?pgbouncer=true&connection_limit=1&{own}&supa=base-pooler.x").close()
    with pytest.raises(codekb.InputError, match="no URL parameter sslmod"):
        connect("postgres://user:secret@/database?sslmod=require")


def test_each_repository_gets_a_schema(url, pg, altered):
    two = altered("""
        update kb_nodes set repo = 'Zoo-App' where path like 'questions/%';
        insert into kb_repositories values (uuid(), 'Zoo-App', '/zoo', 'abc')
    """)
    assert "REPOSITORY=NAME" in cli("publish", url, "--kb", two, "--schema", "one", status=2).stderr
    assert publish(url, two)["edges_left_out"] >= 1
    assert pg("select count(*) from zoo_app.kb_nodes where name = 'growl'") == [(1,)]
    assert pg("select count(*) from shop.kb_nodes where name = 'growl'") == [(0,)]
    wrong = cli("publish", url, "--kb", two, "--schema", "Zoo-App=shop", status=2).stderr
    assert "holds the repository 'shop'" in wrong


def test_vectors_go_to_their_own_table_and_stay_while_their_text_does(url, pg, altered):
    def passage(name):
        return f"node_id = (select id from kb_nodes where name = '{name}')"

    folder = altered("select 1")
    with duckdb.connect(folder / "current/kb.duckdb") as database:
        database.sql("""
            select node_id, text_hash, 'm' as model, 2 as dimension, [0.5, 1]::float[] as vector
            from kb_passages
        """).write_parquet(str(folder / "current/parquet/kb_vectors.parquet"))
    count = changed(publish(url, folder))["kb_vectors", "inserted"]
    assert pg("select distinct model, embedding <-> '[0.5, 0]' from kb_vectors") == [("m", 1.0)]
    assert pg("select count(*) from kb_embeddings") == [(0,)]

    pg("alter table kb_vectors drop column text_hash")  # As the first release made it.
    assert changed(publish(url, altered("select 1"))) == {("kb_vectors", "updated"): count}
    unembedded = altered(f"""
        update kb_passages set text_hash = uuid() where {passage("growl")};
        update kb_passages set node_id = (select min(id) from kb_nodes where type = 'File')
        where {passage("never_called_by_anyone")}
    """)
    changes = changed(publish(url, unembedded))
    assert changes == {("kb_vectors", "deleted"): 2, ("kb_vectors", "inserted"): 1}


def test_a_lost_connection_changes_nothing(url, pg, graph, monkeypatch):
    from codekb.postgres import publish as publishing

    def drop_connection(_):
        pg("""select pg_terminate_backend(pid, 5000) from pg_stat_activity
            where datname = current_database() and pid != pg_backend_pid()""")

    monkeypatch.setattr(publishing.Schema, "index_new_tables", drop_connection)
    with pytest.raises(codekb.BuildError, match="nothing was published"):
        publishing.publish(graph, url)
    assert snapshot(pg) == {}


@pytest.mark.usefixtures("url")
@pytest.mark.parametrize(
    ("password", "status"), [("s3cret", 1), ("s3cret%zz", 2), ("pa@s3cret", 2)]
)
def test_no_password_is_printed(kb_dir, password, status):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://user:{password}@127.0.0.1:{closed.getsockname()[1]}/db"
        run = cli("publish", "--kb", kb_dir, env={"POSTGRES_URL": url}, status=status)
    assert "s3cret" not in run.stdout + run.stderr
