import json
import shutil
import socket

import duckdb
import pytest

import codekb
from support import cli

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
        shutil.copytree(kb_dir / "current", tmp_path / "current")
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
    changes = changed(publish(url, later))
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


def test_vectors_go_to_their_own_table(url, pg, altered):
    folder = altered("select 1")
    with duckdb.connect(folder / "current/kb.duckdb") as database:
        database.sql("""
            select id as node_id, uuid() as text_hash, 'm' as model, 2 as dimension,
                [0.5, 1]::float[] as vector
            from kb_nodes where name = 'growl'
        """).write_parquet(str(folder / "current/parquet/kb_vectors.parquet"))
    publish(url, folder)
    assert pg("select model, embedding <-> '[0.5, 0]' from kb_vectors") == [("m", 1.0)]
    assert pg("select count(*) from kb_embeddings") == [(0,)]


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
