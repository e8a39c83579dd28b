"""TypeScript and JavaScript, and the configuration files that say where their imports lead."""

from codekb_extract.code.languages.typescript.config import CONFIG_FILES, read_config
from codekb_extract.code.languages.typescript.modules import TypeScriptModules
from codekb_extract.readers import Reader

__all__ = ["READERS", "read_config"]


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


READERS = (
    Reader("typescript", ("*.ts", "*.mts", "*.cts"), f"{__name__}:read_typescript", "typescript"),
    Reader("tsx", ("*.tsx",), f"{__name__}:read_tsx", "typescript"),
    Reader(
        "javascript",
        ("*.js", "*.jsx", "*.mjs", "*.cjs"),
        f"{__name__}:read_javascript",
        "javascript",
    ),
    Reader("tsconfig", CONFIG_FILES, f"{__name__}:read_config"),
)
read_typescript, read_tsx, read_javascript = TypeScript.read, Tsx.read, JavaScript.read
