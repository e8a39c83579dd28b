"""The methods that Lombok's annotations add to a class. Each stands for its field or its class."""

import re
from functools import partial

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.scopes import Binding, Declaration, LazyType, Scope
from codekb_extract.subjects.code.tables import CALL

IMPORT = re.compile(rb"import\s+lombok\.(?:experimental\.)?(\w+|\*)\s*;")
ANNOTATION = re.compile(r"@(lombok\.(?:experimental\.)?)?(\w+)(.*)")
GETTERS, SETTERS = {"Getter", "Data", "Value"}, {"Setter", "Data"}
BUILDERS = {"Builder", "SuperBuilder"}
IS_PREFIX = re.compile(r"is[A-Z]")


class Lombok:
    def __init__(self, reader: EvaluationPass) -> None:
        self._reader = reader
        self._imported = {name.decode() for name in IMPORT.findall(reader.data)}
        self.methods: list[tuple[Declaration, Declaration]] = []
        """Each method that is added, with the symbol that it stands for."""

    def add_methods(self) -> None:
        fields: dict[Declaration, list[Declaration]] = {}
        for member in self._reader.declarations:
            if member.kind in ("field", "constant") and member.parent:
                fields.setdefault(member.parent, []).append(member)
        for class_, own in fields.items():
            shared = self._annotations(class_)
            for field in own:
                is_static = "static" in field.modifiers or field.kind == "constant"
                self._add_accessors(
                    class_, field, ({} if is_static else shared) | self._annotations(field)
                )
            if not BUILDERS.isdisjoint(shared):
                self._add_builder(class_, [field for field in own if field.kind == "field"])

    def _annotations(self, declaration: Declaration) -> dict[str, str]:
        """The arguments of each of Lombok's annotations, without spaces, by its name."""
        matches = filter(None, map(ANNOTATION.match, declaration.attributes))
        return {
            match[2]: match[3].replace(" ", "")
            for match in matches
            if match[1] or not self._imported.isdisjoint((match[2], "*"))
        }

    def _add_accessors(
        self, class_: Declaration, field: Declaration, given: dict[str, str]
    ) -> None:
        reader, options = self._reader, given.get("Accessors", "")
        written = field.node.child_by_field_name("type")
        is_flag = written is not None and reader.text(written) == "boolean"
        stem = field.name[2:] if is_flag and IS_PREFIX.match(field.name) else field.name
        stem, is_fluent = stem[:1].upper() + stem[1:], "fluent=true" in options
        own_type = partial(reader.exact_type, class_)
        if not GETTERS.isdisjoint(given) and "NONE" not in given.get("Getter", ""):
            getter = field.name if is_fluent else ("is" if is_flag else "get") + stem
            self._add(class_, getter, field, field.type)
        if not SETTERS.isdisjoint(given) and "NONE" not in given.get("Setter", ""):
            result = own_type if is_fluent or "chain=true" in options else None
            self._add(class_, field.name if is_fluent else f"set{stem}", field, result, arity=1)
        if "With" in given:
            self._add(class_, f"with{stem}", field, own_type, arity=1)

    def _add_builder(self, class_: Declaration, fields: list[Declaration]) -> None:
        reader = self._reader
        builder = reader.declare(f"{class_.name}Builder", "type", class_.node, parent=class_)
        # A builder that the class declares itself comes first.
        builder.preference, own_type = 1, partial(reader.exact_type, builder)
        for name in ("builder", "toBuilder"):
            self._add(class_, name, class_, own_type)
        self._add(builder, "build", class_, partial(reader.exact_type, class_))
        for field in fields:
            self._add(builder, field.name, field, own_type, arity=1)

    def _add(
        self, owner: Declaration, name: str, source: Declaration, result: LazyType, arity: int = 0
    ) -> None:
        """Lombok leaves out a method if one of its name and number of parameters is written."""
        reader = self._reader
        if owner.scope and owner.scope.members.get(name, 0) & CALL:
            written = (d for d in reader.declarations if d.parent is owner and d.name == name)
            if any(d.scope and len(d.scope.parameters) == arity for d in written):
                return
        method = reader.declare(name, "function", source.node, parent=owner)
        method.type, method.is_overloadable = result, True
        method.scope = Scope(0, 0, 0, None, method, source.node)
        method.scope.parameters += [Binding("value", 0, 0, type=source.type)] * arity
        self.methods.append((method, source))
