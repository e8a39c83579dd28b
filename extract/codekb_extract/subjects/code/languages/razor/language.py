"""C# as a Razor file has it: one class, which is named after the file."""

from codekb_extract.api.symbols import FILE_NAME
from codekb_extract.subjects.code.languages.csharp.language import CSharp
from codekb_extract.subjects.code.scopes import Declaration, Parts

CLASS, RENDER = "__File", "__Render"
"""What the program calls its class, and the method that holds the markup's code."""


class Razor(CSharp):
    queries = ("../csharp/csharp.scm",)

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        super().describe(declaration, parts)
        if declaration.name == RENDER:
            declaration.kind, declaration.placement = None, "none"
        elif declaration.short_name == CLASS:
            # Its namespace follows from its path, so SQL puts it there.
            declaration.name = declaration.short_name = declaration.label = FILE_NAME
            declaration.placement = "none"
            declaration.signature = (declaration.signature or "").replace(f" {CLASS}", "")
