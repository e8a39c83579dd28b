"""Kotlin. It is of Java's family, so that the two call each other."""

from codekb_extract.api.reader import Reader

READERS = (
    Reader("kotlin", ("*.kt",), f"{__name__}.language:Kotlin.read", "kotlin"),
    Reader(
        "kotlin_script",
        ("*.kts",),
        f"{__name__}.language:KotlinScript.read",
        "kotlin",
        interpreters=("kotlin",),
    ),
)
BORROWED_STUBS = ("java",)
