"""TypeScript, TSX and JavaScript, which share one reader."""

from codekb_extract.code.languages.typescript.modules import TypeScriptModules


class TypeScript(TypeScriptModules):
    family = "typescript"
    grammar = "tree_sitter_typescript:language_typescript"
    queries = ("typescript.scm",)


class Tsx(TypeScriptModules):
    family = "typescript"
    grammar = "tree_sitter_typescript:language_tsx"
    queries = ("typescript.scm", "tsx.scm")


class JavaScript(Tsx):
    is_typed = False
    overloads = False
