"""The other templates that a template extends, includes or imports."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.frameworks.tables import TemplateTag

# No part of a match can hold another opening, so unclosed tags take no more than linear time.
TAG = re.compile(
    rb"\{#(?:(?!\{#).)*?#\}|\{%[-+]?\s*(?P<word>\w+)(?P<rest>(?:(?!\{%).)*?)%\}", re.DOTALL
)
LINKING = (b"extends", b"include", b"import", b"from", b"embed", b"use")
SILENCING = (b"comment", b"raw", b"verbatim")
"""The tags up to whose end no other tag counts."""
TWIG_INCLUDE = re.compile(rb"""\{\{-?\s*include\(\s*["']([^"'\n]+)["']\s*[,)]""")
BLADE_TAG = re.compile(
    rb"""\{\{--(?s:(?!\{\{--).)*?--\}\}|<x-(?P<component>[\w.-]+)(?![\w.:-])"""
    rb"""|(?<![\w@])@(?:(?P<tag>extends|include|includeIf|each|component) ?\(\s*"""
    rb"""|include(?:When|Unless) ?\([^,\n]{1,200},\s*)"""
    rb"""(?:["'](?P<name>[^"'\n]*)["']\s*(?P<more>\.)?)?"""
)
RAILS_RENDER = re.compile(
    rb"""(?:\brender|\.partial!)[ (]+(?::?(partial|template|layout)(?::| *=>) *)?"""
    rb"""(["'])([^"'\n]+)\2"""
)
STRING = re.compile(r"""(["'])(.*?)\1""")
OPTIONS = re.compile(r"\s(?:with|without|only|ignore|import|as)(?:\s|$)")
COMPUTED = re.compile(r"[~+%|({]")
CONDITION = re.compile(r"\sif\s.*?(?:\selse\s|$)", re.DOTALL)
UNKNOWN = "{}"


def read(source: Source, facts: Facts) -> None:
    silent_until = None
    for tag in TAG.finditer(source.data):
        word = tag["word"]
        if silent_until:
            silent_until = None if word == silent_until else silent_until
        elif word in SILENCING:
            silent_until = b"end" + word
        elif word in LINKING:
            for name in _names(tag["rest"].decode(errors="replace")):
                facts.add(TemplateTag(word.decode(), name, source.line_of(tag.start())))

    for call in TWIG_INCLUDE.finditer(source.data) if b"include(" in source.data else ():
        facts.add(TemplateTag("include", call[1].decode(), source.line_of(call.start())))


def read_blade(source: Source, facts: Facts) -> None:
    for tag in BLADE_TAG.finditer(source.data):
        line = source.line_of(tag.start())
        if tag["component"]:
            facts.add(TemplateTag("tag", f"components.{tag['component'].decode()}", line))
        elif tag[0].startswith(b"@"):
            name = re.sub(r"\{?\$.*", UNKNOWN, (tag["name"] or b"{}").decode())
            word = "extends" if tag["tag"] == b"extends" else "include"
            facts.add(TemplateTag(word, name + UNKNOWN * bool(tag["more"]), line))


def read_rails_view(source: Source, facts: Facts) -> None:
    for call in RAILS_RENDER.finditer(source.data):
        name = re.sub(r"#\{.*?\}", UNKNOWN, call[3].decode())
        name = name if call[1] == b"template" else partial_name(name)
        name = name.lstrip("/") if "/" in name else f"./{name}"
        facts.add(TemplateTag("render", name, source.line_of(call.start())))


def partial_name(name: str) -> str:
    """The file of Rails' partial `posts/form` is `posts/_form`."""
    folder, slash, last = name.rpartition("/")
    return f"{folder}{slash}_{last}"


def _names(operand: str) -> list[str]:
    """One name, or those of a list or of the branches of a condition."""
    choices = CONDITION.sub(" ", OPTIONS.split(operand, maxsplit=1)[0])
    if COMPUTED.search(STRING.sub("", choices)):
        return [UNKNOWN]
    return [name for _, name in STRING.findall(choices)] or [UNKNOWN]
