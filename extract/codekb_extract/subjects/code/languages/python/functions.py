"""What a Python function takes and yields."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Parts, Scope

SELF_FIRST = re.compile(r"self\b")


class Functions:
    def __init__(self, reader: Language) -> None:
        self._reader = reader
        self.receivers: dict[Scope, str] = {}
        """What each method calls `self`."""

    def declare_parameters(self, node: Node, parts: Parts, variant: str) -> None:
        reader, scope = self._reader, self._reader.scope
        owner = scope.owner
        in_class = owner.scope is scope and owner.kind in ("method", "constructor", "property")
        takes_self = in_class and "static" not in owner.modifiers
        class_ = owner.parent
        # A lambda in a class's body, such as a field's default, is given an instance too.
        if owner.kind == "class" and scope.outer is owner.scope:
            takes_self, class_ = bool(SELF_FIRST.match(reader.text(node))), owner
        for parameter in reader.children(node):
            type_, target = None, parameter
            if parameter.child_count:
                type_, default = map(parameter.child_by_field_name, ("type", "value"))
                target = parameter.children[0] if type_ or default else parameter
            text = reader.text(target)
            name = text.lstrip("*")
            if takes_self and name == text:
                self.receivers[scope] = name
                reader.bind(name, scope.start, partial(reader.self_value, class_))
            elif text.startswith("**"):
                reader.bind(name, scope.start, partial(self._keywords, type_))
            elif name.isidentifier():
                reader.add_parameter(name, type_).is_variadic = name != text
            takes_self = False

    def _keywords(self, type_: Node | None) -> Value:
        build = self._reader.build
        return build.typed(build.library_type("dict", (), self._reader.type_of(type_)))

    def declare_yield(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        if function := reader.scope.function():
            is_from = node.child_count > 1 and node.children[1].type == "from"
            item = partial(reader.element_of if is_from else reader.value_of, reader.inner(node))
            function.returns.append(lambda: reader.build.wrap("Iterator", "0", item()))
