"""Score stored vectors against a query's, in SQL. Each query gives `text_hash` and `similarity`."""

from collections.abc import Sequence

from codekb.quoting import literal
from codekb.search.layer import Store
from codekb.search.models import COLBERT, DENSE, Encoded


def exact(store: Store, query: Encoded, rows: str) -> str:
    """Every text among `rows`, which are some of the store's."""
    vectors = [_array(vector.tolist()) for vector in query.vectors]
    if store.type == DENSE:
        return (
            f"select text_hash, array_inner_product(vector, {vectors[0]}) as similarity from {rows}"
        )
    if store.type == COLBERT:
        # Each of the query's tokens meets that token of the passage which is most like it.
        best = " + ".join(f"max(array_inner_product(vector, {vector}))" for vector in vectors)
        return f"select text_hash, ({best}) / {len(vectors)} as similarity from {rows} group by 1"
    return f"""
        select text_hash, sum(stored.weight * wanted.weight) as similarity
        from (
            select text_hash, unnest(indices) as token, unnest(vector) as weight from {rows}
        ) as stored
        left join (
            select unnest({literal(query.indices)}::integer[]) as token,
                unnest({query.vectors[0].tolist()}::float[]) as weight
        ) as wanted using (token)
        group by 1
    """


def approximate(store: Store, query: Encoded, count: int) -> str:
    """The `count` nearest texts by the HNSW index, and all that are newer than the index."""
    # The index is used only for this very shape: no filter, and a constant to compare with.
    nearest = f"""(
        select text_hash, vector from {store.parts[0]}.vectors
        order by array_cosine_distance(vector, {_array(query.vectors[0].tolist())}) limit {count}
    )"""
    recent = [f"{part}.vectors" for part in store.parts[1:]]
    return " union all ".join(exact(store, query, rows) for rows in (nearest, *recent))


def rows_of(store: Store, hashes: Sequence[str]) -> str:
    """The rows of these texts, which each part finds by its index on the hash."""
    listed = ", ".join(map(literal, hashes)) or "null"
    wanted = (f"from {part}.vectors where text_hash in ({listed})" for part in store.parts)
    return f"({' union all '.join(wanted)})"


def _array(values: Sequence[float]) -> str:
    # One string is parsed far sooner than hundreds of numbers.
    return f"'[{','.join(f'{value:.8g}' for value in values)}]'::float[{len(values)}]"
