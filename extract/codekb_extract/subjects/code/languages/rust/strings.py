"""The names that Rust code writes within strings: in a format, and in an attribute of serde."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.attributes import derived
from codekb_extract.subjects.code.languages.rust.paths import path_value
from codekb_extract.subjects.code.languages.rust.syntax import callee_of, is_macro, owners, segments
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE

FORMATTER = re.compile(
    r"\w*(format|print|write|assert|panic|log)\w*|todo|unimplemented|unreachable"
    r"|trace|debug|info|warn|error|anyhow|bail|ensure|eyre"
)
PLACEHOLDER = re.compile(r"\{\{|(\{[^{}]*\})")
# Only constants and statics are symbols, and they are written in capitals.
CAPTURE = re.compile(r"(?<=\{)[A-Z][A-Z\d_]*(?=[:}])|\b[A-Z][A-Z\d_]*(?=\$)")
ATTRIBUTES = (b"#[serde(", b"#[validate(", b"#[cfg_attr(", b"#[schemars(")
SETTING = re.compile(r'(\w+)\s*=\s*"((?:\w+::)*\w+)"')
FUNCTION_KEYS = {
    *("default", "deserialize_with", "getter", "serialize_with", "skip_serializing_if"),
    *("custom", "function", "schema_with"),
}
TYPE_KEYS = {"from", "into", "try_from"}


class Strings:
    def __init__(self, reader: Language) -> None:
        self._reader = reader

    def read_format(self, node: Node, parts: Parts, variant: str) -> None:
        """`format!("{LIMIT}")`, unless an argument has that name."""
        reader, arguments = self._reader, node.parent
        call = arguments and arguments.parent
        if not (arguments and call and call.type == "call_expression"):
            return
        macro = callee_of(call)
        if is_macro(reader, macro) and FORMATTER.fullmatch("".join(segments(reader, macro)[-1:])):
            for name in CAPTURE.findall("".join(PLACEHOLDER.findall(reader.text(node)))):
                if not re.search(rf",\s*{name}\s*=[^=]", reader.text(arguments)):
                    self._mention([name], node, VALUE)

    def read_attribute(self, node: Node, parts: Parts, variant: str) -> None:
        """`#[serde(default = "path")]` and its kin."""
        reader = self._reader
        if not reader.data.startswith(ATTRIBUTES, node.start_byte):
            return
        text = reader.text(node)
        for key, path in (
            SETTING.findall(text) if "cfg_attr" not in text or "serde(" in text else ()
        ):
            names = path.split("::")
            if key in FUNCTION_KEYS or key in TYPE_KEYS:
                self._mention(names, node, TYPE if key in TYPE_KEYS else CALL)
            elif key == "with" and "serde(" in text:
                # The module has a function for each of the two traits that the type derives.
                for owner in owners(reader, node):
                    for trait in derived(owner.attributes):
                        if (name := trait.rpartition(":")[2]) in ("Serialize", "Deserialize"):
                            self._mention([*names, name.lower()], node, CALL)

    def _mention(self, names: list[str], node: Node, spaces: int) -> None:
        reader, type_ = self._reader, self._reader.enclosing_type(node)
        if len(names) > 1 and names[-2][:1].isupper():
            is_own = names[0] == "Self"
            owner = reader.exact_type(type_) if is_own else reader.named_type(names[:-1], node)
            value = reader.build.member(reader.build.typed(owner), names[-1], spaces)
        else:
            value = path_value(reader, names, node, spaces)
        reader.mention(value, names[-1], node)
