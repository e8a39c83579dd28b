"""The base class of what each language tells the rules. A language without one tells nothing."""

import importlib
import pkgutil
import re
from collections.abc import Sequence
from functools import cache
from typing import ClassVar, NamedTuple

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.declarations import CALLABLE_ROLES
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.findings import languages
from codekb_extract.subjects.findings.tables import (
    AbstractMember,
    CallForm,
    Excuse,
    Implementer,
    OpenType,
    Signature,
)

IMPORT, NAME, ARGUMENTS = "missing_import", "missing_name", "wrong_arguments"
ABSTRACT, ROUTE, COLUMN = "unimplemented_member", "missing_route", "missing_column"
CODE_RULES = IMPORT, NAME, ARGUMENTS, ABSTRACT
REFUSED = rb"40[45]\b", rb"NOT_(?:FOUND|ALLOWED)", rb"Not(?:Found|Allowed)"
"""A function that has one of these may send a request in order to see it refused."""


class Guard(NamedTuple):
    """Text which shows that the code around it expects a failure, or does not always run."""

    patterns: Sequence[bytes]
    """Each should start with plain text, which is found many times faster."""
    covers: Sequence[str]
    """The nearest node of one of these types. With none, it covers its own line."""
    rules: Sequence[str] = CODE_RULES
    within: Sequence[str] = ()
    """The node types at which the search for that node gives up."""
    lines_below: int = 0
    still_warns: bool = False


class Checks:
    guards: ClassVar[Sequence[Guard]] = ()
    functions: ClassVar[Sequence[str]] = ()
    """The node types of what may be one test."""

    def __init__(self, reader: Language) -> None:
        self.reader, self.add, self.text = reader, reader.facts.add, reader.text

    def read_function(self, function: Declaration) -> None:
        """Hook: add its `Signature`, if that is certain."""

    def read_type(self, type_: Declaration) -> None:
        """Hook: add what is to be said of a type or an impl block."""

    def read_member(self, member: Declaration, owner: Declaration) -> None:
        """Hook: add an `AbstractMember`, if it is one."""

    def read_call(self, site: Site, node_id: int) -> None:
        """Hook: add a `CallForm`, unless the call is plain."""

    def write(self) -> None:
        reader, is_broken = self.reader, self.reader.file.node.has_error
        for declaration in [d for d in reader.declarations if d.kind]:
            if declaration.node.has_error and declaration.role != "value":
                self._read_broken(declaration)
            elif declaration.role in CALLABLE_ROLES:
                self.read_function(declaration)
            elif declaration.role in ("type", "block"):
                self.read_type(declaration)
            if declaration.parent and declaration.parent.role == "type":
                self.read_member(declaration, declaration.parent)
        for node_id, site in [*reader.sites.items()]:
            if site and is_broken and reader.call_node(node_id).has_error:
                self.add(CallForm(site.number, is_countable=False))
            elif site and site.name:
                self.read_call(site, node_id)
        for guard in (*self.guards, Guard(REFUSED, self.functions, [ROUTE])):
            for first, last in sorted(self._guarded_lines(guard)):
                self.add(Excuse(first, last + guard.lines_below, guard.rules, guard.still_warns))

    def _read_broken(self, declaration: Declaration) -> None:
        """The parser may have lost some of its parameters or members."""
        if declaration.role == "type":
            self.add_any_constructor(declaration)
            self.add(OpenType(declaration.number))

    def _guarded_lines(self, guard: Guard) -> set[tuple[int, int]]:
        line_of, lines = self.reader.source.line_of, set()
        for pattern in guard.patterns:
            for found in _compiled(pattern).finditer(self.reader.data):
                if not guard.covers:
                    lines.add((line_of(found.start()), line_of(found.start())))
                elif node := self._around(found.start(), guard):
                    lines.add((line_of(node.start_byte), line_of(node.end_byte - 1)))
        return lines

    def _around(self, offset: int, guard: Guard) -> Node | None:
        """It walks down, since tree-sitter finds each parent by a search from the root."""
        root, covered = self.reader.file.node, None
        leaf = root.descendant_for_byte_range(offset, offset + 1)
        node: Node | None = root
        while node and leaf:
            if node.type in guard.covers:
                covered = node
            elif node.type in guard.within:
                covered = None
            node = node.child_with_descendant(leaf) if node != leaf else None
        return covered

    def header(self, declaration: Declaration) -> str:
        """Its text up to its body."""
        end = declaration.body.start_byte if declaration.body else declaration.end
        return self.reader.data[declaration.node.start_byte : end].decode(errors="replace")

    def name_of(self, declaration: Declaration) -> str:
        """How a message calls it."""
        name, owner = declaration.short_name or declaration.name, declaration.parent
        if owner is None or owner.role not in ("type", "block") or not owner.name:
            return name
        owner_name = owner.short_name or owner.name
        return owner_name if declaration.role == "constructor" else f"{owner_name}.{name}"

    def signature(self, function: Declaration) -> Signature:
        """That of the parameters which the language's reader has declared."""
        parameters = function.scope.parameters if function.scope else []
        plain = [parameter for parameter in parameters if not parameter.is_variadic]
        return Signature(
            function.number,
            self.name_of(function),
            [parameter.name for parameter in plain],
            max(
                (n for n, parameter in enumerate(plain, 1) if not parameter.is_optional), default=0
            ),
            is_variadic=len(plain) < len(parameters),
        )

    def add_any_constructor(self, type_: Declaration) -> None:
        """Say that a type may take other arguments than its constructors do."""
        self.add(Signature(type_.number, type_.name, is_variadic=True, takes_any_keyword=True))

    def add_abstract(
        self, member: Declaration, signature: Signature | None = None, *, is_enforced: bool = True
    ) -> None:
        """With a `signature`, an implementation must have as many parameters as that."""
        owner = member.parent or self.reader.file
        arity = len(signature.positional) if signature else None
        names = owner.short_name or owner.name, member.name
        self.add(AbstractMember(member.number, owner.number, *names, arity, is_enforced))

    def add_implementer(self, type_: Declaration, *, fails_when_created: bool = False) -> None:
        at = type_.node.child_by_field_name("name") or type_.node
        name, line = type_.short_name or type_.name, self.reader.source.line_of(at.start_byte)
        self.add(Implementer(name, line, type_.number, fails_when_created=fails_when_created))


_compiled = cache(re.compile)


@cache
def checks_of(reader_module: str) -> type[Checks] | None:
    """`LanguageChecks` in the module of `languages` that is named like the reader's folder."""
    folder = reader_module.split(".")[-2]
    if folder not in (module.name for module in pkgutil.iter_modules(languages.__path__)):
        return None
    checks: type[Checks] = importlib.import_module(f"{languages.__name__}.{folder}").LanguageChecks
    return checks
