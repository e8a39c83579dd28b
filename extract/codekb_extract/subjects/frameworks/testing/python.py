"""The tests of pytest and unittest, their fixtures, and their set-up and tear-down methods."""

import re
from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.frameworks.arguments import in_slot
from codekb_extract.subjects.frameworks.testing.parts import Parts
from codekb_extract.subjects.frameworks.values import Passed

FIXTURES = {"pytest.fixture", "pytest.yield_fixture", "pytest_asyncio.fixture"}
PATCHES = {
    f"{module}.{name}": position
    for module in ("unittest.mock", "mock")
    for name, position in (("patch", "1"), ("patch.object", "2"))
}
"""These pass the test a mock, unless they are given the new value at this position."""
METHOD_HOOKS = {
    **dict.fromkeys(("setUp", "tearDown", "setUpClass", "tearDownClass"), "unittest.hook"),
    **dict.fromkeys(("asyncSetUp", "asyncTearDown", "setUpTestData"), "unittest.hook"),
    **dict.fromkeys(("setup_method", "teardown_method"), "pytest.hook"),
    **dict.fromkeys(("setup_class", "teardown_class"), "pytest.hook"),
}
MODULE_HOOKS = {
    **dict.fromkeys(("setUpModule", "tearDownModule"), "unittest.module_hook"),
    **dict.fromkeys(("setup_module", "teardown_module"), "pytest.hook"),
    **dict.fromkeys(("setup_function", "teardown_function"), "pytest.hook"),
}
ASKED_BY_NAME = re.compile(rb"""\.getfixturevalue\(\s*["'](\w+)["']""")
DOTTED = re.compile(r"\w+(?:\.\w+)*")


