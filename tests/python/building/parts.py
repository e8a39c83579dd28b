"""The subjects of the fixtures, and the parts of their files that an edit can work on.

This shares no code with the extractor, so a part that the extractor overlooks is still edited.
"""

import re
from functools import cache
from typing import NamedTuple

import tree_sitter
import tree_sitter_c_sharp
import tree_sitter_go
import tree_sitter_java
import tree_sitter_python
import tree_sitter_rust
import tree_sitter_typescript

# A file belongs to the first subject whose pattern ends its path.
SUBJECTS = {
    "Odoo manifests": r"/__manifest__\.py",
    "Odoo Python": r"addons/.*\.py",
    "Odoo data": r"addons/.*\.(xml|csv)",
    "package manifests": r"\.(toml|csproj|props|sln|gradle|kts|cfg)"
    r"|/(go\.mod|pom\.xml|setup\.py|(package|tsconfig.*)\.json|requirements.*\.txt)",
    "Python": r"\.py",
    "C#": r"\.cs",
    "TypeScript": r"\.tsx?",
    "JavaScript": r"\.[cm]?js",
    "Rust": r"\.rs",
    "Go": r"\.go",
    "Java": r"\.java",
    "Kotlin": r"\.kt",
    "components": r"\.(vue|svelte|astro|razor|cshtml)",
    "notebooks": r"\.ipynb",
    "Lua": r"\.lua",
    "Dart, Scala, Swift and Terraform": r"\.(dart|scala|swift|tf)|/pubspec\.yaml",
    "C and C++": r"\.(c|h|cc|cpp|hpp|cu|m)",
    "PHP": r"\.php",
    "Ruby": r"\.rb",
    "scripts and functional languages": r"\.(sh|ps1|pl|pm|ex|hs|ml|jl|f90)",
    "documents": r"\.(md|rst|adoc)",
    "SQL": r"\.sql|models/.*\.yml",
}
GRAMMARS = {
    "Odoo Python": tree_sitter_python.language,
    "Python": tree_sitter_python.language,
    "C#": tree_sitter_c_sharp.language,
    "TypeScript": tree_sitter_typescript.language_typescript,
    "JavaScript": tree_sitter_typescript.language_tsx,
    "Rust": tree_sitter_rust.language,
    "Go": tree_sitter_go.language,
    "Java": tree_sitter_java.language,
}
# The parts of code, by a syntax node's type or by `parent's type:field`.
NODES = {
    "function": r"(function|method|constructor)_(definition|declaration|item|elem|signature\w*)",
    "class": r"(class|interface|struct|record|enum|trait|impl|type)_(definition|declaration|item)",
    "field": r"(field|property)_(declaration|signature)|public_field_definition",
    "signature": r"(function|method|constructor)_\w+:(parameters|return_type|returns|result|type)",
    "base": r"\w+:(superclass|superclasses|interfaces)|impl_item:trait|base_list|class_heritage"
    r"|extends_type_clause|trait_bounds|type_elem",
    "import": r"import_(statement|from_statement|declaration|spec)|using_directive|use_declaration"
    r"|mod_item|export_clause|package_(clause|declaration)",
    "statement": r"(expression|return|local_declaration)_statement"
    r"|(let|lexical|local_variable|short_var)_declaration",
}
# The parts of all else, and the names in them.
PATTERNS = {
    "Odoo manifests": {
        "name": rb"""(?<=["'])[\w./*]+(?=["'](?!:))""",
        "key": rb"""["']\w+["']: (\[[^]]*\]|[^,{\n]+),""",
        "list": rb"\[[^]]*\]",
    },
    "Odoo data": {
        "name": rb'(?<=[">,])[\w.]+(?=["<,])',
        "record": rb"(?s)<(record|template|asset)\b[^>]*[^/]>.*?</\1>",
        "element": rb"<\w+ [^>]*(/>|>[^<]*</\w+>)|(?m:^\w+,.*)",
    },
    "package manifests": {"name": rb"\w[\w.-]+", "line": rb"\S.*"},
    # Kotlin's grammar names few of the fields by which parts are found.
    "Kotlin": {
        "name": rb"\b(?!(class|fun|import|interface|object|package|va[lr])\b)[A-Za-z]\w+",
        "function": rb"(?ms)^fun [^\n]*\{$.*?^\}|\bfun [^\n]*[^{\n]$",
        "class": rb"(?ms)^(\w+ )?(class|interface|object) [^\n]*\{$.*?^\}",
        "field": rb"(?m)\bva[lr] \w+ = .*",
        "import": rb"(?m)^(import|package) .*",
        "statement": rb"(?m)(?<=^    )\w+[.(].*[)}]$",
    },
    # A grammar alone cannot read the macros in these.
    "C and C++": {
        "name": rb"\b(?!(class|const|int|long|public|return|static|struct|void)\b)[A-Za-z_]\w+",
        "function": rb"(?m)^ *[\w:][^;{}\n#]*\) (const )?\{(.*\}$|\n(  .*\n)*\})",
        "prototype": rb"(?m)^(  (virtual|void) |\w)[^=\n{}]*\(.*\);$",
        "class": rb"(?ms)^(class|struct) [^\n]*\{$.*?^\};",
        "import": rb"(?m)^(#include|using) .*",
        "statement": rb"(?m)(?<=^  )\w.*\);$",
    },
    "components": {"name": rb"[A-Za-z]\w+", "line": rb"\S.*", "tag": rb"<[A-Z][^<>]*/>"},
    "Dart, Scala, Swift and Terraform": {"name": rb"[A-Za-z]\w+", "line": rb"\S.*"},
    "notebooks": {"name": rb"\w+(?=\()", "line": rb'(?m)^    ".*",$'},
    # Lua's classes, bases and imports are no syntax of their own.
    "Lua": {
        "name": rb"\b(?!(local|function|end|return|require|setmetatable)\b)[A-Za-z_]\w+",
        "function": rb"(?ms)^(local )?function .*?^end",
        "class": rb"(?m)^local \w+ = (\{|setmetatable).*",
        "import": rb"(?m)^local \w+ = require.*",
        "export": rb"(?m)^return \w+",
        "statement": rb"(?m)(?<=^  )\w.*\)$",
    },
    "PHP": {
        "name": rb"\b(?!(php|function|class|public|private|return|new|this|use)\b)[A-Za-z_]\w+",
        "function": rb"(?ms)^    public function [^\n]*\n    \{.*?^    \}",
        "class": rb"(?ms)^(final |abstract )?(class|interface|trait|enum) .*?^\}",
        "base": rb" (extends|implements) [\w\\]+",
        "import": rb"(?m)^(use|namespace) .*;",
        "type": rb"@(param|return|var) \S+",
        "statement": rb"(?m)(?<=^        )\S.*;$",
    },
    "Ruby": {
        "name": rb"\b(?!(def|end|class|module|self|do|require)\b)[A-Za-z_]\w+",
        "function": rb"(?ms)^( +)def [^\n;]*\n.*?^\1end",
        "class": rb"(?ms)^( *)(class|module) [A-Z].*?^\1end",
        "base": rb" < [\w:]+|(include|extend) [\w:]+",
        "import": rb"(?m)^require.*",
        "statement": rb"(?m)(?<=^      )\w+\..*\w$",
    },
    "scripts and functional languages": {
        "name": rb"\b(?!(end|function|import|let|module|sub|type|use)\b)[A-Za-z]\w+",
        "import": rb"(?m)^ *(source|use|using|import|alias|open|include)\b.*",
        "line": rb"\S.*",
    },
    "documents": {
        "name": rb"\w[\w./#-]+\w",
        "section": rb"(?m)^[#=]+ .*(\n(?![#=]).*)*",
        "link": rb"\[[^]]*\]\([^)]*\)|(:\w+:)?`[^`]+`",
    },
    "SQL": {
        "name": rb"(?i)\b(?!(create|table|view|select|from|join|references)\b)\w{3,}",
        "statement": rb"(?i)\bcreate [^;]*;",
        "table": rb"(?i)\b(from|join|references) ({{.*?}}|[\w.]+)",
        "line": rb"\S.*",
    },
}


