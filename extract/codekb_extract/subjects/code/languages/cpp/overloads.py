"""What tells overloads apart besides the types of their parameters.

Overloads that differ only in `const` or in `&&` lie in different spaces, and a call looks in one.
"""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import DeclarationPass
from codekb_extract.subjects.code.languages.cpp.tables import Template
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import CALL, DELETE, INSTANCE, STATIC, VALUE, WRITE

ON_MUTABLE, ON_CONSTANT = INSTANCE, STATIC
ON_EITHER = ON_MUTABLE | ON_CONSTANT
FOR_TEMPORARY, FOR_VARIABLE = WRITE, DELETE
FOR_EITHER = FOR_TEMPORARY | FOR_VARIABLE
TEMPORARIES = frozenset({
    "string_literal", "concatenated_string", "compound_literal_expression", "initializer_list",
    "lambda_expression", "binary_expression", "new_expression",
})  # fmt: skip
VARIABLES = frozenset({"identifier", "field_expression", "subscript_expression"})
NOISE = re.compile(r"(?:\w+(?:<[^<>]*>)?)?\s*::|\b(?:struct|class|enum|typename|register)\b|\s")
CONSTRAINT = re.compile(
    r"(?i:(?:en|dis)able_?if|\brequires?\b)|-> ?decltype|\b(?:typename|class) ?="
    r"|(?:>|::type) ?\*? ?= ?(?:nullptr|0|true)"
)


def signature_of(function: Declaration) -> str | None:
    """Text that is the same for a prototype and its definition, unless they spell a type apart."""
    if not (function.is_overloadable and function.scope):
        return None
    labels = [NOISE.sub("", parameter.label or "") for parameter in function.scope.parameters]
    plain = [text if "*" in text or "&" in text else text.replace("const", "") for text in labels]
    marks = [mark for mark in function.modifiers if mark in ("const", "&", "&&")]
    return f"{','.join(plain)}){''.join(marks)}"


def arity_of(function: Declaration) -> int:
    return len(function.scope.parameters) if function.scope else 0


def spaces_of(signature: str, namesakes: list[str], *, is_method: bool) -> int:
    """Where an overload lies, given the signatures of all that its scope has of that name."""
    parameters, _, marks = signature.rpartition(")")
    bare = parameters.replace("const", "")
    is_constant, has_twin, has_constant = "const" in marks, False, False
    for other in namesakes if len(namesakes) > 1 else ():
        other_parameters, _, other_marks = other.rpartition(")")
        other_bare = other_parameters.replace("const", "")
        if other_bare != bare and other_bare.replace("&&", "&") == bare.replace("&&", "&"):
            return VALUE | (FOR_TEMPORARY if "&&" in bare else FOR_VARIABLE)
        has_constant |= "const" in other_marks
        has_twin |= other_bare == bare and ("const" in other_marks) != is_constant
    if has_twin:
        return ON_CONSTANT if is_constant else ON_MUTABLE
    if has_constant and not is_constant:
        return ON_MUTABLE
    return VALUE | CALL | (ON_EITHER if is_method else 0)


def spaces_for(reader: DeclarationPass, arguments: list[Node]) -> int:
    """Which of `f(const T&)` and `f(T&&)` a call means."""
    spaces = 0
    for argument in arguments:
        kind = argument.type
        if kind in TEMPORARIES or reader.data.startswith(b"std::move(", argument.start_byte):
            spaces |= FOR_TEMPORARY
        elif kind in VARIABLES:
            spaces |= FOR_VARIABLE
        elif kind == "call_expression":
            return FOR_EITHER
    return spaces or FOR_EITHER


def template_of(reader: DeclarationPass, function: Declaration) -> Template | None:
    if function.node.type != "template_declaration" or function.scope is None:
        return None
    listed = " ".join(parameter.label or "" for parameter in function.scope.parameters)
    deduced, needed = set(re.findall(r"\w+", listed)), 0
    for count, parameter in enumerate(function.scope.type_parameters, 1):
        node = parameter.declaration.node if parameter.declaration else function.node
        is_optional = node.type.startswith(("optional", "variadic")) or _is_macro(reader, node)
        if not is_optional and parameter.name not in deduced:
            needed = count
    is_constrained = CONSTRAINT.search(function.signature or "") is not None
    return Template(function.number, needed, is_constrained) if needed or is_constrained else None


def _is_macro(reader: DeclarationPass, parameter: Node) -> bool:
    """The parser was shown `class` in the place of `ENABLE_IF(...)`."""
    is_unnamed = parameter.type == "type_parameter_declaration" and not parameter.named_child_count
    return is_unnamed and reader.text(parameter) not in ("class", "typename")
