"""The value that an `<attribute>` gives to an attribute."""

from codekb.views.architectures import Element

EXPRESSIONS = ("invisible", "column_invisible", "readonly", "required", "t-if", "t-elif")


def new_value(old: str, change: Element) -> str:
    """An empty value removes the attribute."""
    added, removed = change.get("add", ""), change.get("remove", "")
    if not added and not removed:
        return change.text or ""
    name, separator = change.get("name", ""), change.get("separator", ",")
    is_expression = name in EXPRESSIONS or name.startswith("decoration-")
    if is_expression and (operator := separator.strip()) in ("and", "or"):
        kept = _without_operand(old, removed, operator) if removed else old
        return f"({kept}) {operator} ({added})" if kept and added else kept or added
    dropped = _items(removed, separator)
    items = [item for item in _items(old, separator) if item not in dropped]
    return (separator or " ").join(items + _items(added, separator))


def _items(text: str, separator: str) -> list[str]:
    parts = text.split(separator) if separator not in ("", " ") else text.split()
    return [item for part in parts if (item := part.strip())]


def _without_operand(expression: str, operand: str, operator: str) -> str:
    before, found, after = expression.partition(operand)
    if found and not before.strip("(") and not after.strip(")"):
        return ""
    for written in (f"({operand})", operand):
        for stretch in (f"{written} {operator} ", f" {operator} {written}"):
            if stretch in expression:
                return expression.replace(stretch, "", 1)
    return expression
