"""Which columns of which tables a statement reads, through its common tables and subqueries.

One file does not show what columns a table has. So a name that could belong to several tables is
given for each of them, and the dbt models keep those that have it.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from sqlglot import exp

ALL = "*"
STATEMENTS = (exp.Select, exp.Update, exp.Delete, exp.Merge, exp.Insert)
MAKE_NAMES = (exp.Lambda, exp.Lateral, exp.Pivot, exp.Unnest)


class Read(NamedTuple):
    table: exp.Table
    column: str
    node: exp.Expr
    """Where the column is named."""
    excluded: tuple[str, ...] = ()
    """The columns that a `*` leaves out."""
    is_certain: bool = False
    """Whether the name can only be a column of one of the tables that it is given for."""


class Output(NamedTuple):
    """A column of a query's result. `ALL` stands for those of a table that is selected whole."""

    name: str
    reads: list[Read]


class Lineage:
    def __init__(self, statement: exp.Expr) -> None:
        self._statement = statement
        self._outputs: dict[int, list[Output]] = {}
        is_insert = isinstance(statement, exp.Insert)
        self.outputs = self._outputs_of(statement.expression if is_insert else statement)
        """Those of the query, or of the query whose rows are inserted."""

    def other_reads(self) -> Iterator[Read]:
        """What no one output accounts for, such as the columns of joins and filters."""
        known = {id(read.node) for output in self.outputs for read in output.reads}
        for node in self._statement.find_all(exp.Column, exp.Join, exp.Insert):
            if isinstance(node, exp.Insert):
                yield from inserted(node)
            elif isinstance(node, exp.Join):
                for name in node.args.get("using") or ():
                    yield from self._resolve(name, "", name.name.lower())
            elif isinstance(node, exp.Column) and not node.is_star:
                is_selected = _is_selected(node)
                reads = self._column(node)
                yield from (r for r in reads if not (is_selected and id(r.node) in known))

    def _outputs_of(self, query: exp.Expr | None) -> list[Output]:
        if id(query) not in self._outputs:
            self._outputs[id(query)] = []  # A recursive query adds nothing to itself.
            self._outputs[id(query)] = self._selected(query)
        return self._outputs[id(query)]

    def _selected(self, query: exp.Expr | None) -> list[Output]:
        if isinstance(query, exp.Subquery | exp.CTE | exp.Lateral):
            outputs, names = self._outputs_of(query.this), query.alias_column_names
            renamed = [Output(n, o.reads) for n, o in zip(names, outputs, strict=False)]
            return renamed + outputs[len(names) :] if is_complete(outputs) else outputs
        if isinstance(query, exp.SetOperation):
            left, right = self._outputs_of(query.this), self._outputs_of(query.expression)
            if (
                len(left) != len(right)
                or not is_complete(left + right)
                or query.args.get("by_name")
            ):
                return _merged(left + right)
            pairs = zip(left, right, strict=True)
            return [Output(a.name, _distinct(a.reads + b.reads)) for a, b in pairs]
        outputs = []
        for item in query.selects if isinstance(query, exp.Select) and query else ():
            if isinstance(item, exp.Star | exp.Column) and item.is_star:
                outputs += self._expanded(query, item)
                continue
            reads = []
            for column in item.find_all(exp.Column):
                reads += [] if column.is_star else self._column(column)
                # Some dialects let an item use the alias of an earlier one.
                earlier = [] if column.table else _named(outputs, column.name.lower())
                reads += [read for output in earlier for read in output.reads]
            outputs.append(Output(item.alias_or_name.replace(ALL, ""), _distinct(reads)))
        return outputs

    def _expanded(self, query: exp.Expr | None, item: exp.Expr) -> list[Output]:
        star = item.this if isinstance(item, exp.Column) else item
        excluded = tuple(column.name.lower() for column in star.args.get("except_") or ())
        outputs = []
        for alias, source in _sources(query):
            if item.text("table").lower() not in ("", alias):
                continue
            if isinstance(source, exp.Table):
                outputs.append(Output(ALL, [Read(source, ALL, star, excluded)]))
                continue
            for name, reads in self._outputs_of(source):
                if name == ALL:
                    reads = [read._replace(excluded=read.excluded + excluded) for read in reads]
                outputs += [] if name.lower() in excluded else [Output(name, reads)]
        return _merged(outputs)

    def _column(self, column: exp.Column) -> list[Read]:
        return self._resolve(column, column.table.lower(), column.name.lower())

    def _resolve(self, node: exp.Expr, qualifier: str, name: str) -> list[Read]:
        """A name belongs to the innermost statement that has a source for it."""
        scope = node.find_ancestor(*STATEMENTS)
        while scope:
            sources = [source for alias, source in _sources(scope) if qualifier in ("", alias)]
            outputs = [output for source in sources for output in self._outputs_of(source)]
            if named := _named(outputs, name):
                return [read for output in named for read in output.reads]
            passed = [read for output in _named(outputs, ALL) for read in output.reads]
            tables = [source for source in sources if isinstance(source, exp.Table)]
            tables += [read.table for read in passed if name not in read.excluded]
            if tables:
                is_certain = len(tables) == len(sources) and self._is_plain(scope, node)
                return [Read(table, name, node, is_certain=is_certain) for table in tables]
            scope = scope.find_ancestor(*STATEMENTS)
        return []

    def _is_plain(self, scope: exp.Expr, node: exp.Expr) -> bool:
        """Whether a name is no alias, string or keyword, and no column of an outer query."""
        if not isinstance(node, exp.Column) or not isinstance(node.this, exp.Identifier):
            return False
        if node.table:
            return not node.db
        # Some functions take a word such as `day`.
        is_argument = isinstance(node.parent, exp.Func)
        return not (
            node.this.quoted
            or (is_argument and not isinstance(node.parent, exp.AggFunc | exp.Binary))
            or scope.find_ancestor(exp.Select, exp.Update, exp.Delete, exp.Merge)
            or self._aliases is None
            or node.name.lower() in self._aliases
        )

    @cached_property
    def _aliases(self) -> set[str] | None:
        """The names that the statement itself gives, or None if it has rows of unknown columns."""
        names = set()
        for node in self._statement.walk():
            is_function = isinstance(node, exp.Table) and not isinstance(node.this, exp.Identifier)
            if is_function or isinstance(node, MAKE_NAMES):
                return None
            if isinstance(node, exp.Alias | exp.Table):
                names.add(node.alias_or_name.lower())
        return names


