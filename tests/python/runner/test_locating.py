import duckdb
import pytest

from codekb.runner.locating import located


@pytest.fixture(scope="module")
def database():
    with duckdb.connect() as database:
        database.execute("create table numbers as from range(200000) as t (n)")
        database.execute("delete from numbers where n < 10")
        yield database


@pytest.mark.parametrize(
    ("condition", "is_narrowed"),
    [("n in (10, 2047, 2048, 4095, 199999)", True), ("n % 4096 = 11", False)],
)
def test_it_gives_the_same_rows(database, condition, is_narrowed):
    narrowed = located(database, "numbers", condition)
    wanted, found = (
        database.sql(f"from numbers where {where} order by n").fetchall()
        for where in (condition, narrowed)
    )
    assert found == wanted
    assert (narrowed != condition) == is_narrowed


def test_rows_that_are_gone_lie_nowhere(database):
    assert located(database, "numbers", "n = 5") is None
