"""The value of an expression, as far as one script can tell it.

A name that the script does not define stays as `${name}`, or as `${name?default}`, for SQL to fill
in. An expression that would have to be run takes the same form, and no property has its name.
"""

import re
from collections import ChainMap
from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from codekb_extract.subjects.packages.gradle.syntax import Call, Nodes, chain, split, written

Value: TypeAlias = "str | list[str] | dict[str, Value]"
Variables: TypeAlias = ChainMap[str, Value]

# A variable that is made of itself twice over would double with every line.
LONGEST = 2000
REFERENCE = re.compile(r"\$\{([\w.-]+)\}")
OWNERS = {"project", "rootProject", "parent", "ext", "extra", "properties", "providers", "gradle"}
OWNERS |= {"this", "settings", "base", "extensions", "extraProperties"}
PROJECT_SETTINGS = {"group", "version", "name"}
ROOT_FOLDERS = {"rootDir", "settingsDir", "rootProject.projectDir"}
LOOKUPS = {"property", "findProperty", "getProperty", "gradleProperty", "get"}
CATALOG_LOOKUPS = {"findLibrary": "", "findBundle": "bundles.", "findVersion": "versions."}
CONVERSIONS = {"get", "getOrNull", "orNull", "toString", "asProvider", "orElseThrow", "asFile"}
CONVERSIONS |= {"requiredVersion", "toList", "toTypedArray", "absolutePath", "dependencyProject"}
LISTS = {"listOf", "setOf", "arrayOf", "mutableListOf", "arrayListOf", "mutableSetOf"}
WRAPPERS = {"platform", "enforcedPlatform", "testFixtures", "variantOf", "create", "module", "file"}
NOT_PACKAGES = {"files", "fileTree", "gradleApi", "gradleTestKit", "gradleKotlinDsl", "localGroovy"}
NOT_PACKAGES |= {"sourceSets", "configurations", "tasks", "layout"}


def evaluate(nodes: Nodes, variables: Variables) -> Value:
    if not nodes:
        return []
    words = [node.word for node in nodes]
    if "as" in words[1:]:
        return evaluate(nodes[: words.index("as", 1)], variables)
    if words[:2] == ["(", "name"] and "?" not in words:
        return evaluate(nodes[1:], variables)  # A cast, as in `(String) name`.
    if branches := _branches(nodes, words):
        return _either(*(evaluate(branch, variables) for branch in branches))
    if "+" in words:
        total, *terms = [evaluate(term, variables) for term in split(nodes, "+")] or [[]]
        for term in terms:
            total = added(total, term)
        return total
    calls, rest = chain(nodes[1:] if words[0] in ("new", "*") and nodes[1:] else nodes)
    value = None if rest else chain_value(calls, variables)
    return unknown(nodes) if value is None else value


def unknown(nodes: Nodes) -> str:
    return "${" + re.sub(r"[${}?]", "", written(nodes)) + "}"


def added(first: Value, second: Value) -> Value:
    if isinstance(first, str) and isinstance(second, str):
        return (first + second)[:LONGEST]
    if isinstance(first, dict) and isinstance(second, dict):
        return first | second
    return (items(first) + items(second))[:LONGEST]


def items(value: Value) -> list[str]:
    """The value as a list. Map notation becomes `group:name:version`."""
    if not isinstance(value, dict):
        return [value] if isinstance(value, str) else value
    if "name" in value and "group" in value:
        parts = (value[key] for key in ("group", "name", "version") if key in value)
        return [":".join(map(as_text, parts))]
    if "name" in value:
        return []  # With no group, it names a file in a `flatDir` repository.
    return [text for _, inner in flattened("", value) if (text := as_text(inner))]


def as_text(value: Value) -> str:
    """Several alternatives within one text cannot be told apart, so they are unknown."""
    if isinstance(value, str):
        return value
    if isinstance(value, list) and len(value) == 1:
        return value[0]
    return "${" + re.sub(r"[${}?]", "", " or ".join(value))[:100] + " }"


def flattened(name: str, value: Value) -> Iterator[tuple[str, Value]]:
    """Each entry of nested maps, under its dotted name."""
    if not isinstance(value, dict):
        yield name, value
    elif "group" in value and "name" in value:
        yield name, items(value)
    else:
        entries = (entry for key in value for entry in flattened(f"{name}.{key}", value[key]))
        yield from islice(entries, LONGEST)


def arguments_of(arguments: list[Nodes], variables: Variables) -> list[Value]:
    """The positional arguments, after one map of the named ones where there are any."""
    named: dict[str, Value] = {}
    positional = []
    for argument in arguments:
        if len(argument) > 2 and argument[1].word in (":", "=", "to"):
            named[Call(argument[0]).name] = evaluate(argument[2:], variables)
        elif [node.kind for node in argument] != [":"]:
            positional.append(evaluate(argument, variables))
    return [named, *positional] if named or (arguments and not positional) else positional


def property_name(calls: list[Call]) -> str:
    """The name that a chain such as `rootProject.ext.versions["a"]` has among properties."""
    names = [call.name for call in calls]
    if len(names) == 2 and names[0] == "rootProject" and names[1] in PROJECT_SETTINGS:
        return ".".join(names)
    while len(names) > 1 and names[0] in OWNERS:
        del names[0]
    return ".".join(names)


