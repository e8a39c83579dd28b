"""What the `#if` branches of a file mean for the declarations within them."""

from collections import defaultdict

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.preprocessor import Parsed
from codekb_extract.subjects.code.scopes import Ranges


class Branches:
    def __init__(self, reader: Language, parsed: Parsed) -> None:
        self._reader, self._parsed = reader, parsed
        self._all, self._optional = Ranges(), Ranges()
        for number, branch in enumerate(parsed.branches):
            self._all.add(branch.start, branch.end, number)
            if not branch.is_default:
                self._optional.add(branch.start, branch.end, number)
        self._all.advance(len(parsed.data))
        self._optional.advance(len(parsed.data))

    def report(self) -> None:
        """Write which branches the default build leaves out, and which were not read at all."""
        reader = self._reader
        for branch in self._parsed.branches:
            if not branch.is_default:
                reader.add_inactive(branch.start, branch.end)
        if self._parsed.left_out:
            reason = "#if branches that cannot be parsed beside the others were not read"
            reader.facts.problem(reason, reader.source.line_of(self._parsed.left_out[0].start))

    def is_optional(self, node: Node) -> bool:
        """Whether `node` is only compiled when a build defines some symbol."""
        return self._optional.at(node.end_byte - 1) >= 0

    def certain_until(self, node: Node) -> int:
        """A variable that is declared in one branch may be declared anew in another."""
        number, end = self._all.at(node.start_byte), self._reader.scope.end
        return min(self._parsed.branches[number].end, end) if number >= 0 else end

    def mark_twins(self) -> None:
        """Mark the functions that several branches declare alike. A call means each of them."""
        alike = defaultdict(list)
        for function in self._reader.declarations if self._parsed.branches else ():
            if function.is_overloadable and function.scope and "partial" not in function.modifiers:
                parameters = [parameter.label for parameter in function.scope.parameters]
                alike[function.parent, function.label, *parameters].append(function)
        for twins in alike.values():
            for function in twins if len(twins) > 1 else ():
                function.is_conditional, function.preference = True, 0
