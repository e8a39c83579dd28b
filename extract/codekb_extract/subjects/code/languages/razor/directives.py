"""The lines such as `@using` and `@inject`, from which a Razor file's class gets its header."""

import re
from collections import defaultdict

from codekb_extract.api.source import Source
from codekb_extract.subjects.code.embedding import Program, Span

DIRECTIVE = re.compile(
    rb"@(using|inject|model|inherits|implements|typeparam|attribute|layout|namespace|page"
    rb"|rendermode|preservewhitespace|(?:add|remove)TagHelper|tagHelperPrefix)"
    rb"(?:[ \t]+(?![\s(])(.*?))?[ \t;]*(?:@\*.*)?$",
    re.MULTILINE,
)
# Its library lends every file names that the graph lacks, so that none is certainly missing.
IMPLICIT_USINGS = b"using Microsoft.AspNetCore.Components; using System.Linq;\n"


class Directives:
    def __init__(self, source: Source) -> None:
        self._data = source.data
        self._values: dict[bytes, list[Span]] = defaultdict(list)

    def read(self, at: int) -> int | None:
        """The end of the directive at an `@`, if one stands there."""
        match = DIRECTIVE.match(self._data, at)
        line_start = self._data.rfind(b"\n", 0, at) + 1
        if match is None or self._data[line_start:at].strip():
            return None
        if match[2]:
            self._values[match[1]].append(match.span(2))
        return match.end()

    @property
    def namespace(self) -> str | None:
        return next((self._data[a:b].decode() for a, b in self._values[b"namespace"]), None)

    def write_start(self, program: Program, name: bytes, default_base: bytes) -> None:
        """Write the program up to the members of its class."""
        values = self._values
        program.write(IMPLICIT_USINGS, at=0)
        for using in values[b"using"]:
            # A global using goes to the file's module, which is how `_Imports.razor` passes it on.
            program.write(b"global using ", using, b";\n", at=using[0])
        program.write(b"public partial class " + name, at=0)
        names = [self._data[start:end].split()[0] for start, end in values[b"typeparam"]]
        if names:
            program.write(b"<" + b", ".join(names) + b">")
        program.write(b" : ", next(iter(values[b"inherits"]), default_base))
        for interface in values[b"implements"]:
            program.write(b", ", interface)
        program.write(b" {\n")
        for service in values[b"inject"]:
            program.write(b"protected ", service, b" { get; }\n", at=service[0])
        for model in values[b"model"]:
            program.write(b"public ", model, b" Model { get; }\n", at=model[0])
        for layout in values[b"layout"]:
            program.write(layout, b" Layout { get; }\n")
