"""What Java's compiler checks."""

from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.findings.checks import Checks
from codekb_extract.subjects.findings.tables import OpenType

INHERITED = {
    "clone",
    "compareTo",
    "equals",
    "hashCode",
    "name",
    "notify",
    "ordinal",
    "toString",
    "wait",
}
"""Object or Enum has these, so no class need implement them, and each is an overload."""


class LanguageChecks(Checks):
    functions = ("method_declaration",)

    def read_function(self, function: Declaration) -> None:
        if function.name not in INHERITED:
            self.add(self.signature(function))

    def read_type(self, type_: Declaration) -> None:
        is_generated_in_part = b"lombok" in self.reader.data
        if type_.kind == "record" or is_generated_in_part:
            self.add_any_constructor(type_)
        # The constants of an enum may each implement a method.
        is_concrete = type_.kind in ("class", "record") and "abstract" not in type_.modifiers
        if is_generated_in_part and b"Delegate" in self.reader.data:
            self.add(OpenType(type_.number))
        elif is_concrete:
            self.add_implementer(type_)

    def read_member(self, member: Declaration, owner: Declaration) -> None:
        is_abstract = member.node.type == "method_declaration" and member.body is None
        if is_abstract and "native" not in member.modifiers and member.name not in INHERITED:
            self.add_abstract(member, self.signature(member))
