"""C#."""

from codekb_extract.readers import Reader

READERS = (Reader("csharp", ("*.cs", "*.csx"), f"{__name__}.namespaces:CSharp.read", "csharp"),)
