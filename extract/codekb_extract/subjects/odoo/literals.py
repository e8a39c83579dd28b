"""Values of any type, as a file wrote them, narrowed to what a column holds."""

INTEGER_LIMIT = 2**31


def as_text(value: object) -> str | None:
    """`value` if it is a string. An escape can spell half a character, which UTF-8 cannot hold."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else None


def as_texts(value: object) -> list[str]:
    """The strings of a collection, or a lone string as a list of one."""
    if isinstance(value, set):
        value = sorted(value, key=repr)
    items = value if isinstance(value, list | tuple) else [value]
    return [text for item in items if (text := as_text(item)) is not None]


def as_integer(value: object) -> int | None:
    try:
        number = int(value) if isinstance(value, int | str) else None
    except ValueError:
        return None
    return number if number is not None and abs(number) < INTEGER_LIMIT else None


def as_flag(value: object) -> bool | None:
    return bool(value) if isinstance(value, int) else None


def as_switch(value: str | None) -> bool | None:
    """What a data file's text means as a boolean."""
    return None if value is None else value.lower() not in ("0", "false", "off", "none", "")
