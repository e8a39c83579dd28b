"""The macros that open and close a namespace, where their own spelling says which one.

What any other such macro encloses is read as part of the namespace around it.
"""

import re

INNER_NAMESPACES = ("detail", "details", "impl", "internal")
NAMESPACE_NAME = re.compile(r"[A-Z][A-Z0-9_]*_(?:NAMESPACE|NS)")
"""A macro that stands for the name of a namespace."""
MACRO = re.compile(r"\b(?=\w*NAMESPACE)\w*?(BEGIN|END)\w*(?:\(\s*([\w:]+)\s*\))?;?")


def expand(code: str, data: bytearray) -> str:
    """Overwrite `BEGIN_DETAIL_NAMESPACE` and `NAMESPACE_BEGIN(name)`, and their ends."""
    edits: list[tuple[re.Match[str], str]] = []
    opened: list[re.Match[str]] = []
    for use in MACRO.finditer(code):
        if use[1] == "BEGIN":
            opened.append(use)
        elif opened:
            begin = opened.pop()
            words = begin[0].lower().split("_")
            name = begin[2] or next((word for word in words if word in INNER_NAMESPACES), "")
            if name:
                edits += [(begin, f"namespace {name}{{"), (use, "}")]
    for use, text in edits:
        start, end = use.span()
        data[start:end] = text.ljust(end - start).encode("latin-1")
        code = code[:start] + text.ljust(end - start) + code[end:]
    return code
