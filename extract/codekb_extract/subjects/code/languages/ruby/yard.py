"""The types in YARD's tags, as in `@param cart [Cart]` and `@return [Array<Item>, nil]`."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.expressions import CLASS_MARK, Type, generic
from codekb_extract.subjects.code.languages.ruby.syntax import CONSTANT_PATH
from codekb_extract.subjects.code.scopes import LazyType
from codekb_extract.subjects.code.tables import TYPE

TAG = re.compile(r"(?m)^@(param|return|yieldparam) +(\w*) *\[([^]\n]{1,200})\] *(\w*)")
TOKEN = re.compile(r"[#:\w]+|=>|\S")
CLOSERS = {"<": ">", "{": "}", "(": ")"}
BUILT_IN = ("Array", "Hash", "Set", "Enumerable", "String", "Symbol", "Integer")
NO_TYPE = ("Object", "Boolean", "Class", "Module", "NilClass")


def tags(doc: str | None, tag: str) -> list[tuple[str, str]]:
    """The name, if any, and the type that each tag of one kind has."""
    found = TAG.findall(doc) if doc and "@" in doc else ()
    return [(before or after, type_) for name, before, type_, after in found if name == tag]


def as_class(type_: Type) -> Type:
    """The class itself, and no instance of it."""
    return (*type_, (CLASS_MARK, type_[0][1], None)) if type_ else ()


def documented(reader: EvaluationPass, written: str | None, at: Node) -> LazyType:
    return partial(_parse, reader, written, at) if written else None


def _parse(reader: EvaluationPass, written: str, at: Node) -> Type:
    return sum(_listed(reader, TOKEN.findall(written)[::-1], at, ""), ())


def _listed(reader: EvaluationPass, tokens: list[str], at: Node, closer: str) -> list[Type]:
    """The types up to a closing bracket. A comma joins alternatives, and `=>` starts a value's."""
    types: list[Type] = [()]
    while tokens and (name := tokens.pop()) != closer:
        opener = tokens.pop() if tokens and tokens[-1] in CLOSERS else ""
        given = _listed(reader, tokens, at, CLOSERS[opener]) if opener else []
        if name == "=>":
            types.append(())
        elif name == "Class" and given:
            types[-1] += as_class(given[0])
        elif opener != "(":
            types[-1] += generic(_named(reader, name, at), given)
    return types


def _named(reader: EvaluationPass, name: str, at: Node) -> Type:
    if name == "self":
        return reader.self_type(reader.enclosing_type(at))
    if name in BUILT_IN:
        return reader.build.library_type("Array" if name == "Enumerable" else name)
    if name in NO_TYPE or not CONSTANT_PATH.fullmatch(name):
        return ()
    names = name.removeprefix("::").split("::")
    if name.startswith("::"):
        return (("", reader.build.path("scope", reader.file.number, None, names, TYPE), None),)
    return reader.named_type(names, at)
