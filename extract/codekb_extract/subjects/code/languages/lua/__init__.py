"""Lua."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader("lua", ("*.lua",), f"{__name__}.language:Lua.read", "lua", interpreters=("lua*",)),
)
