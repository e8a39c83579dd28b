"""Java's local variables and parameters, and the bounds of its type parameters."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.languages.java.types import variable_type
from codekb_extract.subjects.code.scopes import Binding, LazyType, Parts


def component_name(position: int) -> str:
    """The hidden member that a record pattern takes at `position`."""
    return f"${position}"


class Variables:
    def __init__(self, reader: EvaluationPass) -> None:
        self._reader = reader

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        reader, name = self._reader, parts["name"][0]
        declarator = name.parent
        value = declarator and declarator.child_by_field_name("value")
        type_ = variable_type(reader, parts["type"][0], name)
        reader.bind(reader.text(name), name.end_byte, value, type_)

    def declare_record_pattern(self, node: Node, parts: Parts, variant: str) -> None:
        """A component that is written with `var` has the type that the record declares."""
        reader = self._reader
        record, *_, body = reader.children(node)
        type_ = partial(self._record_type, record)
        reader.deferred.append(type_)
        for position, component in enumerate(reader.children(body)):
            if component.type == "record_pattern_component" and component.named_child_count > 1:
                *_, written, name = reader.children(component)
                value = partial(self._component, type_, position)
                reader.bind(reader.text(name), name.end_byte, value, written)

    def _record_type(self, record: Node) -> Type:
        reader = self._reader
        if record.type == "generic_type":
            return reader.type_of(record)
        return reader.named_type(reader.names_in(record), record)

    def _component(self, record: LazyType, position: int) -> Value:
        return self._reader.build.member(self._reader.instance_of(record), component_name(position))

    def declare_bound(self, node: Node, parts: Parts, variant: str) -> None:
        declared = self._reader.scope.type_parameters
        if parameter := declared and declared[-1].declaration:
            self._reader.add_base(parameter, node, "delegates", node)

    def declare_parameters(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        for child in [node] if node.type == "identifier" else reader.children(node):
            if child.type == "identifier":
                reader.add_parameter(reader.text(child), None)
            elif found := self.name_and_type(child):
                type_ = variable_type(reader, found[1], found[0])
                parameter = reader.add_parameter(reader.text(found[0]), type_)
                parameter.is_variadic = child.type == "spread_parameter"
                if reader.scope.type_parameters and child.type == "formal_parameter":
                    self._add_bound(parameter)

    def name_and_type(self, parameter: Node) -> tuple[Node, Node] | None:
        written = [c for c in self._reader.children(parameter) if c.type != "modifiers"]
        type_, *rest = written or [parameter]
        holder = rest[-1] if rest and parameter.type == "spread_parameter" else parameter
        name = holder.child_by_field_name("name")
        return (name, type_) if name else None

    def _add_bound(self, parameter: Binding) -> None:
        """Overloads are compared by their erasure, so a `T extends B` also takes a `B`."""
        reader, written = self._reader, parameter.type
        if not isinstance(written, Node):
            return
        name = reader.text(written)
        own = next((t for t in reader.scope.type_parameters if t.name == name), None)
        clause = own.declaration.node.children[-1] if own and own.declaration else None
        if clause and clause.type == "type_bound":
            reader.bind(parameter.name, parameter.start, None, written)
            parameter.label, bound = name, reader.inner(clause)
            parameter.type = lambda: reader.type_of(written) + reader.type_of(bound)[:1]
