"""Ruby."""

from codekb_extract.api.reader import Reader

FILES = ("*.rb", "*.rake", "*.ru", "*.jbuilder", "*.thor", "Rakefile")
READERS = (
    Reader(
        "ruby", FILES, f"{__name__}.language:Ruby.read", "ruby", interpreters=("ruby*", "jruby")
    ),
)
