"""What the compiler of C# checks."""

import re

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.findings.checks import Checks, Guard
from codekb_extract.subjects.findings.tables import CallForm, OpenType

INHERITED = {"Equals", "GetHashCode", "GetType", "ReferenceEquals", "ToString"}
"""Object has these, so no class need implement them, and each is an overload."""
UNUSUAL_PARAMETERS = re.compile(r"\[Optional|__arglist|#if")
HAS_CODE = re.compile(r"=>|\{[^}]*\{")


class LanguageChecks(Checks):
    functions = ("method_declaration",)
    guards = (Guard([rb"Throws\w*<RuntimeBinderException"], ["expression_statement"]),)

    def read_function(self, function: Declaration) -> None:
        if function.name in INHERITED or UNUSUAL_PARAMETERS.search(self.header(function)):
            return
        signature = self.signature(function)
        names = [p.name for p in function.scope.parameters] if function.scope else []
        if function.is_extension:
            signature = signature._replace(
                positional=signature.positional[1:],
                required=max(signature.required - 1, 0),
                has_receiver=True,
            )
        self.add(signature._replace(keywords=names))

    def read_type(self, type_: Declaration) -> None:
        is_partial = "partial" in type_.modifiers
        if is_partial or type_.kind in ("struct", "record"):
            self.add_any_constructor(type_)
        if is_partial:
            self.add(OpenType(type_.number, is_partial=True))
        elif type_.kind in ("class", "struct", "record") and "abstract" not in type_.modifiers:
            self.add_implementer(type_)

    def read_member(self, member: Declaration, owner: Declaration) -> None:
        if member.kind not in ("method", "property", "event") or member.name in INHERITED:
            return
        is_promised = owner.kind == "interface" and not {"static", "extern"} & set(member.modifiers)
        is_method = member.kind == "method"
        has_code = member.body if is_method else HAS_CODE.search(self.text(member.node))
        if "abstract" in member.modifiers or (is_promised and not has_code):
            self.add_abstract(member, self.signature(member) if is_method else None)

    def read_call(self, site: Site, node_id: int) -> None:
        """A named argument may come before a plain one, and then stands in its own place."""
        names = [keyword for keyword, _ in site.arguments]
        if any(names):
            trailing = names[len(names) - [*reversed(names), None].index(None) :]
            self.add(CallForm(site.number, [*filter(None, trailing)]))
