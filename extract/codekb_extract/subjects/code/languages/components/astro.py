"""An Astro file: TypeScript between two fences, and then markup that its code can hold too."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.languages.components.language import TypeScriptComponent
from codekb_extract.subjects.code.languages.components.markup import Attribute, Markup

FRONTMATTER = re.compile(rb"\s*(?:<!--.*?-->\s*)*---(.*?)^\s*---", re.DOTALL | re.MULTILINE)


class Astro(Markup):
    code_has_markup = True

    def is_raw(self, tag: bytes, attributes: list[Attribute]) -> bool:
        return super().is_raw(tag, attributes) or b"is:raw" in self.named(attributes)

    def has_code(self, attribute: Attribute) -> bool:
        """Braces within quotes are text."""
        start = attribute.value[0] if attribute.value else 0
        return self.data[start - 1 : start] not in b"\"'"


def read(source: Source, facts: Facts) -> None:
    markup, fences = Astro(source, facts), FRONTMATTER.match(source.data)
    markup.dialect = TypeScriptComponent
    if fences:
        markup.script(fences.span(1))
    markup.read(fences.end() if fences else 0)
