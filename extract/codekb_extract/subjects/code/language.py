"""The base class of every language: runs its query over a file and writes the facts."""

import inspect
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, cast

from tree_sitter import Node, Query, QueryCursor, Tree

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.syntax import grammar, syntax_tree
from codekb_extract.subjects.code import limits, tables
from codekb_extract.subjects.code.calls import CallPass
from codekb_extract.subjects.code.declarations import DeclarationPass
from codekb_extract.subjects.code.descriptions import Symbols, comment_text
from codekb_extract.subjects.code.evaluation import EvaluationPass, hooks
from codekb_extract.subjects.code.scopes import Declaration, Parts

FRAMES_PER_LEVEL = 12
"""Python frames that evaluating one level of the syntax tree may take."""


Method = Callable[..., None]
Action = tuple[str, str, str, Method | None, Method | None]
"""A main capture, its verb and variant, and its method in each pass."""
NO_ACTION: Action = "", "", "", None, None
Reading = tuple[Method, Node, Parts, str]
"""A method, and its arguments."""
Declaring = tuple[int, int, int, int, Method, Node, Parts, str]
"""The same, after what it is sorted by: start, negated end, pattern and order of finding."""


@cache
def _query(language: Any) -> Query:
    folder = Path(inspect.getfile(language)).parent
    text = "\n".join((folder / name).read_text(encoding="utf-8") for name in language.queries)
    return Query(grammar(language.grammar), text)


@cache
def _actions(language: Any) -> dict[str, Action]:
    """The captures that have a `declare_` or `read_` method. The others are parts of a match."""
    query, actions = _query(language), {}
    for capture in map(query.capture_name, range(query.capture_count)):
        verb, _, variant = capture.partition(".")
        declare, read = hooks(language, "declare_").get(verb), hooks(language, "read_").get(verb)
        if declare or read:
            actions[capture] = capture, verb, variant, declare, read
    return actions


