"""The component files of Vue, Svelte and Astro, whose code is TypeScript's or JavaScript's."""

from codekb_extract.api.reader import Reader

READERS = tuple(
    Reader(name, (f"*.{name}",), f"{__name__}.{name}:read", name)
    for name in ("astro", "svelte", "vue")
)
BORROWED_STUBS = ("typescript",)
