"""PHP."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader(
        "php", ("*.php", "*.phtml"), f"{__name__}.language:Php.read", "php", interpreters=("php*",)
    ),
)
