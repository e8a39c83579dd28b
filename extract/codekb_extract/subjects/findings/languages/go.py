"""What Go's compiler checks. A type promises an interface wherever it is used as one."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.findings.checks import Checks
from codekb_extract.subjects.findings.tables import CallForm, Implementer, Signature

VALUE_OF_TYPE = rb"(?:&?(?P<type>[\w.]+)\{|\(\*(?P<nil>[\w.]+)\)\(nil\)|new\((?P<new>[\w.]+)\))"
DECLARED_AS = re.compile(
    rb"(?m)^(?:var |\t+(?:var )?)\w+ +(?P<interface>[\w.]+) += " + VALUE_OF_TYPE
)
RETURNED = re.compile(rb"return " + VALUE_OF_TYPE)


class LanguageChecks(Checks):
    functions = ("function_declaration",)

    def write(self) -> None:
        super().write()
        root = self.reader.file.node
        for found in DECLARED_AS.finditer(self.reader.data):
            self._add_promise(found, root.named_descendant_for_byte_range(*found.span("interface")))
        for found in RETURNED.finditer(self.reader.data):
            function = self.reader.scope_at(found.start()).function()
            result = function.node.child_by_field_name("result") if function else None
            if result and result.type == "parameter_list" and (first := self.reader.inner(result)):
                result = first.child_by_field_name("type")
            self._add_promise(found, result)

    def _add_promise(self, found: re.Match[bytes], interface: Node | None) -> None:
        reader, span = self.reader, found.span(found.lastgroup or 0)
        node = reader.file.node.named_descendant_for_byte_range(*span)
        holder = node.parent if node else None
        if not (node and holder and interface) or node.byte_range != span:
            return  # It stands in a comment or a string.
        if holder.parent and holder.parent.type in ("selector_expression", "index_expression"):
            return
        if interface.type in ("type_identifier", "qualified_type"):
            paths = [reader.path(reader.names_in(n), n) for n in (node, interface)]
            line = reader.source.line_of(node.start_byte)
            self.add(Implementer(self.text(node), line, None, paths[0], paths[1]))

    def signature(self, function: Declaration) -> Signature:
        """The reader declares no parameters for the methods of an interface."""
        parameters = self.reader.children(function.node.child_by_field_name("parameters"))
        plain = [node for node in parameters if node.type == "parameter_declaration"]
        groups = ([*map(self.text, node.children_by_field_name("name"))] or [""] for node in plain)
        names = [name for group in groups for name in group]
        return Signature(
            *(function.number, function.label or self.name_of(function), names, len(names)),
            is_variadic=len(plain) < len(parameters),
            has_receiver=function.kind == "method",
        )

    def read_function(self, function: Declaration) -> None:
        self.add(self.signature(function))

    def read_member(self, member: Declaration, owner: Declaration) -> None:
        if owner.kind == "interface" and member.kind == "method":
            self.add_abstract(member, self.signature(member))

    def read_call(self, site: Site, node_id: int) -> None:
        """`f(g())` passes all the results of `g`. `f[i](x)` may call an element of `f`."""
        only = site.arguments[0][1] if len(site.arguments) == 1 else None
        is_spread = isinstance(only, Node) and only.type == "call_expression"
        if is_spread or self.reader.calls[node_id][1] == "indexed":
            self.add(CallForm(site.number, is_countable=False))
