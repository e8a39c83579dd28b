"""What a name would be called in its library, by the imports of one file."""

from collections.abc import Iterable
from functools import cached_property

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.frameworks.rulebook import Rulebook, last_word
from codekb_extract.subjects.frameworks.syntax import Syntax
from codekb_extract.subjects.frameworks.terms import Term

GLOBALS = ("global ", "script ")
"""How the specifier starts of a name that JavaScript finds with no import."""
SPELLED_IN_NAMES = ("::", *GLOBALS)
"""The specifiers that only repeat a path's first name. `::` stands before a Rust crate's."""


class Names:
    def __init__(self, reader: Language, syntax: Syntax, rules: Rulebook) -> None:
        self._reader, self._syntax, self._rules = reader, syntax, rules
        self._terms: dict[int, Term] = {}
        self._aliases: dict[str, int] = {}
        self.topics: set[str] = set()
        """Those of the rules whose libraries the file names."""
        self.imported: set[str] = set()
        """The names that the file imports from those libraries."""
        self.renamed: dict[str, str] = {}
        """A library's own word for each name that the file imports under another."""
        for declaration in reader.declarations:
            if declaration.role == "alias" and declaration.target is not None:
                self._add_alias(declaration)

    def _add_alias(self, alias: Declaration) -> None:
        path = self._reader.force_path(alias.target)
        if path is None:
            return
        self._aliases.setdefault(alias.name, path)
        library = self._dotted(path)
        if topics := self._rules.topics_of(library) or self._rules.packages.get(library):
            self.topics |= topics
            self.imported.add(alias.name)
        if not library.endswith(f".{alias.name}") and last_word(library) != alias.name:
            self.renamed[alias.name] = last_word(library)

    def _dotted(self, path: int) -> str:
        row = self._reader.build.paths[path]
        # C# looks up a generic type with its number of parameters, as in DbSet`1.
        names = [name.partition("`")[0] for name in row.names if name != "default"]
        specifier = (row.specifier or "").removeprefix("name:")
        is_module = row.origin == "module" and not specifier.startswith(SPELLED_IN_NAMES)
        return ".".join([specifier, *names] if is_module else names)

    @cached_property
    def _stars(self) -> list[str]:
        paths = (self._reader.force_path(target) for _, target, _, _ in self._reader.star_imports)
        stars = [self._dotted(path) for path in paths if path is not None]
        return [*dict.fromkeys(["", *(f"{star}." for star in (*stars, *self._rules.implicit))])]

    def viable(self, libraries: Iterable[str]) -> list[str]:
        """Those from which a rule's match may go on."""
        kept = [*filter(self._rules.may_lead_to_rule, libraries)]
        for library in kept:
            self.topics |= self._rules.topics_of(library)
        return kept

    def fixture(self, name: str) -> list[str]:
        return [f"pytest.{name}"] if name in self._rules.fixtures else []

    def _as_imported(self, path: int) -> str | None:
        row = self._reader.build.paths[path]
        if row.origin == "scope" and row.names and row.names[0] in self._aliases:
            return ".".join([self._dotted(self._aliases[row.names[0]]), *row.names[1:]])
        is_imported = row.origin == "module" and not (row.specifier or "").startswith(GLOBALS)
        return self._dotted(path) if is_imported else None

    def full_names(self, path: int) -> list[str]:
        """The one that an import gives it, or else one for each star import."""
        if (imported := self._as_imported(path)) is not None:
            return [imported]
        is_sought = self._reader.build.paths[path].origin in ("scope", "module")
        dotted = self._dotted(path)
        return [star + dotted for star in self._stars] if is_sought else []

    def term(self, path: int, text: str) -> Term:
        if path not in self._terms:
            libraries, imported = self.viable(self.full_names(path)), self._as_imported(path)
            is_known = imported is not None and (
                bool(libraries) or f"{imported}.".startswith(self._syntax.standard)
            )
            is_open = self._reader.build.paths[path].origin != "library" and not is_known
            self._terms[path] = Term(
                "name", text, (), (), libraries, is_open, path, imported=libraries
            )
        return self._terms[path]
