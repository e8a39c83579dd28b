"""What the reader must know of the standard library and of its stub, since no type can say it."""

import zlib

from codekb_extract.subjects.code.expressions import Type, place
from codekb_extract.subjects.code.tables import INSTANCE

METHOD = INSTANCE
"""The space of the functions that take `self`, which alone can follow a dot."""
STANDARD_CRATES = {"std", "core", "alloc"}
PRELUDE_TYPES = {"Box", "Option", "Result", "String", "Vec"}
PRELUDE_VARIANTS = {"Some": ("Option", "0"), "Ok": ("Result", "0"), "Err": ("Result", "1")}
"""The type of each, and the place of what it holds."""
SMART_POINTERS = {"Arc", "Box", "Rc"}
POINTERS = {*SMART_POINTERS, "Cow", "ManuallyDrop", "Pin"}
POINTER_METHODS = {
    *("as_mut", "as_ref", "clone", "clone_from", "to_owned"),
    *("cmp", "eq", "fmt", "ne", "partial_cmp"),
}
"""Those pointers have these themselves, so a call never reaches those of what they point at."""
WRAPPERS = {
    *POINTERS,
    *("Ref", "RefMut"),
    *("Lazy", "LazyCell", "LazyLock", "MutexGuard", "RwLockReadGuard", "RwLockWriteGuard"),
}
"""The types that stand for what they hold."""
MARKERS = {"Any", "Clone", "Copy", "Debug", "Send", "Sized", "Sync", "Unpin"}
"""The traits that say too little of a type to be followed as a bound."""
STANDARD_TRAITS = {
    *("AsRef", "Clone", "Debug", "Default", "Deref", "Display", "From", "FromIterator", "FromStr"),
    *("Hash", "IntoIterator", "Iterator", "Ord", "PartialEq", "PartialOrd", "TryFrom"),
}


def prelude_variant(names: list[str]) -> str | None:
    """`Some`, `Ok` or `Err`, where a path means one of them."""
    is_standard = names[-2:-1] in ([], ["Option"], ["Result"])
    return names[-1] if names and is_standard and names[-1] in PRELUDE_VARIANTS else None


def associated_place(name: str) -> str:
    """An associated type is a type argument, whose place every file can tell from its name.

    `Item` shares the place of a collection's element, so that either can fill in for the other.
    """
    return place(0) if name == "Item" else chr(ord("A") + zlib.crc32(name.encode()) % 26)


def placed(at: str, type_: Type) -> Type:
    """A type as the argument of another, at a place."""
    return tuple((at + inner, path, slot) for inner, path, slot in type_)
