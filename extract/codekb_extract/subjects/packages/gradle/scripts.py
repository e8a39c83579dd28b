"""Build scripts, settings scripts and the source of a build's own plugins."""

import re
from dataclasses import replace
from itertools import pairwise

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.packages.gradle.assignments import (
    ARTIFACT_NAMES,
    SOURCE_FOLDERS,
    assign,
    declared_name,
)
from codekb_extract.subjects.packages.gradle.catalogs import add_to_catalog
from codekb_extract.subjects.packages.gradle.context import Context
from codekb_extract.subjects.packages.gradle.dependencies import declare
from codekb_extract.subjects.packages.gradle.syntax import (
    Call,
    Node,
    Nodes,
    Parser,
    chain,
    split,
    statements,
)
from codekb_extract.subjects.packages.gradle.values import (
    OWNERS,
    Value,
    arguments_of,
    as_text,
    chain_value,
    evaluate,
    items,
    project_path,
)
from codekb_extract.subjects.packages.tables import Manifest

SOME_PROJECTS = "?"
PROJECT_GROUPS = {"allprojects": "**", "subprojects": "*"}
CONTROL = {"if", "for", "while", "when", "switch", "try", "catch", "finally"}
LOOPS = {"each", "forEach"}
# These leave the meaning of the statements within them as it is.
TRANSPARENT = {"buildscript", "afterEvaluate", "withId", "withPlugin", "with", "run", "let"}
BLOCKS = {
    "dependencies": "dependencies",
    "imports": "dependencies",
    "constraints": "constraints",
    "dependencyManagement": "constraints",
    "ext": "ext",
    "extra": "ext",
    "plugins": "plugins",
    "versionCatalogs": "catalogs",
    # These stand among dependencies, and declare none.
    **dict.fromkeys(("artifactTypes", "attributesSchema", "components", "modules"), "other"),
    "registerTransform": "other",
}


def read_groovy(source: Source, facts: Facts) -> None:
    _read(Parser(source.text, is_kotlin=False), Context(facts))


def read_kotlin(source: Source, facts: Facts) -> None:
    _read(Parser(source.text, is_kotlin=True), Context(facts))


def read_build_source(source: Source, facts: Facts) -> None:
    is_kotlin = bool(re.search(r"\b(val|fun) ", source.text))
    _read(Parser(source.text, is_kotlin), Context(facts, "class"))


def read_plugin(source: Source, facts: Facts) -> None:
    # One in buildSrc has been read as its source.
    if "org.gradle." in source.text and not facts.rows[Manifest]:
        read_build_source(source, facts)


def _read(parsed: Parser, context: Context) -> None:
    if parsed.error:
        reason, line = parsed.error
        context.facts.problem(f"only partly read: {reason}", line)
        context.add_unknown_projects(line)
    for statement in statements(parsed.nodes):
        _statement(statement, context)
    for kind, path, folder in context.layout.statements():
        context.add(kind, None, folder, path)
    context.facts.add(Manifest("maven", "gradle", context.layout.root_name))


def _enter(block: Node, context: Context, argument: "Value | None" = None) -> None:
    """Read a block, whose last parameter has the value `argument`."""
    nodes, parameter = block.children, "it"
    kinds = [node.kind for node in nodes[:12]]
    if "->" in kinds and set(kinds[: kinds.index("->")]) <= {"name", "end", ",", ":"}:
        named = split(nodes[: kinds.index("->")], ":")
        nodes, parameter = nodes[kinds.index("->") + 1 :], named[0][-1].text if named else "it"
    variables = context.variables.new_child({} if argument is None else {parameter: argument})
    context = replace(context, variables=variables)
    for statement in statements(nodes):
        _statement(statement, context)


def _statement(nodes: Nodes, context: Context) -> None:
    words = [node.word for node in nodes]
    sign = next((word for word in words[1:-1] if word in ("=", "+=", "<<", "by")), None)
    if words[0] in CONTROL or words[0] == "else":
        _control(nodes, context)
    elif words[-1] == "{" and (keywords := {"object", "class", "interface"}.intersection(words)):
        name = words[words.index(min(keywords)) + 1]
        prefix = context.prefix if name == "{" else f"{context.prefix}{name}."
        _enter(nodes[-1], replace(context, block="class", prefix=prefix))
    elif "fun" in words[:3] or (words[-2:] == ["(", "{"] and declared_name(nodes[:-2])):
        declares = context.block == "dependencies" or "DependencyHandler" in " ".join(words)
        _search(nodes, replace(context, block="dependencies" if declares else "other", prefix=""))
    elif "->" in words[:-1] and words[0] != "{":
        _statement(nodes[words.index("->") + 1 :], context)
    elif sign:
        _assignment(nodes[: words.index(sign, 1)], sign, nodes[words.index(sign, 1) + 1 :], context)
    elif words[0] == "{":
        _enter(nodes[0], context)
    elif words[0] not in ("import", "package"):
        _call(nodes, context)


def _control(nodes: Nodes, context: Context) -> None:
    """Every branch is read, since any of them may be taken."""
    if nodes[0].word == "for" and nodes[2:] and len(header := split(nodes[1].children, "in")) == 2:
        for item in items(evaluate(header[1], context.variables)):
            variables = context.variables.new_child({header[0][-1].text: item})
            _statement(nodes[2:], replace(context, variables=variables))
        return
    starts = [at for at, node in enumerate(nodes) if node.word in ("else", "catch", "finally")]
    for start, end in pairwise([0, *starts, len(nodes)]):
        branch = nodes[start:end]
        while branch and (branch[0].word in CONTROL or branch[0].word == "else"):
            has_condition = branch[0].word != "else" and branch[1:] and branch[1].kind == "("
            branch = branch[2:] if has_condition else branch[1:]
        if branch:
            _statement(branch, replace(context, is_optional=True))


