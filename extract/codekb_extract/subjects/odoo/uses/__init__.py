"""What an addon's code uses, read with the help of the language's own reader."""

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.odoo.uses.fields import FieldUses
from codekb_extract.subjects.odoo.uses.variables import Variables
from codekb_extract.subjects.odoo.uses.web_client import Script


def declare_uses(reader: Language) -> None:
    """The rows are written last of all, and the reader runs its deferred work in reverse order."""
    if reader.family == "python":
        variables = Variables(reader)
        reader.deferred += [variables.write, FieldUses(reader, variables.values).write]
    else:
        reader.deferred.append(Script(reader).write)
