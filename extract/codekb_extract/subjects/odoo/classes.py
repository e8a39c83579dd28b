"""The classes of an addon: which of them are models, and of which model."""

import re

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.literals import as_text, as_texts
from codekb_extract.subjects.odoo.members import MemberReader
from codekb_extract.subjects.odoo.scope import (
    Scope,
    arguments,
    assigned,
    operands,
    statements,
    text,
    undecorated,
)
from codekb_extract.subjects.odoo.tables import Gap, Member, ModelClass

# Each release may add a base of its own, such as CachedModel.
MODEL_BASE = re.compile(
    r"(?:(?:odoo|openerp)\.(?:orm\.|osv\.)?)?(?:models(?:_\w+)?|orm|osv)\.(?!Meta)(\w*Model)"
)
MODEL_KINDS = {"AbstractModel": "abstract", "BaseModel": "abstract", "TransientModel": "transient"}
ADDON_NAME = re.compile(r"\.|(?:odoo|openerp)\.addons\.")
# The OCA's components and data models have `_name` and `_inherit` too, and are no models.
OTHER_REGISTRY = re.compile(r"component|datamodel", re.IGNORECASE)
# Addons declare field classes of their own, by custom in a module named for fields.
FIELD_CLASS = re.compile(r"(?:.*[._])?fields?(?:_\w+)?\.(?:\w+\.)*?(?!Command|Domain)([A-Z]\w*)")
ODOO_FIELD_CLASS = re.compile(r"(?:odoo|openerp)\.(?:orm\.)?fields")
FIELD_TYPES = {"Id": "integer", "Image": "binary"}
SETATTR = re.compile(r"""setattr\((\w+),\s*["'](\w+)["']""")
WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Body:
    """What the statements of one class declare."""

    def __init__(self, reader: MemberReader) -> None:
        self.reader = reader
        self.members: list[Member | Node] = []
        """A method with no decorator is no route, and is only read if its class is a model."""
        self.settings: dict[str, object] = {}
        self.setting_nodes: dict[str, Node] = {}
        self.delegates: list[str] = []
        self.has_odoo_fields = False


