"""C#."""

from codekb_extract.api.reader import Reader

READERS = (Reader("csharp", ("*.cs", "*.csx"), f"{__name__}.language:CSharp.read", "csharp"),)
