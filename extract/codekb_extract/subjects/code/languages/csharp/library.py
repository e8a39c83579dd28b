"""The types and the hidden members that the reader and the stub agree on.

As in .NET's metadata, a generic type's name ends in its arity: `Task` and ``Task`1`` differ.
"""

from codekb_extract.subjects.code.expressions import ARITY, Expressions, Type, Value
from codekb_extract.subjects.code.tables import TYPE

KEYWORDS = {
    "bool": "Boolean", "byte": "Byte", "sbyte": "SByte", "char": "Char", "decimal": "Decimal",
    "double": "Double", "float": "Single", "int": "Int32", "uint": "UInt32", "long": "Int64",
    "ulong": "UInt64", "short": "Int16", "ushort": "UInt16", "nint": "IntPtr", "nuint": "UIntPtr",
    "object": "Object", "string": "String", "void": "Void",
}  # fmt: skip
ARRAY, POINTER, SEQUENCE, NULLABLE = "Array`1", "Pointer`1", "IEnumerable`1", "Nullable`1"
REFERENCE = "Reference`1"
"""The type of a `ref` or `out` argument, and of the parameter that takes it."""
INDEXER = "this[]"
UNWRAPPED = "?.Value"
"""A hidden member of structs and enums, since their `T?` is read as `T`."""
OPERAND, WIDEN, NOT_NULL = "_Operand", "_Widen", "_NotNull"
"""Members of the stub that give the types of arithmetic, `??` and `?.`."""
CONSTANT = "c"
"""The place that marks a type as that of a literal."""


def with_arity(name: str, arity: int) -> str:
    return f"{name}`{arity}" if arity else name


def item_name(position: int) -> str:
    """The member that deconstruction takes at `position`. Records have hidden ones."""
    return f"Item{position + 1}"


def function_type(build: Expressions, parameters: list[Type], result: Type) -> Type:
    """Its number of parameters is a part of it, since overloads may differ in that alone."""
    arity = build.path("library", None, str(len(parameters)), (), TYPE)
    return (*build.function_type(parameters, result), (ARITY, arity, None))


def int_constant(build: Expressions) -> Value:
    """An `int` literal, which also fits the narrower integers."""
    int32 = build.library_type("Int32")
    return build.typed((*int32, (CONSTANT, int32[0][1], None)))
