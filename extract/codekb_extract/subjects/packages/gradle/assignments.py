"""Assignments: to a script's own variables, and to properties that other scripts can read."""

from codekb_extract.subjects.packages.gradle.context import Context
from codekb_extract.subjects.packages.gradle.syntax import Call, Node, Nodes, chain, split
from codekb_extract.subjects.packages.gradle.values import (
    OWNERS,
    Value,
    Variables,
    added,
    chain_value,
    evaluate,
    property_name,
)

SOURCE_FOLDERS = {"srcDir", "srcDirs", "setSrcDirs"}
ARTIFACT_NAMES = {"artifactId", "archivesName", "archivesBaseName"}


def declared_name(left: Nodes) -> str | None:
    """The variable that `def a`, `String a` or `val a: String` declares."""
    before_type = next(iter(split(left, ":")), left)
    if len(before_type) > 1 and before_type[-1].kind == "name" and before_type[-2].kind != ".":
        return before_type[-1].text
    return None


def assign(left: Nodes, sign: str, right: Nodes, context: Context) -> None:
    line, variables = left[0].line, context.variables
    if name := declared_name(left):
        _declare(name, line, sign, right, context)
        return
    calls, rest = chain(left)
    if rest:
        return
    value, name, setting = evaluate(right, variables), property_name(calls), calls[-1].name
    is_of_project = len(calls) > 1 and (calls[-2].arguments or calls[0].name == "rootProject")
    if setting in SOURCE_FOLDERS:
        context.add("sources", line, value)
    elif setting in ("projectDir", "buildFileName") or (setting == "name" and is_of_project):
        owner = chain_value(calls[:-1], variables) if calls[1:] else None
        context.layout.assign(owner or "", setting, value)
    elif calls[0].name in variables:
        # As among properties, a version that is set under a condition gives way to the usual one.
        if context.is_optional and sign == "=" and len(calls) == 1 and _is_version(variables[name]):
            return
        _set_variable(variables, calls, sign, value)
    elif setting in ARTIFACT_NAMES:
        context.set_property("artifactId", line, value)
    elif context.block in ("project", "ext") or calls[0].name in OWNERS:
        # A map's entries are properties of their own, so adding to it needs no old value.
        if sign != "=" and not isinstance(value, dict):
            value = added([f"${{{name}}}"], value)
        context.set_property(name, line, value)


def _declare(name: str, line: int, sign: str, right: Nodes, context: Context) -> None:
    is_shared = context.block == "class"
    if sign == "by":
        # `by extra("1")` sets a property, and `by project` only reads one.
        delegate = chain(right)[0][-1]
        given: Nodes | Node | None = delegate.arguments[0] if delegate.arguments else delegate.block
        if delegate.name not in ("extra", "lazy") or not given:
            return
        right = [given] if isinstance(given, Node) else given
        is_shared = is_shared or delegate.name == "extra"
    value = evaluate(right, context.variables)
    # `val libs = extensions...` is how a plugin's code comes by the catalog.
    if name != "libs" or isinstance(value, dict):
        context.variables[name] = value
    if is_shared:
        context.set_property(name, line, value)


def _is_version(value: Value) -> bool:
    return isinstance(value, str) and value[:1].isdigit()


def _set_variable(variables: Variables, calls: list[Call], sign: str, value: Value) -> None:
    holder = next(scope for scope in variables.maps if calls[0].name in scope)
    *owners, name = (call.name for call in calls)
    for owner in owners:
        if not isinstance(inner := holder.get(owner), dict):
            return
        # A copy, so that no map can come to hold itself.
        holder[owner] = copy = dict(inner)
        holder = copy
    holder[name] = value if sign == "=" or name not in holder else added(holder[name], value)
