"""Tests, and the fixtures and hooks that run for them."""

from importlib import import_module

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.frameworks.testing.annotations import add_annotated
from codekb_extract.subjects.frameworks.testing.parts import Parts
from codekb_extract.subjects.frameworks.testing.python import PythonTests


def declare_tests(reader: Language) -> None:
    if reader.family == "python":
        PythonTests(reader, Parts(reader)).add()
    elif reader.family in ("java", "csharp"):
        add_annotated(reader, Parts(reader))
    elif reader.family == "typescript":
        from codekb_extract.subjects.frameworks.testing.blocks import Blocks

        Blocks(reader, Parts(reader)).declare()
    elif reader.family in ("php", "ruby"):
        import_module(f"{__name__}.{reader.family}").add_tests(reader, Parts(reader))
