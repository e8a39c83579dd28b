"""The terms of Kotlin, whose calls have no fields and may have an implicit receiver."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.subjects.code.languages.kotlin.language import Kotlin
from codekb_extract.subjects.code.languages.kotlin.syntax import child
from codekb_extract.subjects.code.scopes import Declaration, Scope
from codekb_extract.subjects.code.tables import ANY, CALL, VALUE
from codekb_extract.subjects.frameworks.names import Names
from codekb_extract.subjects.frameworks.rulebook import rulebook
from codekb_extract.subjects.frameworks.syntax import Syntax
from codekb_extract.subjects.frameworks.terms import UNKNOWN, Term, derived
from codekb_extract.subjects.frameworks.values import Passed, Values

RESOURCE = re.compile(r'@Resource\((?:path = )?"([^"$]*)"\)')
LIST_MAKERS = ("arrayOf", "listOf", "setOf")


class KotlinValues(Values):
    def __init__(self, reader: Kotlin, syntax: Syntax, names: Names) -> None:
        super().__init__(reader, syntax, names)
        self._calls, self._rules = reader.written_calls, rulebook(reader.family)
        self._has_resources = b"io.ktor.server.resources" in reader.data
        """Whether `get<Page> { }` has its path from the class."""

    def implied(self) -> Iterator[Term]:
        """A class with Ktor's `@Resource` stands for its path, below that of its parent."""
        paths: dict[Declaration | None, str] = {}
        for class_ in self._reader.declarations if b"@Resource" in self._reader.data else ():
            if resource := next(filter(None, map(RESOURCE.fullmatch, class_.attributes)), None):
                has_parent = class_.parent and f": {class_.parent.name}" in (class_.signature or "")
                above = paths.get(class_.parent, "") if has_parent else ""
                path = paths[class_] = f"{above}/{resource[1]}"
                yield Term("value", class_.name, (Term("text", path),), definition=class_.number)

    def _evaluate(self, node: Node, kind: str) -> Term:
        reader = self._reader
        if kind == "navigation_expression" and reader.text(node).endswith(("::class", ".java")):
            return self.of(reader.inner(node))
        if kind in ("type_projection", "nullable_type"):
            return self.of(reader.inner(node))
        if kind == "this_expression" and (receiver := self._receiver_at(node)):
            return receiver
        if shape := self._calls.shapes.get(node.id):
            if reader.text(shape.callee) in LIST_MAKERS:
                return Term("list", None, [self.of(item) for _, item in shape.arguments])
        elif kind == "identifier" and reader.text(node) in self._rules.fields:
            return self._implicit_member(node, None) or self._named(node)
        return super()._evaluate(node, kind)

    def callee(self, node: Node) -> Term:
        if node.type == "annotation":
            name = child(child(node, "constructor_invocation") or node, "user_type")
            return self.dotted(name, ANY) if name else Term(UNKNOWN)
        shape, site = self._calls.shapes.get(node.id), self._reader.sites.get(node.id)
        if shape is None or shape.name is None:
            return Term(UNKNOWN)
        expression = site.callee if site else None
        # In `app.routing { }`, the import says what is called, whatever the receiver is.
        may_be_imported = (
            not shape.receiver or self._reader.text(shape.name) in self._rules.receiving
        )
        named = self._named(shape.name) if may_be_imported else Term(UNKNOWN)
        if named.libraries:
            return named
        if shape.receiver:
            return self._member(shape.receiver, shape.name, expression)
        return self._implicit_member(shape.name, expression) or named

    def _implicit_member(self, name: Node, expression: int | None) -> Term | None:
        """A bare name as the member of a library's object that is `this` there."""
        text = self._reader.text(name)
        is_local = isinstance(self._reader.find(text, name.start_byte, VALUE | CALL), list)
        if is_local or (receiver := self._receiver_at(name)) is None:
            return None
        term = derived("member", receiver, f".{text}", text)
        term.expression, term.libraries = expression, self._names.viable(term.libraries)
        return term

    def _receiver_at(self, node: Node) -> Term | None:
        """The router or the like that a lambda around a node is given, or a function extends."""
        scope: Scope | None = self._reader.scope_at(node.start_byte)
        while scope:
            call = self._calls.given_to.get(scope.node.id)
            site = self._reader.sites.get(call.id) if call else None
            if site and (rules := self._rules.by_name["call"].get(site.name or "")):
                made = self.of(call)
                callees = made.parts[0].libraries if made.parts else ()
                for rule in (rule for rule in rules if any(map(rule.fits, callees))):
                    return made if rule.receives else None
            elif scope.owner.is_extension and scope.owner.scope is scope and scope.parameters:
                extended = self.bound(scope.parameters[0])
                return extended if extended.libraries else None
            scope = scope.outer
        return None

    def passed(self, node: Node) -> Passed:
        if shape := self._calls.shapes.get(node.id):
            has_resource = self._has_resources and shape.types and len(shape.arguments) == 1
            return ([("path", shape.types[0])] if has_resource else []) + shape.arguments
        holder = child(child(node, "constructor_invocation"), "value_arguments")
        return self._calls.arguments(holder)
