"""A Parquet file in which some row groups were replaced reads as if it had been written whole."""

import duckdb
import pyarrow.parquet as pq
import pytest

from codekb.publishing import parquet

ROWS = """
    select n, n // 1000 as file, 'name ' || n % 7 as name, if(n % 3 = 0, null, [n, 1]) as numbers
    from range(60000) as numbers (n)
"""


@pytest.fixture
def database(tmp_path):
    with duckdb.connect() as database:
        database.execute(f"create table rows as {ROWS}")
        parquet.write_whole(database, "from rows", tmp_path / "0.parquet")
        yield database


def test_each_update_reads_back_in_duckdb_and_in_arrow(database, tmp_path):
    edits = [
        ("file = 8", "update rows set name = 'changed' where file = 8"),
        ("file = 8", "update rows set name = 'changed again' where file = 8"),
        ("n % 1000 = 1", "update rows set numbers = [] where n % 1000 = 1"),
        ("file = 8", "delete from rows where file = 8"),
        ("file is null", "insert into rows values (-1, null, 'new', [])"),
    ]
    for number, (part, edit) in enumerate(edits):
        database.execute(edit)
        old, new = (tmp_path / f"{n}.parquet" for n in (number, number + 1))
        assert parquet.write_updated(database, old, part, f"from rows where {part}", new)
        wanted = database.sql("from rows order by n").fetchall()
        assert database.sql(f"from '{new}' order by n").fetchall() == wanted
        assert [tuple(r.values()) for r in pq.read_table(new).sort_by("n").to_pylist()] == wanted
    assert len(list(tmp_path.iterdir())) == len(edits) + 1


def test_an_update_of_most_rows_is_left_to_a_whole_write(database, tmp_path):
    part, new = "name != 'name 1'", tmp_path / "1.parquet"
    assert not parquet.write_updated(database, tmp_path / "0.parquet", part, "from rows", new)
    assert not new.exists()
