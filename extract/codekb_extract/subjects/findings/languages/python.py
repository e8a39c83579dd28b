"""Python fails only when the code runs, so much depends on what is around it."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.findings.checks import (
    ABSTRACT,
    ARGUMENTS,
    CODE_RULES,
    COLUMN,
    IMPORT,
    NAME,
    Checks,
    Guard,
)
from codekb_extract.subjects.findings.tables import CallForm, OpenType, OptionalNames, Signature

TRY = ("try_statement",)
CONDITIONS = ("if_statement", "conditional_expression", "boolean_operator")
FAILURES = rb"(?:(?:Import|ModuleNotFound|Attribute|Name|Type)Error|\bException)\b"
KEEPS_SIGNATURE = re.compile(
    r"(\w+\.)?(staticmethod|classmethod|abstractmethod|override|final|cache|lru_cache"
    r"|(async)?contextmanager|total_ordering|deprecated)(\(.*)?"
)
PLAIN_DATACLASS = re.compile(r"(dataclasses\.)?dataclass(\((?!.*init).*)?")
CREATES_ITS_OWN_WAY = re.compile(r"metaclass\s*=\s*(?!(abc\.)?ABCMeta\b)|(Enum|Flag|Choices)\b")
ENFORCES_ABSTRACT = re.compile(r"\b(ABC|ABCMeta|Protocol)\b")
ON_A_CLASS = (b"cls.", b"__class__.", b"(self).")
FIRST_PARAMETER = re.compile(rb"\(\s*(\w+)")
SUPER_OF = re.compile(rb"super\(\s*([\w.]+)")
"""With another class than its own, `super` starts further up."""
DEFAULTS = ("default_parameter", "typed_default_parameter")


class LanguageChecks(Checks):
    functions = ("function_definition",)
    guards = (
        Guard([rb"except\b[^:]{0,200}(?:Import|ModuleNotFound)Error"], TRY, [IMPORT, NAME]),
        Guard([rb"except\b[^:]{0,200}(?:Attribute|Name)Error"], TRY, [NAME]),
        Guard([rb"except\b[^:]{0,200}TypeError"], TRY, [ARGUMENTS, ABSTRACT]),
        Guard([rb"except(?: *:|\b[^:]{0,200}\b(?:Base)?Exception\b)"], TRY, still_warns=True),
        Guard(
            [rb"aises\w*\([^)]{0,200}" + FAILURES, rb"suppress\([^)]{0,200}" + FAILURES],
            ("with_statement", "expression_statement"),
        ),
        # Some other error is expected, which may come first.
        Guard(
            [rb"aises\w*\("], ["with_statement"], [*CODE_RULES, COLUMN], ["block"], still_warns=True
        ),
        Guard(
            [rb"patch[.\w]*\([^)]{0,200}(?:__init__|create=True)"],
            ("with_statement", "decorated_definition"),
        ),
        Guard(
            [rb"hasattr\(", rb"version_info", rb"PY[23]", rb"if (?:False|0):", rb"find_spec\("],
            CONDITIONS,
            within=["block"],
        ),
        Guard([rb"TYPE_CHECKING"], CONDITIONS, within=["block"], still_warns=True),
        Guard(
            [
                *(rb"type: *ignore", rb"pyright: *ignore", rb"noqa:.*F82"),
                rb"pylint: *disable=(?:no-|undef)",
            ],
            (),
            CODE_RULES,
        ),
    )

    def __init__(self, reader: Language) -> None:
        super().__init__(reader)
        self._class_parameters: list[tuple[range, bytes]] = []
        """The extent of each class method that calls its class something other than `cls`."""

    def write(self) -> None:
        """An annotation need not be evaluated."""
        super().write()
        bindings = (b for s in self.reader.scopes for found in s.bindings.values() for b in found)
        types = [b.type for b in bindings] + [d.type for d in self.reader.declarations]
        written = " ".join(self.text(type_) for type_ in types if isinstance(type_, Node))
        if names := sorted(set(re.findall(r"\w+", written))):
            self.add(OptionalNames(names))

    def read_function(self, function: Declaration) -> None:
        parameters = function.node.child_by_field_name("parameters")
        if parameters and "class" in function.modifiers:
            first = FIRST_PARAMETER.match(self.reader.data, parameters.start_byte)
            if first and first[1] != b"cls":
                self._class_parameters.append((range(*function.node.byte_range), first[1] + b"."))
        if parameters and all(map(KEEPS_SIGNATURE.fullmatch, function.attributes)):
            is_static = "static" in function.modifiers or function.name == "__new__"
            is_bound = function.kind != "function" and not is_static
            self.add(self._signature(function, self.reader.children(parameters), is_bound))

    def _signature(self, function: Declaration, nodes: list[Node], is_bound: bool) -> Signature:
        positional: list[str] = []
        keywords: list[str] = []
        required_keywords, required, stars = [], 0, set()
        for position, node in enumerate(nodes):
            has_default = node.type in DEFAULTS
            is_compound = has_default or node.type == "typed_parameter"
            name = self.text(node.children[0] if is_compound else node)
            if name == "/":
                keywords.clear()
            elif name.startswith("*"):
                stars.add("**" if name.startswith("**") else "*" if name == "*" else "*args")
            elif stars:
                keywords.append(name)
                required_keywords += [] if has_default else [name]
            elif position or not is_bound:
                keywords.append(name)
                positional.append(name)
                required = required if has_default else len(positional)
        return Signature(
            *(function.number, self.name_of(function), positional, required, "*args" in stars),
            *(keywords, required_keywords, "**" in stars),
            has_receiver=is_bound and "class" not in function.modifiers,
            overrides_may_differ=function.kind == "method",
        )

    def read_type(self, type_: Declaration) -> None:
        if type_.kind != "class" or type_.scope is None:
            return
        bases = type_.node.child_by_field_name("superclasses")
        decorators = [text for text in type_.attributes if not KEEPS_SIGNATURE.fullmatch(text)]
        is_dataclass = bool(decorators) and all(map(PLAIN_DATACLASS.fullmatch, decorators))
        if "__new__" in type_.scope.members or CREATES_ITS_OWN_WAY.search(self.header(type_)):
            self.add_any_constructor(type_)
        elif is_dataclass and not bases and "__init__" not in type_.scope.members:
            self._add_dataclass(type_)
        elif decorators:
            self.add_any_constructor(type_)
        if decorators and not is_dataclass:
            self.add(OpenType(type_.number))
        elif bases:
            self.add_implementer(type_, fails_when_created=True)

    def _add_dataclass(self, class_: Declaration) -> None:
        """A field with `field(...)` counts as optional, and one that is only a keyword as both."""
        statements = (
            self.reader.inner(statement) for statement in self.reader.children(class_.body)
        )
        fields = {
            self.text(field.children[0]): field.child_by_field_name("right") is None
            for field in statements
            if field and field.type == "assignment" and (type_ := field.child_by_field_name("type"))
            if not re.search(r"\b(ClassVar|KW_ONLY)\b", self.text(type_))
        }
        names, required = [*fields], [name for name, is_required in fields.items() if is_required]
        leading = next((n for n, name in enumerate(names) if name not in required), len(names))
        self.add(Signature(class_.number, class_.name, names, leading, False, names))

    def read_member(self, member: Declaration, owner: Declaration) -> None:
        if "abstract" in member.modifiers:
            is_enforced = ENFORCES_ABSTRACT.search(self.header(owner)) is not None
            self.add_abstract(member, is_enforced=is_enforced)

    def read_call(self, site: Site, node_id: int) -> None:
        data, arguments, keywords = self.reader.data, site.arguments, []
        for keyword, _ in arguments:  # A comprehension would cost a call of its own.
            if keyword:
                keywords.append(keyword)
        callee = self.reader.calls[node_id][0]["callee"][0]
        name_start = callee.end_byte - len(site.name or "")
        is_on_class = data.endswith(ON_A_CLASS, 0, name_start)
        for extent, parameter in self._class_parameters:
            is_on_class |= name_start in extent and data.endswith(parameter, 0, name_start)
        # `cls` may be any subclass. A lone generator is not counted among a call's arguments.
        only = arguments[0][1] if len(arguments) == 1 else None
        is_generator = isinstance(only, Node) and only.type == "generator_expression"
        is_countable = site.name != "cls" and not is_generator
        if skipped := SUPER_OF.match(data, callee.start_byte):
            owner = self.reader.enclosing_type(callee)
            is_countable &= owner is not None and owner.name.encode() == skipped[1]
        if keywords or is_on_class or not is_countable:
            self.add(CallForm(site.number, keywords, is_countable, is_on_class))
