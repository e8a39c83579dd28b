"""What a rule cannot say: routes that nest in blocks, and names that a framework makes up."""

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.frameworks.conventions.writing import Writing
from codekb_extract.subjects.frameworks.terms import Writer


def read_conventions(reader: Language, terms: Writer) -> None:
    if reader.family == "php":
        from codekb_extract.subjects.frameworks.conventions import laravel, symfony

        modules = [laravel.read, symfony.read]
    elif reader.family == "ruby":
        from codekb_extract.subjects.frameworks.conventions import rails, rails_routes

        modules = [rails.read, rails_routes.read]
    else:
        return
    writing = Writing(reader, terms)
    for read in modules:
        read(reader, writing)
