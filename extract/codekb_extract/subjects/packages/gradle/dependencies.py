"""The calls that declare a dependency, such as `implementation 'group:name:1.0'`."""

import re
from collections.abc import Iterator

from codekb_extract.subjects.packages.gradle.context import ANY_PROJECT, Context
from codekb_extract.subjects.packages.gradle.syntax import Call, Nodes, chain, statements, written
from codekb_extract.subjects.packages.gradle.values import (
    Value,
    arguments_of,
    as_text,
    evaluate,
    items,
    unknown,
)

# What else a `dependencies` block may call. The Shadow plugin has such a block for filters.
NO_CONFIGURATIONS = {"exclude", "println", "print", "return", "throw"}
NO_CONFIGURATIONS |= {"evaluationDependsOn", "project", "apply", "entry", "dependencySet"}
HANDLERS = {"dependencies", "getDependencies"}
# These mean a dependency wherever they stand, such as in a closure that a block calls later.
CONFIGURATION = re.compile(r"api|(\w*I|i)mplementation|(\w*C|c)ompileOnly|(\w*R|r)untimeOnly")
# As in `files('../core/build/libs/core.jar')`, which stands for another project's code.
BUILD_OUTPUT = re.compile(r"/(build|target)/")
VERSION_SETTERS = {"strictly", "require", "prefer"}


def declare(calls: list[Call], context: Context) -> bool:
    """Record the dependencies that a chain of calls declares. False where it is no declaration."""
    names = [call.name for call in calls]
    # As in `project.dependencies.add(...)`.
    at = next((at + 1 for at, name in enumerate(names[:-1]) if name in HANDLERS), 0)
    call, configuration = calls[at], names[at]
    if call.arguments is None:
        return False
    arguments = call.arguments
    is_added = configuration in ("add", "addProvider", "addAll")
    if is_added and len(arguments) > 1:
        configuration, arguments = as_text(evaluate(arguments[0], context.variables)), arguments[1:]
    elif is_added and at > 1:
        configuration = names[at - 2]
    if at or context.block not in ("dependencies", "constraints"):
        if not (at and is_added) and not (arguments and CONFIGURATION.fullmatch(configuration)):
            return False
    elif configuration in NO_CONFIGURATIONS:
        return False
    kind = "constraint" if context.block == "constraints" else "dependency"
    version = call.block and next(_versions(call.block.children, context), None)
    scope = None if "$" in configuration else configuration
    if any(BUILD_OUTPUT.search(written(argument)) for argument in arguments):
        context.add("mention", call.head.line, ANY_PROJECT)
    for line, value in _declared(call, arguments, context):
        for text in items(value):
            if version and text.count(":") == 1 and not text.startswith("project("):
                text = f"{text}:{version}"
            context.labelled(configuration).add(kind, line, text, scope)
    return True


def _declared(call: Call, arguments: list[Nodes], context: Context) -> Iterator[tuple[int, Value]]:
    line = call.head.line
    values = arguments_of(arguments, context.variables)
    if not values:
        # A function of the build's own, which may declare anything.
        yield line, unknown([call.head._replace(text=f"{call.name}()")])
    elif len(values) != len(arguments) or isinstance(values[0], dict):
        yield from ((line, value) for value in values)
    elif len(values) > 1 and all(isinstance(v, str) for v in values) and _is_group(values[0]):
        yield line, ":".join(map(as_text, values))
    else:
        for argument, value in zip(arguments, values, strict=True):
            if argument[0].kind != "{" and argument[0].word != "dependency":
                yield argument[0].line, value


def _is_group(value: Value) -> bool:
    """Kotlin takes the group, the name and the version as separate arguments too."""
    return not set(":$").intersection(as_text(value))


def _versions(nodes: Nodes, context: Context) -> Iterator[str]:
    """What a declaration's `version { strictly '1.0' }` sets."""
    for statement in statements(nodes):
        (call, *_), rest = chain(statement)
        if call.name == "version" and call.block:
            yield from _versions(call.block.children, context)
        elif call.name in VERSION_SETTERS:
            yield as_text(
                evaluate(call.arguments[0] if call.arguments else rest, context.variables)
            )
