"""Gemfiles, their lock files, and gemspecs. They are Ruby, which is parsed and never run."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.syntax import syntax_tree
from codekb_extract.subjects.packages.tables import LOCKED, Manifest, Requirement
from codekb_extract.subjects.packages.urls import repository_url

REGISTRY = "rubygems"
DEV_GROUPS = re.compile(r"dev(elopment)?|test|docs?|lint|ci|benchmarks?|tools")
DECLARATIONS = ("gem", "add_dependency", "add_runtime_dependency", "add_development_dependency")
CONDITIONALS = ("if", "unless", "case", "if_modifier", "unless_modifier")
PROPERTY = re.compile(r"""(?m)^\s*\w+\.(name|version|homepage)\s*=\s*["']([^"'#\n]+)["']""")
FIRST_ARGUMENT = re.compile(r"""Specification\.new[ (]+["']([\w.-]+)["']""")
LOCKED_GEM = re.compile(r"(?m)^ {4}([\w.-]+) \(([^-)\s]+)")


def read_gemfile(source: Source, facts: Facts) -> None:
    is_of_a_gem = re.search(r"(?m)^gemspec\b", source.text)
    facts.add(Manifest(REGISTRY, "requirements" if is_of_a_gem else "project"))
    _add_requirements(source, facts)


def read_gemspec(source: Source, facts: Facts) -> None:
    own, named = dict(PROPERTY.findall(source.text)), FIRST_ARGUMENT.search(source.text)
    name, url = own.get("name") or (named and named[1]), repository_url(own.get("homepage"))
    facts.add(Manifest(REGISTRY, "project", name, own.get("version"), url=url))
    _add_requirements(source, facts)


def read_lock(source: Source, facts: Facts) -> None:
    facts.add(Manifest(REGISTRY, "requirements"))
    if not re.search(r"(?m)^DEPENDENCIES", source.text):
        facts.problem("has no DEPENDENCIES section, so it may not be whole")
    # The gems under PATH are the repository's own.
    for section in re.split(r"(?m)^(?=[A-Z])", source.text):
        for name, version in dict(LOCKED_GEM.findall(section)).items():
            if not section.startswith("PATH"):
                facts.add(Requirement(name, version, scope=LOCKED))


def _add_requirements(source: Source, facts: Facts) -> None:
    root = syntax_tree(source, "tree_sitter_ruby:language").root_node
    if root.has_error:
        facts.problem("not valid Ruby, so some of its dependencies may be missing")
    for call, word, groups, is_optional in _calls(root):
        line = source.line_of(call.start_byte)
        (name, *versions), options = _arguments(call)
        if word == "eval_gemfile" or not name:
            facts.problem("a dependency is only known when the file is run, and is missing", line)
            continue
        groups = groups + options.get("group", []) + options.get("groups", [])
        groups += ["development"] * ("development" in word)
        github = [f"github:{repository}" for repository in options.get("github", ())]
        requirement = Requirement(
            name,
            ", ".join(filter(None, versions)) or None,
            path=next(iter(options.get("path", ())), None),
            url=repository_url(next(iter(options.get("git", github)), None)),
            scope=" ".join(groups) or None,
            is_dev=bool(groups) and all(map(DEV_GROUPS.fullmatch, groups)),
            is_optional=is_optional,
            line=line,
        )
        facts.add(requirement)


def _calls(root: Node) -> Iterator[tuple[Node, str, list[str], bool]]:
    """Each declaration, with its word, the groups around it, and whether it has a condition."""
    pending: list[tuple[Node, list[str], bool]] = [(root, [], False)]
    while pending:
        node, groups, is_optional = pending.pop()
        word = _text(node.child_by_field_name("method")) if node.type == "call" else ""
        if word in DECLARATIONS or word == "eval_gemfile":
            yield node, word, groups, is_optional
            continue
        inner = groups + _arguments(node)[0] if word == "group" else groups
        is_optional |= node.type in CONDITIONALS or word in ("platforms", "platform", "install_if")
        pending += [(child, inner, is_optional) for child in reversed(node.named_children)]


def _arguments(call: Node) -> tuple[list[str], dict[str, list[str]]]:
    """The positional ones and the options. One that is computed is empty."""
    holder = call.child_by_field_name("arguments")
    given = [node for node in (holder.named_children if holder else ()) if not node.is_extra]
    options = {
        _text(pair.children[0]).strip(":\"'"): [*filter(None, _words(pair.children[-1]))]
        for pair in given
        if pair.type == "pair"
    }
    return [word for node in given if node.type != "pair" for word in _words(node)] or [""], options


def _words(node: Node) -> list[str]:
    if node.type.endswith("array"):
        return [word for item in node.named_children for word in _words(item)]
    if node.type == "call" and _text(node).endswith(".freeze"):
        return _words(node.children[0])
    if node.type == "simple_symbol":
        return [_text(node)[1:]]
    kinds = [piece.type for piece in node.named_children]
    return [_text(node.named_children[0]) if kinds == ["string_content"] else ""]


def _text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""