def project_path(text: str) -> str | None:
    """The path in the value `project(:a)`. It is empty for the project that is being configured."""
    found = re.fullmatch(r"project\((.*)\)", text)
    return found[1] if found else None


def accessor(alias: str) -> str:
    """A catalog's alias as scripts spell it."""
    return re.sub(r"[-_]", ".", alias)


def _branches(nodes: Nodes, words: list[str]) -> tuple[Nodes, Nodes] | None:
    """The two values of `a ? b : c`, `b ?: c` or `if (a) b else c`."""
    if words[0] == "if" and "else" in words:
        return nodes[2 : words.index("else")], nodes[words.index("else") + 1 :]
    if "?" in words and ":" in words[words.index("?") :]:
        colon = words.index(":", words.index("?"))
        return nodes[words.index("?") + 1 : colon], nodes[colon + 1 :]
    if "?:" in words:
        return nodes[: words.index("?:")], nodes[words.index("?:") + 1 :]
    return None


def _either(first: Value, second: Value) -> Value:
    """A property with a default, or else both values."""
    name = isinstance(first, str) and REFERENCE.fullmatch(first)
    if name and isinstance(second, str) and "}" not in second:
        return f"${{{name[1]}?{second}}}"
    return (items(first) + items(second))[:LONGEST]


def chain_value(calls: list[Call], variables: Variables) -> "Value | None":
    """None where it would have to be run."""
    while calls[1:] and calls[-1].name in CONVERSIONS and not calls[-1].arguments:
        calls = calls[:-1]
    first, last = calls[0], calls[-1]
    arguments = arguments_of(last.arguments or [], variables)
    names = [call.name for call in calls]
    if first.head.kind != "name":
        return _literal(first, variables) if len(calls) == 1 else None
    if names[0] == "projects" and names[0] not in variables:
        return f"project({'.'.join(names).lower()})"
    if last.name in ("getOrElse", "orElse") and arguments and len(calls) > 1:
        wanted = chain_value(calls[:-1], variables)
        return None if wanted is None else _either(wanted, arguments[0])
    if last.name in ("project", "findProject") and arguments:
        path = arguments[0].get("path", ":") if isinstance(arguments[0], dict) else arguments[0]
        return [f"project({each.replace('::', ':')})" for each in items(path)]
    if first.arguments and NOT_PACKAGES.intersection(names[1:]):
        # `project(':a').sourceSets.test.output` counts as that project.
        return chain_value([first], variables)
    if property_name(calls).partition(".")[0] in NOT_PACKAGES:
        return []
    if all(call.arguments is None for call in calls):
        return _named(calls, variables)
    return _called(calls, arguments, variables)


def _literal(call: Call, variables: Variables) -> "Value | None":
    node = call.head
    if node.kind == "string":
        parts = (
            part.text if part.kind == "text" else as_text(evaluate(part.children, variables))
            for part in node.children
        )
        return "".join(parts)[:LONGEST]
    if node.kind == "[":
        return _collection(arguments_of(split(node.children, ","), variables))
    if node.kind in ("(", "{"):
        return evaluate([child for child in node.children if child.kind != "end"], variables)
    return None


def _collection(arguments: list[Value]) -> Value:
    if len(arguments) == 1 and isinstance(arguments[0], dict):
        return arguments[0]
    return [item for argument in arguments for item in items(argument)][:LONGEST]


def _named(calls: list[Call], variables: Variables) -> Value:
    dotted, name = ".".join(call.name for call in calls), property_name(calls)
    if dotted[0].isdigit():
        return dotted
    if dotted in ("project", "rootProject"):
        return "project(:)" if dotted == "rootProject" else "project()"
    if dotted == "project.path":
        return ""
    if ROOT_FOLDERS.intersection(each.removesuffix(".path") for each in (dotted, name)):
        return "${rootDir}"
    if calls[0].name not in variables:
        return f"${{{name}}}"
    value = variables[calls[0].name]
    for call in calls[1:]:
        if isinstance(value, dict) and call.name in value:
            value = value[call.name]
        elif isinstance(value, str) and (alias := REFERENCE.fullmatch(value)):
            value = f"${{{alias[1]}.{call.name}}}"
        else:
            return f"${{{dotted}}}"
    return value


def _called(calls: list[Call], arguments: list[Value], variables: Variables) -> "Value | None":
    name = calls[-1].name
    if name in (*LISTS, "mapOf", "mutableMapOf"):
        return _collection(arguments)
    if not arguments or any(call.arguments for call in calls[:-1]):
        return None
    texts = [as_text(argument) for argument in arguments]
    if name == "file" and calls[0].name == "rootProject":
        return f"${{rootDir}}/{texts[0]}"
    if name == "File":
        return "/".join(texts)
    if name in WRAPPERS:
        return arguments[0]
    if name in ("kotlin", "embeddedKotlin"):
        return ":".join([f"org.jetbrains.kotlin:kotlin-{texts[0]}", *texts[1:]])
    if not re.fullmatch(r"[\w.-]+", texts[0]):
        return None
    if name in CATALOG_LOOKUPS:
        return f"${{libs.{CATALOG_LOOKUPS[name]}{accessor(texts[0])}}}"
    if name in LOOKUPS and calls[0].name != "System":
        key = Call(calls[-1].head._replace(text=texts[0]))
        return _named([*calls[:-1], key], variables)
    return None
