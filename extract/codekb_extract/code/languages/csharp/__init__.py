"""C#."""

from codekb_extract.code.languages.csharp.namespaces import CSharp
from codekb_extract.readers import Reader

READERS = (Reader("csharp", ("*.cs", "*.csx"), f"{__name__}:read", "csharp"),)
read = CSharp.read
