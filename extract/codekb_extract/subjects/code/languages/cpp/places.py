"""Where a declaration lands: its namespace or class, and which files can see it."""

from bisect import bisect_right
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import NAME, ROLES
from codekb_extract.subjects.code.descriptions import comment_text, one_line
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.cpp.preprocessor import Parsed
from codekb_extract.subjects.code.languages.cpp.preprocessor.directives import Branch
from codekb_extract.subjects.code.languages.cpp.preprocessor.namespaces import NAMESPACE_NAME
from codekb_extract.subjects.code.languages.cpp.syntax import qualified
from codekb_extract.subjects.code.scopes import Declaration, Parts, Ranges, Scope
from codekb_extract.subjects.code.tables import ANY, CALL, TYPE, VALUE

DEFINITION, PROTOTYPE, MACRO_DEFINITION, ELSEWHERE = range(4)
"""The preferences among namesakes. The last is that of a function in another source file."""
AS_NAMESPACE = 1000
"""The preference of a namespace, with which an alias of its name then ties."""
DOC_MARKS = r"(?m)\A/\*+[!<]? ?|[ \t]*\*+/\Z|^[ \t]*(?://+[!<]?|\*+(?!/)) ?"
TYPE_PARAMETERS = frozenset({
    "type_parameter_declaration", "optional_type_parameter_declaration",
    "variadic_type_parameter_declaration",
})  # fmt: skip


