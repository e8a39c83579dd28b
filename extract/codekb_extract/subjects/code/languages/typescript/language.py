"""TypeScript's settings and collaborators, and its dialects TSX and JavaScript."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from tree_sitter import Node, Tree

from codekb_extract.api.source import Source
from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript import (
    calls,
    descriptions,
    discriminants,
    merging,
    parsing,
    typedefs,
)
from codekb_extract.subjects.code.languages.typescript.annotations import Annotations
from codekb_extract.subjects.code.languages.typescript.assignments import Assignments
from codekb_extract.subjects.code.languages.typescript.blocks import Blocks
from codekb_extract.subjects.code.languages.typescript.callbacks import Callbacks
from codekb_extract.subjects.code.languages.typescript.classes import Classes
from codekb_extract.subjects.code.languages.typescript.conditions import Conditions
from codekb_extract.subjects.code.languages.typescript.definitions import Definitions
from codekb_extract.subjects.code.languages.typescript.expectations import Expectations
from codekb_extract.subjects.code.languages.typescript.exports import Exports
from codekb_extract.subjects.code.languages.typescript.functions import Functions
from codekb_extract.subjects.code.languages.typescript.generics import Generics
from codekb_extract.subjects.code.languages.typescript.globals import Globals
from codekb_extract.subjects.code.languages.typescript.imports import Imports
from codekb_extract.subjects.code.languages.typescript.jsdoc import JsDoc
from codekb_extract.subjects.code.languages.typescript.libraries import Stores
from codekb_extract.subjects.code.languages.typescript.members import Members
from codekb_extract.subjects.code.languages.typescript.names import Names
from codekb_extract.subjects.code.languages.typescript.narrowing import Narrowing
from codekb_extract.subjects.code.languages.typescript.objects import Objects
from codekb_extract.subjects.code.languages.typescript.patterns import bind_pattern
from codekb_extract.subjects.code.languages.typescript.prototypes import Prototypes
from codekb_extract.subjects.code.languages.typescript.receivers import Receivers
from codekb_extract.subjects.code.languages.typescript.return_types import ReturnTypes
from codekb_extract.subjects.code.languages.typescript.shapes import Shapes
from codekb_extract.subjects.code.languages.typescript.syntax import IDENTIFIERS
from codekb_extract.subjects.code.languages.typescript.types import LITERALS, Types
from codekb_extract.subjects.code.languages.typescript.values import Values, awaited
from codekb_extract.subjects.code.languages.typescript.variables import Variables
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts, Scope
from codekb_extract.subjects.code.tables import ANY, CALL, INSTANCE, VALUE


class TypeScript(Language):
    family = "typescript"
    grammar = "tree_sitter_typescript:language_typescript"
    is_typed: ClassVar[bool] = True
    """False for JavaScript, where assignments declare members and comments declare types."""
    overloads = True
    spaces: ClassVar = dict.fromkeys(
        ("function", "constructor", "value", "local"), VALUE | CALL | INSTANCE
    )
    identifiers = IDENTIFIERS
    literals = LITERALS
    transparent = frozenset(
        {
            *("parenthesized_expression", "satisfies_expression"),
            *("instantiation_expression", "jsx_expression", "type_annotation", "constraint"),
            *("parenthesized_type", "readonly_type", "optional_type"),
            *("type_predicate_annotation", "asserts_annotation", "asserts"),
            *("opting_type_annotation", "omitting_type_annotation", "adding_type_annotation"),
        }
    )
    spreads = frozenset({"spread_element"})
    passed_values = frozenset(
        {
            *("await_expression", "call_expression", "identifier", "member_expression"),
            *("new_expression", "this"),
        }
    )
    nulls = frozenset({"null", "undefined"})
    iteration: ClassVar = {"": ("[Symbol.iterator]",), "async": ("[Symbol.asyncIterator]",)}

    @classmethod
    def parse(cls, source: Source) -> Tree:
        return parsing.parse(source, cls.grammar)

    def collaborators(self) -> Iterable[object]:
        """Each is handed those that it needs, which are all made before it."""
        is_typed = self.is_typed
        names, jsdoc = Names(self), JsDoc(self, is_typed)
        shapes, receivers, blocks = Shapes(self), Receivers(self), Blocks(self)
        annotations = Annotations(self, jsdoc)
        conditions = Conditions(self, is_typed)
        narrowing = Narrowing(self, names, conditions, is_typed)
        functions = Functions(self, annotations, jsdoc, receivers, blocks, is_typed)
        classes = Classes(self, shapes, functions, receivers, annotations, jsdoc)
        objects = Objects(self, names, shapes, functions, annotations)
        imports = Imports(self, names)
        variables = Variables(
            self, names, imports, functions, classes, annotations, conditions, narrowing
        )
        exports = Exports(self, names, shapes, functions, classes, variables.holders)
        prototypes = Prototypes(
            self, names, shapes, functions, receivers, narrowing, jsdoc, is_typed
        )

        self._names, self._jsdoc, self._functions = names, jsdoc, functions
        self._objects, self._variables = objects, variables
        self._exports, self._prototypes = exports, prototypes
        self._globals = Globals(self, names, blocks, is_typed)
        self._expectations = Expectations(self, functions, jsdoc, is_typed)
        has_typedefs = not is_typed and typedefs.TAG.search(self.data)
        return (
            *(Definitions(self, shapes, blocks), Generics(self), functions, classes, objects),
            *(imports, exports, self._globals, blocks, variables, prototypes),
            *(Assignments(self, exports, variables, prototypes, narrowing), conditions, narrowing),
            *(Types(self), ReturnTypes(self, names, shapes), shapes, jsdoc),
            *(names, receivers, Values(self), Members(self, names, receivers, narrowing)),
            calls.Calls(self, Stores(self, shapes)),
            *([typedefs.Typedefs(self)] if has_typedefs else []),
        )

    def begin(self) -> None:
        self._jsdoc.note_comments(self.comments)
        self.file.doc = descriptions.file_doc(self)

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        descriptions.describe(self, declaration, parts)

    def publish(self, declaration: Declaration) -> None:
        if self.scope.holds_members:
            self._names.declared[self.scope.owner, declaration.name].append(declaration)
        super().publish(declaration)

    def finish(self) -> None:
        """First come the steps that declare names, and last those that look them up."""
        if not self.is_typed:
            typedefs.add_imports(self)
        self._prototypes.finish()
        self._variables.finish()
        if self.is_typed:
            merging.join_overloads(self)
        merging.merge_namesakes(self, self._names)
        self._functions.finish()
        if self.is_typed:
            discriminants.write_discriminants(self)
        self._objects.finish()
        self._objects.lend_members(self._variables.holders)
        self._exports.finish()
        self._globals.finish()
        self.deferred.append(Callbacks(self).mention)

    def bind_target(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        bind_pattern(self, target, value, self.scope)

    def element_of(self, items: LazyValue, variant: str = "") -> Value:
        """`for await` also takes a plain iterable, and waits for each element."""
        element = self.build.part(super().element_of(items), "0")
        if variant != "async":
            return element
        streamed = self.build.part(super().element_of(items, variant), "0")
        return awaited(self.build, self.build.union([streamed, element]))

    def path(self, names: Sequence[str], node: Node, spaces: int = ANY) -> int | None:
        path = self._names.outside_path(names, node, spaces)
        return super().path(names, node, spaces) if path is None else path

    def callee_name(self, node: Node) -> Node | None:
        return calls.callee_name(node)

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        return calls.read_site(self, node, parts["callee"][0])

    def expected(self, node: Node) -> Value:
        return self._expectations.expected(node)

    def infer_parameters(self, closure: Scope) -> None:
        self._expectations.infer_parameters(closure)


class Tsx(TypeScript):
    grammar = "tree_sitter_typescript:language_tsx"
    queries = ("typescript.scm", "tsx.scm")


class JavaScript(TypeScript):
    grammar, queries = Tsx.grammar, Tsx.queries
    is_typed = overloads = False
