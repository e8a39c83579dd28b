"""What the file's own declarations show about its types and traits."""

from collections import defaultdict

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.library import POINTERS, STANDARD_TRAITS, WRAPPERS
from codekb_extract.subjects.code.languages.rust.syntax import segments, type_arguments
from codekb_extract.subjects.code.scopes import Declaration


class Catalog:
    """The first pass fills it. A name of the library counts only if the file does not take it."""

    def __init__(self, reader: Language) -> None:
        self._reader = reader
        self.type_names: set[str] = set()
        """The names of the file's structs, enums and traits."""
        self.traits: set[tuple[str, ...]] = set()
        """The paths that the file shows to be traits."""
        self.associated: dict[Declaration | None, dict[str, Declaration]] = defaultdict(dict)
        """The types that each trait, impl block and module declares with `type`."""
        self.trait_functions: dict[tuple[str, str], list[Declaration]] = defaultdict(list)
        """The functions of traits and of their impls, by their type's name and their own."""

    def add_type(self, declaration: Declaration) -> None:
        if declaration.kind == "type":
            self.associated[declaration.parent][declaration.name] = declaration
        else:
            self.type_names.add(declaration.name)
        if declaration.kind == "trait":
            self.traits.add((declaration.name,))

    def add_trait(self, trait: Node) -> None:
        self.traits.add(tuple(segments(self._reader, trait)))

    def is_trait(self, names: list[str]) -> bool:
        if not names:
            return False
        is_standard = names[-1] in STANDARD_TRAITS and names[-1] not in self.type_names
        return is_standard or tuple(names) in self.traits

    def is_wrapper(self, type_: Node) -> bool:
        names = segments(self._reader, type_) if type_.type == "generic_type" else None
        is_known = bool(names and names[-1] in WRAPPERS and names[-1] not in self.type_names)
        return is_known and bool(type_arguments(self._reader, type_))

    def is_pointer(self, type_: Node) -> bool:
        return self.is_wrapper(type_) and segments(self._reader, type_)[-1] in POINTERS

    def is_cow(self, names: list[str]) -> bool:
        """Whether a path is a variant of `Cow`, which stands for what it holds."""
        return names[-2:-1] == ["Cow"] and "Cow" not in self.type_names
