"""Kotlin says too little for a rule on calls or members, and so only excuses Java's code."""

from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.findings.checks import Checks
from codekb_extract.subjects.findings.tables import OpenType


class LanguageChecks(Checks):
    functions = ("function_declaration",)

    def read_type(self, type_: Declaration) -> None:
        """Delegation and `@JvmOverloads` give a type members that its source does not spell."""
        self.add_any_constructor(type_)
        self.add(OpenType(type_.number))
