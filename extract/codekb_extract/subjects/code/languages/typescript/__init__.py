"""TypeScript and JavaScript, and the configuration files that say where their imports lead."""

from codekb_extract.api.reader import Reader
from codekb_extract.subjects.code.languages.typescript import tables as tables

# The last three are where projects keep the files that they extend.
CONFIG_FILES = (
    *("tsconfig*.json", "jsconfig*.json", "*.tsconfig.json"),
    *("*base.json", "*tsconfig/*.json", "*typescript-config/*.json"),
)
DIALECTS = f"{__name__}.language"
READERS = (
    Reader("typescript", ("*.ts", "*.mts", "*.cts"), f"{DIALECTS}:TypeScript.read", "typescript"),
    Reader("tsx", ("*.tsx",), f"{DIALECTS}:Tsx.read", "typescript"),
    Reader(
        "javascript",
        ("*.js", "*.jsx", "*.mjs", "*.cjs"),
        f"{DIALECTS}:JavaScript.read",
        "javascript",
    ),
    Reader("tsconfig", CONFIG_FILES, f"{__name__}.config:read_config"),
)
