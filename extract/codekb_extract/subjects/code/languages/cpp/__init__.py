"""C, C++, CUDA and Objective-C: one family, in which other files see what a header declares."""

from codekb_extract.api.reader import Reader
from codekb_extract.subjects.code.languages.cpp import tables as tables

MODULE = f"{__name__}.language"
CPP_HEADERS = ("*.hpp", "*.hh", "*.hxx", "*.h++", "*.ipp", "*.inl", "*.tcc", "*.tpp", "*.txx")

READERS = (
    Reader("c_source", ("*.c",), f"{MODULE}:C.read", "c"),
    Reader("c", ("*.h",), f"{__name__}.dialects:read_h", "c"),
    Reader("cpp_source", ("*.cc", "*.cpp", "*.cxx", "*.c++"), f"{MODULE}:Cpp.read", "cpp"),
    Reader("cpp", CPP_HEADERS, f"{MODULE}:CppHeader.read", "cpp"),
    Reader("cuda_source", ("*.cu",), f"{MODULE}:Cpp.read", "cuda"),
    Reader("cuda", ("*.cuh",), f"{MODULE}:CppHeader.read", "cuda"),
    Reader("objc", ("*.m",), f"{__name__}.dialects:read_m", "objectivec"),
    Reader("objcpp", ("*.mm",), f"{__name__}.dialects:read_mm", "objectivec"),
)