def inserted(insert: exp.Insert) -> list[Read]:
    """The columns that an INSERT fills, which are all of them if it lists none."""
    target = insert.this
    if isinstance(target, exp.Schema) and isinstance(target.this, exp.Table):
        names = target.expressions
        return [Read(target.this, name.name.lower(), name, is_certain=True) for name in names]
    return [Read(target, ALL, target)] if isinstance(target, exp.Table) else []


def is_complete(outputs: list[Output]) -> bool:
    """Whether each output's position is known."""
    return all(output.name != ALL for output in outputs)


def _named(outputs: list[Output], name: str) -> list[Output]:
    return [output for output in outputs if output.name.lower() == name]


def _distinct(reads: list[Read]) -> list[Read]:
    return [*{(id(read.table), id(read.node)): read for read in reads}.values()]


def _merged(outputs: list[Output]) -> list[Output]:
    """One output for each name, or a chain of self-joins would double them at each step."""
    reads: dict[str, list[Read]] = {}
    for output in outputs:
        reads.setdefault(output.name, []).extend(output.reads)
    return [Output(name, _distinct(found)) for name, found in reads.items()]


def _is_selected(node: exp.Expr) -> bool:
    while node.parent and not isinstance(node, exp.CTE):
        if isinstance(node.parent, exp.Select) and node.arg_key == "expressions":
            return True
        node = node.parent
    return False


def _sources(statement: exp.Expr | None) -> Iterator[tuple[str, exp.Expr]]:
    """Each table, common table and subquery that a statement takes rows from, with its alias."""
    parts = statement.args if statement else {}
    using = parts.get("using") or []
    pending = [parts.get("this"), parts.get("from_"), *(parts.get("joins") or ())]
    pending += using if isinstance(using, list) else [using]
    while pending:
        source = pending.pop(0)
        if isinstance(source, exp.From | exp.Join | exp.Schema):
            pending.insert(0, source.this)
        elif isinstance(source, exp.Table) and isinstance(source.this, exp.Identifier):
            yield source.alias_or_name.lower(), _common_table(source) or source
            pending += source.args.get("joins") or ()
        elif isinstance(source, exp.Subquery) and isinstance(source.this, exp.Table):
            pending.insert(0, source.this)  # Joins in brackets.
        elif isinstance(source, exp.Subquery | exp.Lateral):
            yield source.alias.lower(), source


def _common_table(table: exp.Table) -> exp.CTE | None:
    """A common table sees those before it, and itself only if it is recursive."""
    node: exp.Expr = table
    while node.parent and not table.db:
        holder = node.parent
        if isinstance(holder, exp.With):
            visible = holder.expressions[: None if holder.args.get("recursive") else node.index]
        else:
            clause = holder.args.get("with_")
            visible = clause.expressions if clause and clause is not node else []
        for common in visible:
            if common.alias.lower() == table.name.lower():
                return common  # type: ignore[no-any-return]
        node = holder
    return None
