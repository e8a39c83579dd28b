"""Turns what the two passes have gathered into rows of the fact tables."""

from codekb_extract.subjects.code import tables
from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.scopes import Declaration


def read_declared_types(reader: EvaluationPass) -> None:
    """A declared type is a use, whether or not anything asks for the variable's value."""
    for scope in reader.scopes:
        for bindings in scope.bindings.values():
            for binding in bindings:
                if binding.type is not None:
                    reader.type_of(binding.type)
    for declaration in reader.declarations:
        if declaration.type is not None:
            reader.type_of(declaration.type)
    for _, base, _, _ in reader.bases:
        reader.type_of(base)


def write_links(reader: EvaluationPass) -> None:
    add, line_of = reader.facts.add, reader.source.line_of
    positions: dict[Declaration, int] = {}
    for owner, base, relation, node in reader.bases:
        if (type_ := reader.build.type_number(reader.type_of(base))) is not None:
            position = positions[owner] = positions.get(owner, -1) + 1
            line = line_of(node.start_byte)
            add(tables.Base(owner.number, position, type_, relation, owner.base_lookup, line))
    for owner, target, is_shared, preference in reader.star_imports:
        if (path := reader.force_path(target)) is not None:
            add(tables.StarImport(owner.number, path, is_shared, preference))
    for target, node, is_module_only in reader.imports:
        if (path := reader.force_path(target)) is not None:
            reader.facts.rows[tables.Import].append(
                (path, line_of(node.start_byte), is_module_only)
            )


def write_definition(reader: EvaluationPass, declaration: Declaration) -> None:
    scope, parent, build = declaration.scope, declaration.parent, reader.build
    type_ = (
        None if declaration.type is None else build.type_number(reader.type_of(declaration.type))
    )
    value = None
    if type_ is None:
        values = declaration.values + scope.returns if scope else declaration.values
        value = reader.any_of(values)
    outer = parent
    while outer and not outer.is_searched:
        outer = outer.parent
    attached_to = declaration.attached_to
    if parent and parent.role == "block" and declaration.role != "type_parameter":
        attached_to = parent.attached_to
    row = (
        declaration.number,
        parent.number if parent else None,
        outer.number if outer else None,
        declaration.name,
        declaration.role,
        declaration.symbol,
        declaration.placement,
        declaration.spaces,
        declaration.preference,
        declaration.namespace,
        type_,
        value,
        reader.force_path(declaration.target),
        reader.force_path(attached_to),
        len(scope.type_parameters) if scope else 0,
        "partial" in declaration.modifiers,
        declaration.is_overloadable,
        declaration.is_extension,
        declaration.is_virtual,
        declaration.is_conditional,
        declaration.constructs.number if declaration.constructs else None,
    )
    reader.facts.rows[tables.Definition].append(row)
    for position, parameter in enumerate(scope.parameters if scope else ()):
        type_ = build.type_number(reader.type_of(parameter.type))
        if type_ is not None or declaration.is_overloadable:
            flags = parameter.is_optional, parameter.is_variadic
            reader.facts.add(
                tables.Parameter(declaration.number, position, parameter.name, type_, *flags)
            )


def write_mentions(reader: EvaluationPass) -> None:
    line_of = reader.source.line_of
    reader.facts.rows[tables.Mention] += [
        (value, symbol if symbol >= 0 else None, line_of(position), name, expected)
        for (value, symbol, name, expected), position in reader.mentions.items()
    ]
