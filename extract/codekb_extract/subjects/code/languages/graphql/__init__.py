"""GraphQL's schemas and operations."""

from codekb_extract.api.reader import Reader

PATTERNS = ("*.graphql", "*.graphqls", "*.gql")
READERS = (
    Reader(
        "graphql",
        PATTERNS,
        f"{__name__}.reading:GraphQL.read",
        "graphql",
        optional_grammar="graphql",
    ),
)
