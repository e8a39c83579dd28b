"""What Rust's compiler checks, as far as no macro has a say."""

import re

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.findings.checks import Checks, Guard
from codekb_extract.subjects.findings.tables import CallForm, Signature

BUILT_IN_ATTRIBUTE = re.compile(
    r"(allow|async_trait|automatically_derived|cfg|cfg_attr|cold|deny|deprecated|doc|expect|inline"
    r"|must_use|no_mangle|rustfmt|(tracing::)?instrument|track_caller|warn)\b"
)
"""Any other is a macro, which may rewrite the item."""
TAKES_SELF = re.compile(r"\(\s*&?\s*('\w+\s+)?(mut\s+)?self\b")
NOT_PLAIN = re.compile(r"[$#]|\.\.\.")
DEFAULT_FIELDS = {"function_signature_item": "", "const_item": "value", "associated_type": ""}
"""The items that a trait can leave to its impls, each with the field that holds its default."""


class LanguageChecks(Checks):
    functions = ("function_item",)
    guards = (
        Guard([rb"macro_rules!"], ["macro_definition"]),
        Guard([rb"quote(?:_spanned)?!", rb"stringify!"], ["macro_invocation"]),
    )

    def _is_as_written(self, item: Declaration | None) -> bool:
        return item is None or all(map(BUILT_IN_ATTRIBUTE.match, item.attributes))

    def _plain_signature(self, function: Declaration) -> Signature | None:
        parameters = function.node.child_by_field_name("parameters")
        if parameters is None or NOT_PLAIN.search(text := self.text(parameters)):
            return None
        return self.signature(function)._replace(has_receiver=bool(TAKES_SELF.match(text)))

    def read_function(self, function: Declaration) -> None:
        is_as_written = self._is_as_written(function) and self._is_as_written(function.parent)
        if is_as_written and (signature := self._plain_signature(function)):
            self.add(signature)

    def read_type(self, type_: Declaration) -> None:
        if type_.kind != "impl" or not type_.node.child_by_field_name("trait"):
            return
        items = self.reader.children(type_.body)
        is_written = ("attribute_item", "const_item", "function_item", "type_item")
        if self._is_as_written(type_) and all(item.type in is_written for item in items):
            self.add_implementer(type_)

    def read_member(self, member: Declaration, owner: Declaration) -> None:
        default = DEFAULT_FIELDS.get(member.node.type)
        if owner.kind != "trait" or default is None or not self._is_as_written(owner):
            return
        has_default = default and member.node.child_by_field_name(default)
        if not has_default and not any(text.startswith("cfg") for text in member.attributes):
            self.add_abstract(member, self._plain_signature(member))

    def read_call(self, site: Site, node_id: int) -> None:
        """An argument may have a `cfg`. `Trait::name(value)` may be read without `value`."""
        call = self.reader.call_node(node_id)
        arguments = call.children[-1]
        written = self.reader.children(arguments)
        if (
            len(written) != len(site.arguments)
            or b"#[" in self.reader.data[slice(*arguments.byte_range)]
        ):
            self.add(CallForm(site.number, is_countable=False))
        elif call.children[0].type == "scoped_identifier":
            self.add(CallForm(site.number, may_pass_receiver=True))
