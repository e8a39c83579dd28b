"""Tells the language of a file whose extension serves several."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.languages.cpp.language import CHeader, Cpp, CppHeader
from codekb_extract.subjects.code.languages.cpp.objc import ObjectiveC, ObjectiveCHeader
from codekb_extract.subjects.code.languages.cpp.preprocessor.directives import c_outline, lex

ONLY_IN_CPP = re.compile(
    r"::|\b(?:class\s+\w|namespace\b\s*[\w{]|template\s*<|using\s+\w|virtual\s+[\w~]|constexpr\b"
    r"|operator\s*[^\w\s,;)]|const\s+\w+\s*&|(?:public|private|protected)\s*:\s*\D)"
)
ASSEMBLY = re.compile(r"\b_*asm_*\b[^;]*")

OBJECTIVE_C_CLASS = re.compile(
    r"@(?:interface|implementation|protocol|class)\b|\bNS_(?:ENUM|OPTIONS)\b"
)
NOT_MATLAB = re.compile(
    r"(?m)^[ \t]*(?:#[ \t]*(?:import|include)|@(?:interface|implementation|import))\b"
)


def read_h(source: Source, facts: Facts) -> None:
    """A `.h` file is C++ if a C compiler would meet some C++ in it."""
    code = source.shared(c_outline).code
    if ("@" in code or "NS_" in code) and OBJECTIVE_C_CLASS.search(code):
        ObjectiveCHeader.read(source, facts)
    elif ONLY_IN_CPP.search(ASSEMBLY.sub("", code) if "asm" in code else code):
        CppHeader.read(source, facts)
    else:
        CHeader.read(source, facts)


def read_m(source: Source, facts: Facts) -> None:
    if NOT_MATLAB.search(source.text):
        ObjectiveC.read(source, facts)
    else:
        facts.problem("not Objective-C, though named so, as MATLAB is; no symbols were read")


def read_mm(source: Source, facts: Facts) -> None:
    """No grammar reads both languages of such a file."""
    (ObjectiveC if "@" in source.shared(lex).code else Cpp).read(source, facts)
