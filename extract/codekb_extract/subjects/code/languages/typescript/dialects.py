"""TypeScript, TSX and JavaScript, which share one reader."""

from tree_sitter import Node

from codekb_extract.subjects.code.languages.typescript.modules import TypeScriptModules
from codekb_extract.subjects.code.scopes import Parts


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

    def declare_comment(self, node: Node, parts: Parts, variant: str) -> None:
        comment = self.data[node.start_byte : node.end_byte]
        if comment.startswith(b"/**") and (b"@typedef" in comment or b"@callback" in comment):
            self.define_documented(node)
