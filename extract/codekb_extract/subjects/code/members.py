"""What a query alone can say of a declaration: whose member it is, who sees it, and its doc."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.descriptions import doc_comment, one_line
from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import TYPE


class Members:
    def __init__(self, reader: EvaluationPass) -> None:
        self._reader = reader
        self._objects: dict[int, Declaration] = {}
        """The type of each object literal, by its node's id."""

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        """Read the optional parts of a `@definition`."""
        reader, node = self._reader, declaration.node
        declaration.doc = doc_comment(reader, node)
        declaration.visibility = "private" if "private" in parts else "public"
        if "." in declaration.name:
            declaration.short_name = reader.names_in(parts["name"][0])[-1]
        if header := first(parts, "header"):
            declaration.signature = one_line(
                reader.data[node.start_byte : header.end_byte].decode()
            )
        for base in parts.get("extends", ()):
            reader.add_base(declaration, base, "extends", base)
        if self._attach(declaration, parts):
            return
        if reader.scope.owner.role in ("file", "namespace"):
            self._place_at_top(declaration, "private" in parts)
        elif declaration.role == "function" and not reader.scope.holds_members:
            self._fill_forward_declaration(declaration)

    def _attach(self, member: Declaration, parts: Parts) -> bool:
        """Make a declaration a member of the type that its `@owner` names, if it has one."""
        reader, owner = self._reader, first(parts, "owner") or first(parts, "owner.anywhere")
        if owner is None:
            return False
        names = reader.names_in(owner)
        member.placement, member.label = "none", ".".join([*names, member.name])
        reader.ignore_within(owner)
        if owner.parent:  # In `function Type.name()`, this is no use of the member.
            reader.ignored.add(owner.parent.id)
        found = reader.find(names[0], owner.start_byte, TYPE)
        holder = found[0].declaration if isinstance(found, list) else None
        if holder and holder.role == "value":
            self._make_type(holder)
        # What one file adds to a library's object, such as a test's stand-in, no other file sees.
        if "owner.anywhere" in parts or (holder and holder.role != "alias"):
            member.attached_to = partial(reader.path, names, owner)
        return True

    def _make_type(self, variable: Declaration) -> None:
        """A variable that is given members serves as a class or a module."""
        variable.role, values, variable.values = "type", variable.values, []
        for value in values:
            if isinstance(value, Node) and value.id in self._objects:
                literal = partial(self._reader.exact_type, self._objects[value.id])
                self._reader.add_base(variable, literal, "delegates", value)

    def _place_at_top(self, declaration: Declaration, is_private: bool) -> None:
        reader, scope, node = self._reader, self._reader.scope, declaration.node
        is_variable = declaration.role == "value"
        if is_variable and not is_private and declaration.name in scope.bindings:
            # It only assigns to a name that the file has declared already.
            declaration.kind, declaration.placement = None, "none"
        elif is_private or self._fill_forward_declaration(declaration):
            declaration.placement, declaration.visibility = "private", "private"
        if not scope.holds_members or declaration.is_overloadable or reader.runs_in_order:
            return
        # Other files may declare the same name, but within this file it means this one.
        if declaration.placement == "shared":
            binding = reader.bind(declaration.name, scope.start)
            binding.end = binding.start  # It hides no other definition of its name.
        else:
            binding = reader.bind(
                declaration.name, node.end_byte if is_variable else node.start_byte
            )
        binding.declaration, binding.spaces = declaration, declaration.spaces

    def _fill_forward_declaration(self, declaration: Declaration) -> bool:
        """Give a definition to the variable of its name that was declared with no value."""
        for binding in self._reader.scope.bindings.get(declaration.name, ()):
            if not (binding.declaration or binding.value):
                binding.declaration = declaration
                return True
        return False

    def declare_object(self, node: Node, parts: Parts, variant: str) -> None:
        """An object literal is the one instance of a type that has no name."""
        reader = self._reader
        if node.id not in self._objects:
            type_ = self._objects[node.id] = reader.declare_nameless(node)
            reader.open_scope(node, type_)
            reader.set_value(node, reader.instance_of(partial(reader.exact_type, type_)))

    def declare_alias(self, node: Node, parts: Parts, variant: str) -> None:
        reader, name, value = self._reader, parts["name"][0], parts["value"][0]
        reader.declared.add(name.id)
        alias = reader.declare(reader.text(name), "alias", node)
        alias.target = partial(reader.path, reader.names_in(value), value)
        self._attach(alias, parts)
        reader.publish(alias)

    def declare_self(self, node: Node, parts: Parts, variant: str) -> None:
        """Bind the receiver of the function in hand, if that is a member of something."""
        reader, function = self._reader, self._reader.scope.owner
        holder = function if function.attached_to else function.parent
        is_member = holder and (holder.attached_to or holder.role == "type")
        if is_member and function.scope is reader.scope:
            name = reader.text(parts["name"][0]) if "name" in parts else "self"
            reader.bind(name, reader.scope.start, partial(reader.self_value, holder))
