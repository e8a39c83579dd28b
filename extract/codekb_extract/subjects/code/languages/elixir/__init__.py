"""Elixir."""

from codekb_extract.api.reader import Reader

READ = f"{__name__}.language:Elixir.read"
READERS = (Reader("elixir", ("*.ex", "*.exs"), READ, "elixir", interpreters=("elixir",)),)
