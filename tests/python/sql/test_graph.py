def edges(graph, folder):
    return graph.sql(
        """
        select s.name, e.type, d.path[5:], d.name from kb_edges as e
        join kb_nodes as s on s.id = e.src_id join kb_nodes as d on d.id = e.dst_id
        where e.type in ('USES', 'CALLS') and d.kind is distinct from 'field'
        and starts_with(s.path, ?) order by all
        """,
        [f"sql/{folder}"],
    ).rows


def test_a_name_means_the_nearest_table_of_that_name_and_schema(graph):
    assert edges(graph, "shop") == [
        ("keen_buyers", "CALLS", "shop/schema.sql", "purchase_count"),
        ("keen_buyers", "USES", "shop/schema.sql", "buyers"),
        ("keen_buyers", "USES", "shop/schema.sql", "purchases"),
        ("purchase_count", "USES", "shop/schema.sql", "purchases"),
        ("purchases", "USES", "shop/schema.sql", "buyers"),
        ("reports.sql", "USES", "shop/schema.sql", "audit.purchases"),
    ]


def test_two_tables_that_are_equally_near_are_not_guessed_between(graph):
    assert edges(graph, "undecided") == []


def test_dbt_lineage(graph):
    assert edges(graph, "warehouse") == [
        ("daily_takings", "USES", "warehouse/models/stg_takings.sql", "stg_takings"),
        ("daily_takings", "USES", "warehouse/seeds/coin_rates.csv", "coin_rates.csv"),
        ("stg_takings", "CALLS", "warehouse/macros/cents.sql", "to_cents"),
        ("stg_takings", "USES", "warehouse/models/_sources.yml", "till.takings"),
    ]


def test_a_model_is_named_after_its_file(graph):
    query = """select name, short_name, kind from kb_nodes
               where type = 'Symbol' and path like 'sql/%/stg_takings.sql' order by name"""
    assert graph.sql(query).rows == [
        ("stg_takings", "stg_takings", "table"),
        ("stg_takings.cents", "cents", "field"),
        ("stg_takings.id", "id", "field"),
    ]


def test_what_has_no_one_definition_is_unresolved(graph):
    query = """
        select name, reason from kb_unresolved
        where path like 'sql/%' and type = 'USES' order by name
    """
    assert graph.sql(query).rows == [("archive.buyers", "external"), ("buyers", "ambiguous")]


def test_keys_inserts_and_views_link_columns(graph):
    query = """
        select s.name, d.name, e.attrs ->> 'rule' as rule from kb_edges as e
        join kb_nodes as s on s.id = e.src_id join kb_nodes as d on d.id = e.dst_id
        where rule is not null and s.type = 'Symbol' and s.path like 'sql/ledger/%' order by all
    """
    assert graph.sql(query).rows == [
        ("all_postings.*", "postings.ledger_id", "sql.column"),
        ("all_postings.*", "postings.memo", "sql.column"),
        ("all_postings.*", "postings.payee_id", "sql.column"),
        ("all_postings.*", "postings.pence", "sql.column"),
        ("day_totals", "postings", "sql.insert_select"),
        ("day_totals.ledger_id", "postings.ledger_id", "sql.insert_select"),
        ("day_totals.pounds", "postings.pence", "sql.insert_select"),
        ("memos", "postings.pence", "sql.column"),
        ("memos.words", "postings.memo", "sql.column"),
        ("postings", "ledgers", "sql.foreign_key"),
        ("postings", "payees", "sql.foreign_key"),
        ("postings.ledger_id", "ledgers.id", "sql.foreign_key"),
        ("postings.memo", "postings", "sql.added_column"),
        ("postings.payee_id", "payees.id", "sql.foreign_key"),
    ]
