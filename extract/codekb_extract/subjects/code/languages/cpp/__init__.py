"""C, C++ and CUDA, which are one family. What a header declares, other files can see."""

from codekb_extract.api.reader import Reader
from codekb_extract.subjects.code.languages.cpp import tables as tables

MODULE = f"{__name__}.language"
CPP_HEADERS = ("*.hpp", "*.hh", "*.hxx", "*.h++", "*.ipp", "*.inl", "*.tcc", "*.tpp", "*.txx")

READERS = (
    Reader("c_source", ("*.c",), f"{MODULE}:C.read", "c"),
    Reader("c", ("*.h",), f"{MODULE}:read_header", "c"),
    Reader("cpp_source", ("*.cc", "*.cpp", "*.cxx", "*.c++"), f"{MODULE}:Cpp.read", "cpp"),
    Reader("cpp", CPP_HEADERS, f"{MODULE}:CppHeader.read", "cpp"),
    Reader("cuda_source", ("*.cu",), f"{MODULE}:Cpp.read", "cuda"),
    Reader("cuda", ("*.cuh",), f"{MODULE}:CppHeader.read", "cuda"),
)