class ClassReader:
    """Reads a file's classes in order, since one may derive from another above it."""

    def __init__(self, source: Source, facts: Facts, module_scope: Scope) -> None:
        self.source, self.facts, self.module_scope = source, facts, module_scope
        self.plain_models: dict[str, object] = {}
        """By class, the model of each one that has no Python base."""
        self.model_kinds: dict[str, str | None] = {}
        self.field_classes: dict[str, str] = {}

    def read(self, node: Node) -> None:
        name = node.child_by_field_name("name") or node
        bases = [
            self.module_scope.dotted_name(base) or text(base)
            for base in operands(node.child_by_field_name("superclasses"))
            if base.type != "keyword_argument" and text(base) != "object"
        ]
        self.module_scope.aliases.pop(text(name), None)
        for base_type in filter(None, map(self._field_type, bases)):
            self.field_classes[text(name)] = base_type

        body = self._read_body(node, name)
        if self._is_model(name, bases, body) and self._is_named(name, body.settings):
            self._add_model(node, name, bases, body)
            rows = [body.reader.method(m, []) if isinstance(m, Node) else m for m in body.members]
            for member in {row.name: row for row in rows}.values():
                self.facts.add(member)

    def _read_body(self, node: Node, name: Node) -> Body:
        scope = Scope(self.module_scope)
        body = Body(MemberReader(self.source, self.facts, name, scope))
        for statement in statements(node.child_by_field_name("body")):
            definition, decorators = undecorated(statement)
            if definition.type == "function_definition":
                method = body.reader.method(definition, decorators) if decorators else definition
                body.members.append(method)
                continue
            for target, value in assigned(statement):
                callee = scope.callee(value)
                if field_type := self._field_type(callee):
                    field = body.reader.field(target, value, field_type)
                    body.members.append(field)
                    body.has_odoo_fields |= bool(ODOO_FIELD_CLASS.match(callee))
                    if field.comodel and scope.value(arguments(value).get("delegate")) is True:
                        body.delegates.append(field.comodel)
                else:
                    scope.assign(text(target), value)
                    body.settings[text(target)] = scope.constants[text(target)]
                    body.setting_nodes[text(target)] = value
        return body

    def _is_model(self, name: Node, bases: list[str], body: Body) -> bool:
        kinds = [MODEL_KINDS.get(m[1], "model") for m in map(MODEL_BASE.fullmatch, bases) if m]
        known = [*kinds, *(self.model_kinds[b] for b in bases if b in self.model_kinds)]
        if not known and not self._looks_like_model(name, bases, body):
            return False
        self.model_kinds[text(name)] = known[0] if known else None
        return body.settings.get("_register") is not False

    def _looks_like_model(self, name: Node, bases: list[str], body: Body) -> bool:
        """A base from another file cannot be seen from here, so the class must look the part."""
        unseen = [base for base in bases if not OTHER_REGISTRY.search(base)]
        names_model = "_name" in body.settings or "_inherit" in body.settings
        if not unseen or body.settings.get("_register") is False:
            return False
        if names_model and (body.has_odoo_fields or any(map(ADDON_NAME.match, unseen))):
            return True
        if names_model or body.has_odoo_fields:
            self._add_gap(name, f"cannot tell if the class {text(name)}({unseen[0]}) is a model")
        return False

    def _is_named(self, name: Node, settings: dict[str, object]) -> bool:
        """Whether the class's model can be told without running it. A guess would be worse."""
        for key in ("_name", "_inherit"):
            value = settings.get(key, "")
            if not all(isinstance(v, str) for v in (value if isinstance(value, list) else [value])):
                self._add_gap(name, f"{key} of the class {text(name)} is not a literal")
                if key == "_name" or "_name" not in settings:
                    return False
        return True

    def _add_gap(self, name: Node, reason: str) -> None:
        self.facts.add(Gap(self.source.line_of(name.start_byte), reason))

    def _add_model(self, node: Node, name: Node, bases: list[str], body: Body) -> None:
        settings = body.settings
        inherit, inherits = settings.get("_inherit"), settings.get("_inherits")
        parents = list(dict.fromkeys(filter(None, as_texts(inherit))))
        declared = as_texts(list(inherits)) if isinstance(inherits, dict) else []
        body.reader.mention(name, "inherit", parents, body.setting_nodes.get("_inherit"))
        body.reader.mention(name, "delegates", declared, body.setting_nodes.get("_inherits"))
        # A base whose model is in `_inherit` gives no member that the model does not.
        has_python_base = not all(
            MODEL_BASE.fullmatch(base) or self.plain_models.get(base) in parents for base in bases
        )
        if not has_python_base:
            self.plain_models[text(name)] = settings.get("_name")
        self.facts.add(
            ModelClass(
                name_start=name.start_byte,
                name=self.facts.unique_name("Model", text(name)),
                short_name=text(name),
                kind=self.model_kinds[text(name)],
                declared_model=as_text(settings.get("_name")) or None,
                inherit=parents,
                inherit_is_list=isinstance(inherit, list),
                delegates=list(dict.fromkeys(declared + body.delegates)),
                has_python_base=has_python_base,
                other_names=[*settings, *self._set_later(text(name))],
                description=as_text(settings.get("_description")),
                line_start=self.source.line_of(node.start_byte),
                line_end=self.source.line_of(node.end_byte - 1),
            )
        )

    def _set_later(self, class_name: str) -> list[str]:
        """The attributes that the file gives the class from outside, as a keyword's must be."""
        return [name for owner, name in SETATTR.findall(self.source.text) if owner == class_name]

    def _field_type(self, dotted_name: str) -> str | None:
        """The type, as Odoo spells it, of the field class that has this name."""
        match = FIELD_CLASS.fullmatch(dotted_name)
        if not match:
            return self.field_classes.get(dotted_name)
        return FIELD_TYPES.get(match[1]) or WORD_START.sub("_", match[1]).lower()
