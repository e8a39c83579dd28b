"""OCaml's modules and values. A name means its latest definition, or that of a later `open`."""

from functools import partial
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.containers import Containers
from codekb_extract.subjects.code.expressions import Step, Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.nodes import child_of, field_of, parent_type, within
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import ANY, CALL, TYPE, VALUE

TERM = VALUE | CALL
FUNCTIONS = ("fun_expression", "function_expression")
MODULE_PATHS = ("module_path", "extended_module_path")
PIPES = {"|>": "right", "@@": "left"}
"""The side of each operator on which the function stands."""


class OCaml(Language):
    family = "ocaml"
    grammar = "tree_sitter_ocaml:language_ocaml"
    identifiers = frozenset({"value_name"})
    comment_marks = r"\A\(\*+ ?|\s*\*\)\Z"
    spaces: ClassVar = {"type": TYPE, "function": TERM, "value": TERM, "local": TERM}

    def begin(self) -> None:
        self._names = Containers(self)
        self._files = self._names.container(role="module")
        """Has the modules that this file does not declare, each of which may be a file."""
        self._files.parent = None  # The file's own names count only below their definitions.
        self._file_names: set[str] = set()
        self._opens: list[tuple[range, Declaration, Node]] = []
        self._latest: dict[tuple[Declaration, str, int], Declaration] = {}
        # A preprocessor may add any name, so none is missing.
        self._names.star(self.file, self._names.module("<generated>"))

    def _define(
        self, kind: str, name: Node, node: Node, start: int | None, key: str = ""
    ) -> Declaration:
        """Declare a name in the structure in hand, where it replaces an earlier one."""
        text = self.text(name).strip("() ")
        item = node.parent if node.parent and not node.prev_named_sibling else node
        item = item if item.type.endswith("_definition") else node
        symbol = self._names.define(kind, text, item, key=key, body=field_of(node, "body"))
        symbol.end, symbol.doc = node.end_byte, self.doc_comment(item)
        holder = self.scope.owner
        if not self.scope.holds_members:
            symbol.placement = "none"
        elif earlier := self._latest.get((holder, symbol.name, symbol.spaces)):
            earlier.placement = "none"
        if self.scope.holds_members:
            self._latest[holder, symbol.name, symbol.spaces] = symbol
        self._names.bind(symbol, start)
        return symbol

    def _start(self, binding: Node) -> int:
        """Where the name of a `let` or a `module` takes effect."""
        definition = binding.parent or binding
        is_recursive = any(child.type == "rec" for child in definition.children)
        return definition.start_byte if is_recursive else definition.end_byte

    def declare_module(self, node: Node, parts: Parts, variant: str) -> None:
        name, body = child_of(node, "module_name"), field_of(node, "body")
        if not name or not body:
            return
        module = self._define("module", name, node, self._start(node))
        while inner := field_of(body, "functor"):  # An application has its functor's members.
            body = inner
        if body.type == "module_path":
            module.role, module.kind = "alias", None
            module.target = partial(self._module, body)
            return
        if signature := child_of(node, "module_type_path"):
            self.add_base(module, signature, "implements", signature)
        self.open_scope(node, module)
        self.declared.add(body.id)

    def declare_scope(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self.declared:
            self.open_scope(node)

    def declare_interface(self, node: Node, parts: Parts, variant: str) -> None:
        if name := child_of(node, "module_type_name"):
            self._define("interface", name, node, node.end_byte, f"sig {self.text(name)}")

    def type_of_module_type_path(self, node: Node) -> Type:
        path = self._path(node, f"sig {self.text(node.children[-1])}", TYPE)
        return () if path is None else (("", path, None),)

    def declare_open(self, node: Node, parts: Parts, variant: str) -> None:
        written = child_of(node, "module_path")
        if not written:
            return
        target = partial(self._module, written)
        if node.type == "include_module" and self.scope.holds_members:
            self._names.star(self.scope.owner, target)
        opened = self._names.container(self._opened(node), role="module")
        self._names.star(opened, target)
        end = node.end_byte if node.type == "local_open_expression" else self.scope.end
        self._opens.append((range(written.end_byte, end), opened, written))

    def _opened(self, node: Node) -> Declaration:
        """Where the search starts for a name that this file does not declare."""
        opens = (opened for at, opened, _ in reversed(self._opens) if node.start_byte in at)
        return next(opens, self._files)

    def declare_type(self, node: Node, parts: Parts, variant: str) -> None:
        name = field_of(node, "name") or child_of(node, "class_name")
        if name and name.type != "type_constructor_path" and self.scope.holds_members:
            self._define(
                "type" if node.type == "type_binding" else "class",
                name,
                node,
                (node.parent or node).start_byte,
            )

    def declare_constructor(self, node: Node, parts: Parts, variant: str) -> None:
        if not (name := child_of(node, "constructor_name")):
            return
        earlier = self.scope.bindings.get(self.text(name), ())
        is_repeated = any(binding.spaces == TERM for binding in earlier)
        if self.scope.holds_members:
            self._define("constant", name, node, node.start_byte)
        if is_repeated or not self.scope.holds_members:  # Only types tell which one is meant.
            self.bind(self.text(name), node.end_byte)

    def declare_external(self, node: Node, parts: Parts, variant: str) -> None:
        self._define("function", node.named_children[0], node, node.end_byte)

    def declare_let(self, node: Node, parts: Parts, variant: str) -> None:
        pattern, body, start = field_of(node, "pattern"), field_of(node, "body"), self._start(node)
        is_function = bool(child_of(node, "parameter") or (body and body.type in FUNCTIONS))
        for name in within(pattern, ("value_name", "parenthesized_operator")):
            text = self.text(name).strip("() ")
            if name == pattern and self.scope.holds_members:
                self._define("function" if is_function else "variable", name, node, start)
            elif is_function:
                self._names.bind(self._names.local_function(text, node), start)
            else:
                self.bind(text, start)
        for field in within(pattern, ("field_pattern",)):
            if field.named_child_count == 1:
                self.bind(self.text(field).rpartition(".")[2], start)
        self.open_scope(node)

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        parameter = node.parent if parent_type(node) == "parameter" else None
        start = (parameter or node).end_byte  # Its default value cannot see it.
        self.bind(self.text(node), start).spaces = TYPE if node.type == "module_name" else TERM

    def _module(self, node: Node, *members: str, spaces: int = TYPE) -> int | None:
        """The path to a module, and on to its members."""
        names = [self.text(name) for name in within(node, ("module_name",))]
        if not names or not names[0] or "(" in self.text(node):
            return None
        if isinstance(self.find(names[0], node.start_byte, TYPE), list):
            return self.path([*names, *members], node, spaces)
        if names[0] not in self._file_names:
            self._file_names.add(names[0])
            file = self.build.module(names[0][0].lower() + names[0][1:])
            self._names.alias(self._files, names[0], file, TYPE)
            self.add_import(self._names.sought(self._opened(node), names[0], spaces=TYPE), node)
        return self._names.sought(self._opened(node), *names, *members, spaces=spaces)

    def finish(self) -> None:
        """Paths are worked out now, since each may add an import and an alias."""
        for _, _, written in self._opens:
            self._module(written)
        for declaration in [*self.declarations]:
            declaration.target = self.force_path(declaration.target)

    def _path(self, node: Node, name: str, spaces: int) -> int | None:
        if module := child_of(node, *MODULE_PATHS):
            return self._module(module, name, spaces=spaces)
        if isinstance(self.find(name, node.start_byte, spaces), list):
            return self.path([name], node, spaces)
        return self._names.sought(self._opened(node), name, spaces=spaces)

    def read_use(self, node: Node, parts: Parts, variant: str) -> None:
        name = self.text(node.children[-1] if node.child_count else node).strip("() ")
        spaces = TYPE if node.type == "type_constructor_path" else TERM
        is_operator = node.type.endswith("_operator")
        is_own = isinstance(found := self.find(name, node.start_byte, spaces), list)
        if is_operator and not is_own and (name in PIPES or self._opened(node) is self._files):
            return
        path, is_call = self._path(node, name, spaces), is_operator or self._is_called(node)
        rivals = []
        if isinstance(found, list) and path is not None and not child_of(node, *MODULE_PATHS):
            since = found[0].start
            rivals = [m for at, _, m in self._opens if node.start_byte in at and at.start > since]
        if not rivals:
            self._names.use(path, name, node, is_call=is_call)
            return
        modules = [(self.text(module), self._module(module)) for module in reversed(rivals)]
        steps = [
            Step("member", self.build.named(text, module), name, None, None, spaces)
            for text, module in modules
            if module is not None
        ]
        value = self.build.first_of(name, [*steps, Step("name", None, name, path, None, ANY)])
        if is_call:
            self.add_call(value, name, node)
        else:
            self.mention(value, name, node)

    def _is_called(self, node: Node) -> bool:
        operator = field_of(node.parent, "operator")
        side = PIPES.get(self.text(operator)) if operator else None
        return node.type == "value_path" and field_of(node.parent, side or "function") == node

    def read_unknown(self, node: Node, parts: Parts, variant: str) -> None:
        self.add_call(None, self.text(node), node)