class Part(NamedTuple):
    kind: str
    shape: str
    """Parts of one shape can stand in each other's place."""
    span: slice
    names: list[slice]
    """Where names are in it. A definition's own name comes first."""


def subject_of(path):
    return next((name for name, end in SUBJECTS.items() if re.search(f"({end})$", path)), None)


@cache
def parts_of(subject, content):
    if subject in GRAMMARS:
        return list(_parts_of_code(GRAMMARS[subject](), content))
    patterns = PATTERNS[subject].items()
    spans = {kind: [slice(*m.span()) for m in re.finditer(p, content)] for kind, p in patterns}
    names = spans.pop("name")
    return [
        Part(kind, kind, span, [name for name in names if span.start <= name.start < span.stop])
        for kind in spans
        for span in spans[kind]
    ]


def _parts_of_code(grammar, content):
    tree = tree_sitter.Parser(tree_sitter.Language(grammar)).parse(content)
    for node, place in _descendants(tree.root_node):
        for kind, pattern in NODES.items():
            if re.fullmatch(pattern, place):
                yield Part(kind, place, _span(node), _names(node))
            elif re.fullmatch(pattern, node.type):
                # The column tells a method from a function, and keeps Python's blocks whole.
                yield Part(
                    kind, f"{node.type} {node.start_point.column}", _span(node), _names(node)
                )


def _descendants(node, place=""):
    yield node, place
    for number, child in enumerate(node.children):
        yield from _descendants(child, f"{node.type}:{node.field_name_for_child(number)}")


def _names(node):
    own = node.child_by_field_name("name")
    leaves = [
        leaf
        for leaf, _ in _descendants(node)
        if not leaf.children and leaf.type.endswith(("identifier", "_content", "_fragment"))
    ]
    return [_span(leaf) for leaf in sorted(leaves, key=lambda leaf: leaf != own)]


def _span(node):
    return slice(node.start_byte, node.end_byte)