class Places:
    def __init__(self, reader: Language, parsed: Parsed, *, is_header: bool) -> None:
        self._reader, self._parsed, self.is_header = reader, parsed, is_header
        self.root = reader.open_namespace("", reader.file.node, reader.file.end)
        reader.scope.start = reader.scope.body_start = 0
        self._blocks: dict[tuple[Declaration, str], Declaration] = {}
        """One declaration for all the blocks of a namespace, and for all `Class::` of a class."""
        self.classes: dict[Declaration, int] = {}
        """The path of the class that each `Class::` stands for."""
        self._anonymous_until = 0
        self._comment_ends = [end for _, end in parsed.outline.comments]
        self._branches = Ranges()
        for number, branch in enumerate(parsed.outline.branches):
            self._branches.add(branch.start, branch.end, number)
        self._branches.advance(reader.file.end)

    def branch(self, offset: int) -> Branch | None:
        """The innermost `#if` branch at an offset."""
        number = self._branches.at(offset)
        return self._parsed.outline.branches[number] if number >= 0 else None

    def is_internal(self, node: Node, modifiers: list[str]) -> bool:
        """Whether it has internal linkage, were it declared in a namespace."""
        return "static" in modifiers or node.start_byte < self._anonymous_until

    def declare_namespace(self, node: Node, parts: Parts, variant: str) -> None:
        """What an anonymous or an inline namespace holds counts as the outer one's."""
        reader, written = self._reader, node.child_by_field_name("name")
        if written is None:
            self._anonymous_until = max(self._anonymous_until, node.end_byte)
            return
        # A macro may have been overwritten with the namespace that it opens.
        shown = self._parsed.tokens.data[written.start_byte : written.end_byte]
        names = NAME.findall(shown.decode(errors="replace"))
        if NAMESPACE_NAME.fullmatch(names[-1]):
            return
        if reader.data.startswith(b"inline", node.start_byte):
            self.alias_namespace(names[-1], reader.scope.owner, reader.scope.owner, node)
            return
        for name in names[: names.index("inline")] if "inline" in names else names:
            outer = reader.scope.owner
            if block := self._blocks.get((outer, name)):
                self._reopen(block, node)
            else:
                full_name = f"{outer.namespace}.{name}" if outer.namespace else name
                self._blocks[outer, name] = reader.open_namespace(full_name, node)

    def alias_namespace(self, name: str, parent: Declaration, of: Declaration, node: Node) -> None:
        alias = self._reader.declare(name, "alias", node, parent=parent)
        alias.target, alias.spaces = self._reader.path_to(of), TYPE
        alias.preference = AS_NAMESPACE

    def _reopen(self, block: Declaration, node: Node) -> None:
        earlier = block.scope
        scope = self._reader.open_scope(node, block)
        scope.members = earlier.members if earlier else scope.members

    def enter_classes(self, names: list[str], node: Node, *, is_rooted: bool = False) -> None:
        """Open the scopes of `a::B::`, which other files declare.

        A type with no name stands for each, and delegates to it.
        """
        reader, outer = self._reader, self._reader.scope.owner
        for count in range(1, len(names) + 1):
            key = reader.scope.owner, "::".join([*names[:count], ""])
            if holder := self._blocks.get(key):
                self._reopen(holder, node)
                continue
            start = self.root if is_rooted else self._searched(outer)
            holder = self._blocks[key] = reader.declare(key[1], "type", node)
            holder.placement, holder.is_searched = "none", True
            path = reader.build.path("scope", start.number, None, names[:count], TYPE)
            reader.add_base(holder, partial(tuple, (("", path, None),)), "delegates", node)
            self.classes[holder] = path
            reader.open_scope(node, holder)

    @staticmethod
    def _searched(owner: Declaration) -> Declaration:
        while not owner.is_searched and owner.parent:
            owner = owner.parent
        return owner

    def own_member(self, names: list[str], at: Node) -> int | None:
        """The path of `a::name`, where `name` may be one that only this file's `a` has."""
        owner: Declaration | None = self._reader.scope_at(at.start_byte).owner
        while owner and len(names) > 1 and not self.is_header:
            block: Declaration | None = owner
            for name in names[:-1]:
                block = block and self._blocks.get((block, name))
            if block and block.scope and names[-1] in block.scope.members:
                return self._reader.build.path(
                    "scope", block.number, None, names[-1:], VALUE | CALL
                )
            owner = owner.parent
        return None

    def declare_using(self, node: Node, parts: Parts, variant: str) -> None:
        reader, owner = self._reader, self._reader.scope.owner
        *named, target = reader.children(node) or [node]
        for child in (*named, target):
            reader.ignore_within(child)
        text = reader.text(target)
        is_nested = target.type == "nested_namespace_specifier"
        names = reader.names_in(target) if is_nested else [*map(reader.text, qualified(target)[0])]
        if not names or names[-2:-1] == names[-1:] or names[-1].startswith("operator"):
            return
        path = self.path_from(names, is_rooted=text.startswith("::"))
        is_shared = owner.role == "type" or (self.is_header and owner.role == "namespace")
        keywords = reader.data[node.start_byte : target.start_byte].split()
        if keywords[1:2] in ([b"namespace"], [b"enum"]) and keywords[0] == b"using":
            reader.add_star_import(path, shared=is_shared)
        else:
            name = reader.text(named[0]) if named else names[-1]
            reader.add_alias(name, path, node, shared=is_shared)

    def path_from(self, names: list[str], *, is_rooted: bool) -> int | None:
        """The path of a name that a declaration is made of, before that declaration is seen."""
        reader = self._reader
        if is_rooted:
            return reader.build.path("scope", self.root.number, None, names)
        scope: Scope | None = reader.scope
        while scope and not scope.bindings.get(names[0]):
            scope = scope.outer
        if scope is None:
            return reader.build.path(
                "scope", self._searched(reader.scope.owner).number, None, names
            )
        binding = scope.bindings[names[0]][-1]
        if binding.declaration is None or binding.slot:
            return None
        return reader.path_to(binding.declaration, names[1:], ANY)

    def define(self, kind: str, name: str, node: Node, end: int | None = None) -> Declaration:
        """A symbol that is described, and that no name finds yet.

        Its signature ends at `end`, or else with its first line.
        """
        reader = self._reader
        symbol = reader.declare(name, ROLES[kind], node, kind)
        start = symbol.start = self._with_macros(node.start_byte)
        head = reader.data[start : end or min(node.end_byte, start + 1000)]
        head = head if end else head.partition(b"\n")[0]
        symbol.signature = one_line(head.decode(errors="replace")).rstrip(" ;{") or name
        symbol.doc, symbol.visibility = self.doc(start), "public"
        return symbol

    def _with_macros(self, start: int) -> int:
        """The start of a declaration with the macros that were taken out before it."""
        line = self._reader.data.rfind(b"\n", max(start - 200, 0), start) + 1
        if start - line > 200 or self._parsed.tokens.data[line:start].strip():
            return start
        return start - len(self._parsed.tokens.code[line:start].lstrip())

    def doc(self, start: int) -> str | None:
        """The comments right above an offset, or above the macros that stand there."""
        data, comments = self._reader.data, self._parsed.outline.comments
        found: list[str] = []
        for number in range(bisect_right(self._comment_ends, start) - 1, -1, -1):
            first, last = comments[number]
            if start - last > 200 or self._parsed.tokens.data[last:start].strip():
                break
            between = data[last:start].replace(b" ", b"")
            if b"\n\n" in between or b"#" in between or b";" in between:
                break
            if data[data.rfind(b"\n", 0, first) + 1 : first].strip():
                break
            found.append(data[first:last].decode(errors="replace"))
            start = first
        return comment_text(found[::-1], DOC_MARKS) if found else None

    def add_template_parameters(self, outermost: Node) -> None:
        """Those of the last `template <...>` come first, since a call's arguments fill them."""
        reader, lists = self._reader, []
        node: Node | None = outermost
        while node and node.type == "template_declaration":
            lists.append(node.child_by_field_name("parameters"))
            node = node.children[-1]
        for parameter in (p for holder in lists[::-1] for p in reader.children(holder)):
            if parameter.type == "template_template_parameter_declaration":
                parameter = parameter.children[-1]
            if parameter.type in TYPE_PARAMETERS:
                name = parameter.child_by_field_name("name")
                if not name and parameter.type != "optional_type_parameter_declaration":
                    name = reader.inner(parameter)
                reader.add_type_parameter(reader.text(name) if name else "", parameter)
            else:
                declarator = parameter.child_by_field_name("declarator")
                text = reader.names_in(declarator)[-1] if declarator else ""
                reader.add_type_parameter(text, parameter)
                reader.bind(text, reader.scope.start, None, parameter.child_by_field_name("type"))
