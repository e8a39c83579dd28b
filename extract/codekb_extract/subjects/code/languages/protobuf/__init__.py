"""Protocol Buffers."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader(
        "protobuf",
        ("*.proto",),
        f"{__name__}.reading:Protobuf.read",
        "protobuf",
        optional_grammar="proto_schema_parser",
    ),
)
