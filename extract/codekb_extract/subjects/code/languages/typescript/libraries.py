"""Library functions whose effect no stub can describe: wrappers, lazy loaders and stores."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import FUNCTION, RESULT, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.names import local
from codekb_extract.subjects.code.languages.typescript.shapes import Shapes
from codekb_extract.subjects.code.languages.typescript.syntax import (
    dotted_name,
    field,
    function_in,
    has_type,
    inner,
    name_of,
    unwrap,
)
from codekb_extract.subjects.code.tables import VALUE

WRAPPERS = {
    *("useCallback", "useEffectEvent", "useDebouncedCallback", "useMemoizedFn", "useDebounceFn"),
    *("debounce", "throttle", "memoize", "once"),
}
"""These give back a function that runs their first argument."""
LOADERS = {"lazy", "dynamic", "loadable", "defineAsyncComponent"}
LOADER_KEYS = {"component", "loadComponent", "loadChildren"}
"""These functions, and these keys of a route, take the default export of the module they load."""
RESULT_HOLDERS = {
    "await_expression",
    "parenthesized_expression",
    "return_statement",
    "statement_block",
}
STORE_MAKERS = {"create", "createStore"}
MIDDLEWARE = {"devtools", "immer", "persist", "subscribeWithSelector"}
CONTEXT_CALLS = {"createContext", "useContext", "use"}
HOOK = re.compile(r"use[A-Z]")
STATE = "[state]"
"""The stub's name for what a store's hook selects from."""


def library_name(reader: Language, callee: Node | None) -> str | None:
    """The name of a function that is imported from a package, as that package knows it."""
    names = dotted_name(reader, callee)
    binding = local(reader, names[0], callee) if names and callee else None
    target = binding.declaration.target if binding and binding.declaration else None
    path = reader.build.paths[target] if isinstance(target, int) else None
    if path is None or path.origin != "module" or (path.specifier or ".").startswith("."):
        return None
    name = [*path.names, *names[1:]][-1:]
    # A default import has no name but the one that the file gives it.
    return names[-1] if name in ([], ["default"]) else name[0]


def wrapped_function(reader: Language, value: Node) -> Node | None:
    """The function in `useCallback(() => ...)` and its kin."""
    arguments = field(value, "arguments") if value.type == "call_expression" else None
    function = function_in(inner(arguments)) if arguments else None
    is_wrapped = function and library_name(reader, field(value, "function")) in WRAPPERS
    return function if is_wrapped else None


def is_loaded_lazily(reader: Language, import_: Node) -> bool:
    """Whether an `import()` is what the closure given to a loader returns."""
    closure = import_.parent
    while closure and closure.type in RESULT_HOLDERS:
        closure = closure.parent
    holder = closure.parent if function_in(closure) and closure else None
    if holder and holder.type == "pair":
        return name_of(reader, holder.children[0]) in LOADER_KEYS
    call = holder.parent if holder and holder.type == "arguments" else None
    return call is not None and library_name(reader, field(call, "function")) in LOADERS


def store_type(reader: Language, closure: Node) -> Node | None:
    """The `State` of `create<State>()(closure)`, also where middleware wraps the closure."""
    while (given := closure.parent) and given.type == "arguments" and (call := given.parent):
        callee = field(call, "function")
        maker = callee if has_type(callee, "call_expression") else call
        name = library_name(reader, field(maker, "function")) if maker else None
        if maker and name in STORE_MAKERS and (types := field(maker, "type_arguments")):
            return inner(types)
        if name not in MIDDLEWARE:
            break
        closure = call
    return None


def selected_state(reader: Language, closure: Node) -> Value:
    """The state that `useStore((state) => ...)` hands to its selector."""
    call = closure.parent.parent if closure.parent else None
    hook = field(call, "function") if call and call.type == "call_expression" else None
    if hook is None or not HOOK.match(reader.text(hook)):
        return None
    return reader.build.member(reader.value_of(hook), STATE)


class Stores:
    def __init__(self, reader: Language, shapes: Shapes) -> None:
        self._reader, self._build, self._shapes = reader, reader.build, shapes

    def result(self, call: Node, name: str) -> Value:
        """What a call of this name gives, if it makes a store or reads one."""
        if HOOK.match(name):
            return self._selected(call)
        if name not in ("defineStore", "createSlice"):
            return None
        if library_name(self._reader, field(call, "function")) != name:
            return None
        if name == "createSlice":
            return self._build.wrap("Slice", "0", self._sections(call, {"reducers"}))
        return self._build.wrap(FUNCTION, RESULT, self._sections(call, {"actions", "getters"}))

    def context(self, call: Node, name: str) -> Value:
        """A context, or its content. A generic call would cost two of the resolver's rounds."""
        reader = self._reader
        if name not in CONTEXT_CALLS or not library_name(reader, field(call, "function")):
            return None
        if name != "createContext":
            given = reader.children(field(call, "arguments"))
            return self._build.part(reader.any_of(given), "0")
        types = [*map(reader.type_of, reader.children(field(call, "type_arguments")))]
        return self._build.typed(self._build.library_type("Context", *types)) if types else None

    def _selected(self, call: Node) -> Value:
        reader = self._reader
        given = reader.children(field(call, "arguments"))
        if not given:
            return self._build.member(reader.value_of(field(call, "function")), STATE, VALUE)
        # Only a plain `(state) => state.a.b`, which has no type unless the hook is a store's.
        selector = given[0] if given[0].type == "arrow_function" else None
        scope, body = reader.functions.get(given[0].id), selector and field(selector, "body")
        root = dotted_name(reader, body)[:1]
        is_plain = scope and root and root == [p.name for p in scope.parameters if not p.type]
        return reader.value_of(body) if is_plain else None

    def _sections(self, call: Node, keys: set[str]) -> Value:
        """The objects that the options in a call's last argument have under these keys."""
        reader = self._reader
        options = unwrap(next(reversed(reader.children(field(call, "arguments"))), None))
        pairs = reader.children(options) if has_type(options, "object") else []
        sections = (
            field(pair, "value")
            for pair in pairs
            if pair.type == "pair" and name_of(reader, pair.children[0]) in keys
        )
        return self._build.union([self._shapes.value(node) for node in sections if node])