class Language(CallPass):
    """Reads one file. docs/adding-a-language.md lists the captures and the hooks."""

    family: ClassVar[str]
    grammar: ClassVar[str]
    """`package:function`."""
    queries: ClassVar[tuple[str, ...]]
    """File names in the folder of the language's class."""

    @classmethod
    def read(cls, source: Source, facts: Facts) -> None:
        if limits.is_minified(source):
            facts.problem("minified code, with most of it in very long lines; no symbols were read")
            return
        root = cls.parse(source).root_node
        if root.has_error:
            line = source.line_of(limits.first_error(root).start_byte)
            facts.problem("syntax error; the symbols that could be read were kept", line)
        if node := limits.too_deep(root):
            reason = f"nested more than {limits.MAX_DEPTH} levels deep; deeper code was not read"
            facts.problem(reason, source.line_of(node.start_byte))
        sys.setrecursionlimit(max(sys.getrecursionlimit(), limits.MAX_DEPTH * FRAMES_PER_LEVEL))
        reader = cls(source, facts, root)
        reader.run()
        reader.release()

    @classmethod
    def parse(cls, source: Source) -> Tree:
        """Hook: the syntax tree, whose offsets must be those of `source.data`."""
        return syntax_tree(source, cls.grammar)

    def begin(self) -> None:
        """Hook: runs before the first pass."""

    def finish(self) -> None:
        """Hook: runs between the passes, when all is declared and no symbol is written yet."""

    def doc_comment(self, node: Node, marks: tuple[str, ...] = ("",)) -> str | None:
        """The comments right above `node` that start with one of `marks`."""
        comments: list[str] = []
        while (above := node.prev_sibling) and "comment" in above.type:
            start, text = above.start_byte, self.text(above)
            gap = self.data.count(b"\n", above.end_byte - 1, node.start_byte)
            trails_code = self.data[self.data.rfind(b"\n", 0, start) + 1 : start].strip()
            if gap > 1 or trails_code or not text.startswith(marks):
                break
            comments.insert(0, text)
            node = above
        return comment_text(comments)

    def run(self) -> None:
        declarations, readings = self._matches()
        self.begin()
        for start, _, _, _, declare, node, parts, variant in declarations:
            self.scope = self.scopes[self.scope_ranges.advance(start)]
            declare(self, node, parts, variant)
        self.scope_ranges.advance(len(self.data))
        self.finish()
        for function in self.functions.values():
            if function.owner.scope is not function:
                self.infer_parameters(function)
        Symbols(self).write(self.comments)
        self._read_declared_types()
        for read, node, parts, variant in readings:
            read(self, node, parts, variant)
        self._write_links()
        # Each of the two can give the other more to do.
        for count, declaration in enumerate(self.declarations, 1):
            self._write_definition(declaration)
            while self.deferred and count == len(self.declarations):
                self.deferred.pop()()
        self.write_mentions()
        self.facts.add(tables.Unit(self.family, self.file.doc))

    def release(self) -> None:
        """Break the cycles, so that the next file reuses this memory with no collection."""
        for scope in self.scopes:
            for bindings in scope.bindings.values():
                for binding in bindings:
                    binding.type = binding.value = None
            scope.returns.clear()
        for declaration in self.declarations:
            declaration.scope = declaration.type = declaration.target = None
            declaration.values.clear()
        vars(self).clear()
        for name in (*DeclarationPass.__slots__, *EvaluationPass.__slots__):
            delattr(self, name)

    def _matches(self) -> tuple[list[Declaring], list[Reading]]:
        """The matches for each pass. Outer nodes come first, then the query's own order."""
        query = _query(cast(Any, type(self)))
        cursor = QueryCursor(query)
        cursor.set_max_start_depth(limits.MAX_DEPTH)
        actions = _actions(cast(Any, type(self)))
        by_pattern = [NO_ACTION] * query.pattern_count
        declarations: list[Declaring] = []
        readings: list[Reading] = []
        ignored, members, calls = self.ignored, self.members, self.calls
        for pattern, parts in cursor.matches(self.file.node):
            capture, verb, variant, declare, read = by_pattern[pattern]
            nodes = parts.get(capture)
            if nodes is None:
                capture = next(filter(actions.__contains__, parts), "")
                if not capture:
                    continue
                _, verb, variant, declare, read = by_pattern[pattern] = actions[capture]
                nodes = parts[capture]
            if "name" in parts:
                for name in parts["name"]:
                    ignored.add(name.id)
            for node in nodes:
                if declare is not None:
                    start, end, order = node.start_byte, -node.end_byte, len(declarations)
                    declarations.append((start, end, pattern, order, declare, node, parts, variant))
                if read is not None:
                    readings.append((read, node, parts, variant))
                    if verb == "member":
                        members[node.id] = parts
                    elif verb == "call":
                        calls[node.id] = parts, variant
                        ignored.add(parts["callee"][0].id)
                    elif verb == "comment":
                        self.comments.append(node)
        declarations.sort()
        return declarations, readings

    def read_comment(self, node: Node, parts: Parts, variant: str) -> None:
        """Comments are read with the symbols, since TODO and FIXME notes are among them."""

    def _read_declared_types(self) -> None:
        """A declared type is a use, whether or not anything asks for the variable's value."""
        for scope in self.scopes:
            for bindings in scope.bindings.values():
                for binding in bindings:
                    if binding.type is not None:
                        self.type_of(binding.type)
        for declaration in self.declarations:
            if declaration.type is not None:
                self.type_of(declaration.type)
        for _, base, _, _ in self.bases:
            self.type_of(base)

    def _write_links(self) -> None:
        add, line_of = self.facts.add, self.source.line_of
        positions: dict[Declaration, int] = {}
        for owner, base, relation, node in self.bases:
            if (type_ := self.build.type_number(self.type_of(base))) is not None:
                position = positions[owner] = positions.get(owner, -1) + 1
                line = line_of(node.start_byte)
                add(tables.Base(owner.number, position, type_, relation, owner.base_lookup, line))
        for owner, target, is_shared, preference in self.star_imports:
            if (path := self.force_path(target)) is not None:
                add(tables.StarImport(owner.number, path, is_shared, preference))
        for target, node, is_module_only in self.imports:
            if (path := self.force_path(target)) is not None:
                self.facts.rows[tables.Import].append(
                    (path, line_of(node.start_byte), is_module_only)
                )

    def _write_definition(self, declaration: Declaration) -> None:
        scope, parent, build = declaration.scope, declaration.parent, self.build
        type_ = (
            None if declaration.type is None else build.type_number(self.type_of(declaration.type))
        )
        value = None
        if type_ is None:
            values = declaration.values + scope.returns if scope else declaration.values
            value = self.any_of(values)
        outer = parent
        while outer and not outer.is_searched:
            outer = outer.parent
        attached_to = declaration.attached_to
        if parent and parent.role == "block" and declaration.role != "type_parameter":
            attached_to = parent.attached_to
        row = (
            declaration.number,
            parent.number if parent else None,
            outer.number if outer else None,
            declaration.name,
            declaration.role,
            declaration.symbol,
            declaration.placement,
            declaration.spaces,
            declaration.preference,
            declaration.namespace,
            type_,
            value,
            self.force_path(declaration.target),
            self.force_path(attached_to),
            len(scope.type_parameters) if scope else 0,
            "partial" in declaration.modifiers,
            declaration.is_overloadable,
            declaration.is_extension,
            declaration.is_virtual,
            declaration.is_conditional,
        )
        self.facts.rows[tables.Definition].append(row)
        for position, parameter in enumerate(scope.parameters if scope else ()):
            type_ = build.type_number(self.type_of(parameter.type))
            if type_ is not None or declaration.is_overloadable:
                flags = parameter.is_optional, parameter.is_variadic
                self.facts.add(
                    tables.Parameter(declaration.number, position, parameter.name, type_, *flags)
                )