def _assignment(left: Nodes, sign: str, right: Nodes, context: Context) -> None:
    name = declared_name(left)
    if name and context.block == "dependencies" and declared_name(right[:2]):
        # As in `def netty = implementation project(':netty')`.
        _call(right, context)
        return
    assign(left, sign, right, context)
    _search(right, _within(context.labelled(name or "")))


def _within(context: Context) -> Context:
    """The context in a block of no known meaning."""
    keeps = context.block in ("dependencies", "constraints")
    return context if keeps else replace(context, block="other", prefix="")


def _call(nodes: Nodes, context: Context) -> None:
    calls, rest = chain(nodes)
    last = calls[-1]
    if rest and not last.block and (last.arguments is None or rest[0].kind == ","):
        # Groovy lets a call's parentheses be left out.
        calls[-1] = last._replace(arguments=[*(last.arguments or []), *split(rest, ",")])
    if last.block and not rest and _block(calls, last.block, context):
        return
    if not declare(calls, context):
        _command(calls, context)
        _search(nodes, _within(context.labelled(*_labels(calls))))
    elif last.block:
        _enter(last.block, replace(context, block="other"))


def _labels(calls: list[Call]) -> list[str]:
    """The names in `sourceSets.getByName("test")`, which may be those of a source set."""
    quoted = [a[0].text for call in calls for a in call.arguments or [] if a[0].kind == "string"]
    return [call.name for call in calls] + quoted


def _block(calls: list[Call], block: Node, context: Context) -> bool:
    """Read a block that has a meaning of its own. False for any other."""
    *owners, last = calls
    name, variables = last.name, context.variables
    arguments = arguments_of(last.arguments or [], variables)
    group = owners[-1].name if owners and name in LOOPS else name
    if group in PROJECT_GROUPS and context.block not in ("dependencies", "constraints"):
        outer = ":" if calls[0].name in ("rootProject", "gradle") else context.target
        target = (outer and outer.rstrip(":*") + ":") + PROJECT_GROUPS[group]
        _enter(block, replace(context, block="project", target=target), "project()")
    elif name in ("project", "configure") and arguments:
        for target in _targets(last, arguments[0]):
            _enter(block, replace(context, block="project", target=target), "project()")
    elif name in LOOPS and owners:
        if context.block != "dependencies" and "projects" in " ".join(_labels(owners)).lower():
            context = replace(context, target=SOME_PROJECTS)
        listed = chain_value(owners, variables)
        for item in items("${it}" if listed is None else listed):
            _enter(block, context, item)
    elif name in BLOCKS:
        path = project_path(as_text(chain_value(owners, variables) or "")) if owners else None
        if path:
            context = replace(context, target=SOME_PROJECTS if "${" in path else path)
        elif owners:
            context = context.labelled(*_labels(owners))
        # Spring's plugin lists versions under `dependencyManagement { dependencies { ... } }`.
        is_managed = name == "dependencies" and context.block == "constraints"
        _enter(block, replace(context, block="constraints" if is_managed else BLOCKS[name]))
    elif context.block == "catalogs":
        catalog = as_text(arguments[0]) if arguments else name
        _enter(block, replace(context, block="catalog", prefix=f"{catalog}."))
    elif name in TRANSPARENT:
        _enter(block, context)
    else:
        return False
    return True


def _targets(call: Call, chosen: Value) -> list[str]:
    """The projects of `project(':a') { ... }` or `configure(projects) { ... }`."""
    targets = []
    for item in items(chosen):
        group = PROJECT_GROUPS.get(item[2:-1])
        path = project_path(item) or (item if call.name == "project" else group)
        targets.append(path if path and "${" not in path else SOME_PROJECTS)
    return list(dict.fromkeys(targets))


def _command(calls: list[Call], context: Context) -> None:
    """A call that is no declaration of a dependency."""
    last = calls[-1]
    name, line = last.name, last.head.line
    arguments = arguments_of(last.arguments or [], context.variables)
    first = arguments[0] if arguments else []
    if context.block == "plugins":
        given = calls[0].arguments
        context.add("plugin", line, Call(given[0][0]).name if given else calls[0].name)
    elif context.block == "catalog":
        add_to_catalog(calls, context)
    elif name == "apply" and isinstance(first, dict):
        context.add("script", line, first.get("from", []))
        context.add("plugin", line, first.get("plugin", []))
        context.layout.is_computed |= "from" in first
    elif name in ("include", "includeFlat") and calls[0].name in (name, "settings"):
        for argument in arguments:
            context.layout.include(argument, is_flat=name == "includeFlat")
    elif name in SOURCE_FOLDERS:
        for argument in arguments:
            context.add("sources", line, argument)
    elif name == "substitute":
        context.add_unknown_projects(line)
    elif name == "set" and len(arguments) == 2:
        if context.block == "ext" or calls[0].name in OWNERS:
            context.set_property(as_text(first), line, arguments[1])
    elif arguments and ARTIFACT_NAMES.intersection(call.name for call in calls):
        context.set_property("artifactId", line, first)
    elif arguments and name in ("group", "version") and context.block == "project":
        context.set_property(name, line, first)


def _search(nodes: Nodes, context: Context) -> None:
    """Read the blocks within a statement, and note the projects that it names."""
    for at, node in enumerate(nodes):
        if node.kind == "{":
            _enter(node, context)
        elif node.kind in ("(", "["):
            _search(node.children, context)
            if at and node.children and nodes[at - 1].word in ("project", "findProject"):
                named = evaluate(nodes[at - 1 : at + 1], context.variables)
                context.add("mention", node.line, named)