class PythonTests:
    def __init__(self, reader: Language, parts: Parts) -> None:
        self._reader, self._parts = reader, parts
        self._has_pytest = b"pytest" in reader.data

    def add(self) -> None:
        reader, parts = self._reader, self._parts
        for declaration in [*reader.declarations]:
            holder = declaration.parent
            if declaration.role == "function" and holder and holder.role in ("file", "type"):
                self._add_function(declaration, holder)
            elif self._has_pytest and declaration.kind:
                self._add_settings(declaration)
        for owner, _, _, node in reader.bases if b"Case" in reader.data else ():
            # Libraries name their subclasses of `unittest.TestCase` after it.
            written = reader.text(node)
            names = parts.full_names(written, node) if DOTTED.fullmatch(written) else ()
            if any(name.endswith("Case") and "." in name for name in names):
                parts.add("case", owner)
        for owner, target, _, _ in reader.star_imports:
            parts.add("include", owner, path=reader.force_path(target))

    def _add_function(self, function: Declaration, holder: Declaration) -> None:
        name, parts = function.name, self._parts
        if self._has_pytest and function.attributes:
            for called, passed in self._marks(function):
                if called in FIXTURES:
                    self._add_fixture(function, passed)
                    return
        if name.startswith("test"):
            parts.add("test", holder, function, name)
            self._add_requests(function)
            self._add_marks(function)
        elif rule := (METHOD_HOOKS if holder.role == "type" else MODULE_HOOKS).get(name):
            nested = rule != "unittest.hook" and not name.endswith("_function")
            parts.add("hook", holder, function, name, rule, reaches_nested=nested)

    def _add_fixture(self, function: Declaration, passed: Passed) -> None:
        name = next(self._strings(in_slot("name", passed)), function.name)
        rule = "pytest.autouse" if self._is_true("autouse", passed) else None
        provider = function
        if function.scope and any(map(callable, function.scope.returns)):
            provider = self._reader.declare(f"{function.name} yields", "function", function.node)
            provider.placement, provider.values = "none", [partial(self._yielded, function)]
        self._parts.add("fixture", function.parent, function, name, rule, provider=provider.number)
        self._add_requests(function)

    def _yielded(self, function: Declaration) -> Value:
        reader, returns = self._reader, function.scope.returns if function.scope else []
        declared = reader.instance_of(function.type)
        return reader.build.part(reader.any_of(returns) if declared is None else declared, "0")

    def _add_requests(self, function: Declaration) -> None:
        """A parameter is the result of its fixture, which SQL puts in the place of a `given`."""
        reader, build, holder = self._reader, self._reader.build, function.parent
        parameters = function.scope.parameters if function.scope else []
        if not parameters:
            return
        add = partial(self._parts.add, "request", holder, function)
        marks = [*self._all_marks(function)]
        filled = {*self._with_defaults(function), *self._parametrized(marks)}
        mocks = sum(
            called in PATCHES and not in_slot(PATCHES[called], passed) + in_slot("new", passed)
            for called, passed in marks
        )
        for parameter in parameters[mocks:]:
            if parameter.name not in filled and not parameter.is_variadic:
                given = build.step("given", None, parameter.name, function.number)
                parameter.value = partial(build.result, given)
                add(parameter.name, "pytest.fixture", expression=given)
        for name in ASKED_BY_NAME.findall(reader.data, function.start, function.end):
            add(name.decode(), "pytest.getfixturevalue")

    def _with_defaults(self, function: Declaration) -> Iterator[str]:
        for parameter in self._reader.children(function.node.child_by_field_name("parameters")):
            if parameter.child_by_field_name("value"):
                yield self._reader.text(parameter.children[0])

    def _parametrized(self, marks: list[tuple[str, Passed]]) -> Iterator[str]:
        """An `indirect` value goes to the fixture of that name, which still runs."""
        for called, passed in marks:
            if called == "pytest.mark.parametrize" and not self._is_true("indirect", passed):
                texts = self._strings(in_slot("0", passed) + in_slot("argnames", passed))
                names = {name for text in texts for name in DOTTED.findall(text)}
                yield from names.difference(self._strings(in_slot("indirect", passed)))

    def _add_settings(self, declaration: Declaration) -> None:
        if declaration.kind == "class" or declaration.name == "pytestmark":
            self._add_marks(declaration)
        elif declaration.name == "pytest_plugins":
            for module in self._strings([(None, node) for node in _given(declaration)]):
                self._parts.add("include", None, path=self._reader.build.module(module))

    def _add_marks(self, declaration: Declaration) -> None:
        holder = declaration if declaration.kind == "class" else declaration.parent
        test = declaration if declaration.role == "function" else None
        for called, passed in self._marks(declaration) if self._has_pytest else ():
            for name in self._strings(passed) if called == "pytest.mark.usefixtures" else ():
                role = "request" if test else "mark"
                self._parts.add(role, holder, test, name, "pytest.usefixtures")

    def _all_marks(self, function: Declaration) -> Iterator[tuple[str, Passed]]:
        """Those of a function, and of the classes and the module around it."""
        around: Declaration | None = function
        while around:
            yield from self._marks(around)
            for binding in around.scope.bindings.get("pytestmark", ()) if around.scope else ():
                yield from self._marks(binding.declaration) if binding.declaration else ()
            around = around.parent

    def _marks(self, declaration: Declaration) -> Iterator[tuple[str, Passed]]:
        """The full name and the arguments of each decorator, or of each item of `pytestmark`."""
        reader, nodes = self._reader, _given(declaration)
        if declaration.role != "value":
            decorated = declaration.node.parent if declaration.attributes else None
            nodes = [*filter(None, map(reader.inner, reader.children(decorated)[:-1]))]
        for node in (item for written in nodes for item in self._items(written)):
            callee = node.child_by_field_name("function") or node
            arguments = map(reader.argument, reader.children(node.child_by_field_name("arguments")))
            passed = [(key, value) for key, value in arguments if isinstance(value, Node)]
            if DOTTED.fullmatch(written := reader.text(callee)):
                yield from ((name, passed) for name in self._parts.full_names(written, callee))

    def _items(self, node: Node) -> list[Node]:
        return self._reader.children(node) if node.type in self._reader.sequences else [node]

    def _strings(self, passed: Passed) -> Iterator[str]:
        for item in (item for _, node in passed for item in self._items(node)):
            if item.type == "string":
                yield self._reader.text(item).strip("\"'")

    @staticmethod
    def _is_true(keyword: str, passed: Passed) -> bool:
        return any(node.type == "true" for _, node in in_slot(keyword, passed))


def _given(variable: Declaration) -> list[Node]:
    return [value for value in variable.values if isinstance(value, Node)]
