"""C#'s files: their namespaces, their usings and their `#if` branches."""

from collections import defaultdict
from functools import partial
from typing import ClassVar

from tree_sitter import Node, Tree

from codekb_extract.api.source import Source
from codekb_extract.subjects.code.languages.csharp.definitions import IMPLEMENTED, CSharpDefinitions
from codekb_extract.subjects.code.languages.csharp.preprocessor import GRAMMAR, preprocess
from codekb_extract.subjects.code.languages.csharp.types import child_of_type
from codekb_extract.subjects.code.scopes import Parts, Ranges
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE


class CSharp(CSharpDefinitions):
    family = "csharp"
    grammar = GRAMMAR
    queries = ("csharp.scm",)
    implicit_members = True
    overloads = True
    spaces: ClassVar = {
        **dict.fromkeys(("type", "type_parameter", "namespace", "alias"), TYPE),
        **dict.fromkeys(("function", "local"), VALUE | CALL),
        "value": VALUE | CALL | IMPLEMENTED,
        "constructor": CALL,
    }

    @classmethod
    def parse(cls, source: Source) -> Tree:
        return source.shared(preprocess).tree

    def begin(self) -> None:
        super().begin()
        parsed = self.source.shared(preprocess)
        self.data, self._branches = parsed.data, parsed.branches
        self._branch_ranges = Ranges()
        self._optional_ranges = Ranges()
        for number, branch in enumerate(parsed.branches):
            self._branch_ranges.add(branch.start, branch.end, number)
            if not branch.is_default:
                self._optional_ranges.add(branch.start, branch.end, number)
                self.add_inactive(branch.start, branch.end)
        self._branch_ranges.advance(len(self.data))
        self._optional_ranges.advance(len(self.data))
        if parsed.left_out:
            reason = "#if branches that cannot be parsed beside the others were not read"
            self.facts.problem(reason, self.source.line_of(parsed.left_out[0].start))
        self.global_namespace = self.open_namespace("", self.file.node, len(self.data) + 1)

    def finish(self) -> None:
        super().finish()
        self._mark_twins()

    def _mark_twins(self) -> None:
        """Mark the functions that several branches declare alike. A call means each of them."""
        alike = defaultdict(list)
        for function in self.declarations if self._branches else ():
            if function.is_overloadable and function.scope and "partial" not in function.modifiers:
                parameters = [parameter.label for parameter in function.scope.parameters]
                alike[function.parent, function.label, *parameters].append(function)
        for twins in alike.values():
            for function in twins if len(twins) > 1 else ():
                function.is_conditional, function.preference = True, 0

    def is_optional(self, node: Node) -> bool:
        return self._optional_ranges.at(node.end_byte - 1) >= 0

    def certain_until(self, node: Node) -> int:
        """A variable that is declared in one branch may be declared anew in another."""
        number = self._branch_ranges.at(node.start_byte)
        return min(self._branches[number].end, self.scope.end) if number >= 0 else self.scope.end

    def declare_namespace(self, node: Node, parts: Parts, variant: str) -> None:
        end = len(self.data) if node.type.startswith("file_scoped") else None
        for name in self.dotted(parts["name"][0])[0]:
            outer = self.scope.owner.namespace
            self.open_namespace(f"{outer}.{name}" if outer else name, node, end)

    def declare_using(self, node: Node, parts: Parts, variant: str) -> None:
        *alias, target = self.children(node) or [node]
        names, arguments = self.dotted(target)
        is_global = child_of_type(node, "global") is not None
        if alias and (arguments or not names):
            self.spelled_aliases[self.name_of(alias[0])] = target
        if not names:
            return
        start = self.scope.owner if names[0] else self.global_namespace
        path = self.build.path("scope", start.number, None, [*filter(None, names)], TYPE)
        # What the file shares goes to its module, which is its project.
        scope, self.scope = self.scope, self.scopes[0] if is_global else self.scope
        if alias:
            declaration = self.add_alias(self.name_of(alias[0]), path, node, shared=is_global)
            declaration.preference = int(self.is_optional(node))
        else:
            self.add_star_import(path, shared=is_global)
        self.scope = scope
        if not arguments:
            self.add_import(path, node)

    def declare_extension(self, node: Node, parts: Parts, variant: str) -> None:
        """An `extension(T receiver)` block, whose members are attached to T."""
        extended = parts["type"][0]
        block = self.declare("extension", "block", node)
        block.placement, block.attached_to = "none", partial(self.extended_type, extended)
        self.open_scope(node, block)
        self.add_type_parameters(node, extended)
        for name in parts.get("name", ()):
            self.bind(self.name_of(name), node.start_byte, None, extended)
