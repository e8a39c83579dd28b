"""What Python's annotations stand for, with the special forms of `typing` undone."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.expressions import CLASS_MARK, Type
from codekb_extract.subjects.code.languages.python.syntax import DOTTED_NAME

ANNOTATION_TOKEN = re.compile(rf"{DOTTED_NAME.pattern}|[\[\],|]")
UNIONS = {"Optional", "Union"}
# `await` changes no type here, so what is awaited stands for its result.
FIRST_ARGUMENT = {
    *("Annotated", "Awaitable", "ClassVar", "Final", "InitVar"),
    *("Mapped", "NotRequired", "ReadOnly", "Required"),
}
BARE_FORMS = {"Awaitable", "ClassVar", "Final", "InitVar"}
NO_TYPE = {"Any", "None", "Literal", "Generic", "Protocol", "TypeAlias", "object"}
CAPITALISED_BUILTINS = {"Dict", "List", "Set", "Tuple"}


class Annotations:
    def __init__(self, reader: EvaluationPass) -> None:
        self._reader, self._build = reader, reader.build

    def _apply(self, name: str, node: Node, arguments: list[Type]) -> Type:
        """The type that `name[arguments]` means."""
        names = name.split(".")
        last = names[-1]
        if last in UNIONS:
            return sum(arguments, ())
        if last in FIRST_ARGUMENT and (arguments or last in BARE_FORMS):
            return arguments[0] if arguments else ()
        if last in ("Type", "type"):
            named = arguments[0] if arguments else ()
            return named + tuple((CLASS_MARK, path, None) for at, path, _ in named if not at)
        if last in NO_TYPE:
            return ()
        if last == "Self":
            return self._reader.self_type(self._reader.enclosing_type(node))
        if last == "Coroutine" and len(arguments) == 3:
            return arguments[2]
        if last == "Callable" and len(arguments) == 2:
            parameters = tuple(part for part in arguments[0] if part[0])
            return self._build.function_type((), arguments[1]) + parameters
        if last in CAPITALISED_BUILTINS and arguments:
            return self._build.library_type(last.lower(), *arguments)
        return self._reader.named_type(names, node, arguments)

    def type_of_identifier(self, node: Node) -> Type:
        name = self._reader.text(node)
        return self._apply(name, node, []) if DOTTED_NAME.fullmatch(name) else ()

    type_of_attribute = type_of_member_type = type_of_dotted_name = type_of_identifier

    def type_of_subscript(self, node: Node) -> Type:
        head, *arguments = self._reader.children(node)
        if node.type == "generic_type":
            arguments = self._reader.children(arguments[0])
        name = self._reader.text(head)
        if name.endswith("Literal") or not DOTTED_NAME.fullmatch(name):
            return ()
        if (
            name.endswith(("tuple", "Tuple"))
            and arguments
            and self._reader.text(arguments[-1]) == "..."
        ):
            return self._build.library_type("Sequence", self._reader.type_of(arguments[0]))
        arguments = arguments[:1] if name.endswith("Annotated") else arguments
        return self._apply(name, head, [self._reader.type_of(argument) for argument in arguments])

    type_of_generic_type = type_of_subscript

    def type_of_string(self, node: Node) -> Type:
        """A forward reference, which the grammar leaves as text."""
        tokens = ANNOTATION_TOKEN.findall(self._reader.text(node))[::-1]

        def arguments() -> list[Type]:
            found: list[Type] = [()]
            while tokens and (token := tokens.pop()) != "]":
                if token == ",":
                    found.append(())
                elif token == "[":
                    found[-1] += self._build.library_type("tuple", *arguments())
                elif token != "|":
                    inner = arguments() if tokens[-1:] == ["["] and tokens.pop() else []
                    found[-1] += self._apply(token, node, inner)
            return found

        return arguments()[0]
