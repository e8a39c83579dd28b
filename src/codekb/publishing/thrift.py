"""Thrift's compact encoding, as far as a Parquet footer needs it.

No Parquet library lets a program move a row group between files without decoding it, and the
footer is all that stands in the way.
"""

from typing import Any

TRUE, FALSE, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, SET, MAP, STRUCT = range(1, 13)
Struct = dict[int, list[Any]]
"""By the number of each field, its type and its value. A list's value is its type and its items."""


class Reader:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def struct(self) -> Struct:
        fields: Struct = {}
        number = 0
        while header := self._bytes(1)[0]:
            number = number + (header >> 4) if header >> 4 else self._signed()
            kind = header & 15
            fields[number] = [kind, None if kind in (TRUE, FALSE) else self._value(kind)]
        return fields

    def _value(self, kind: int) -> Any:
        if I16 <= kind <= I64:
            return self._signed()
        if kind == BINARY:
            return self._bytes(self._unsigned())
        if kind == STRUCT:
            return self.struct()
        if kind in (LIST, SET):
            header = self._bytes(1)[0]
            size = header >> 4 if header >> 4 < 15 else self._unsigned()
            return header & 15, [self._value(header & 15) for _ in range(size)]
        if kind == MAP:
            raise ValueError("a Parquet footer has no maps")
        return self._bytes(8 if kind == DOUBLE else 1)

    def _bytes(self, count: int) -> bytes:
        self._at += count
        return self._data[self._at - count : self._at]

    def _signed(self) -> int:
        value = self._unsigned()
        return (value >> 1) ^ -(value & 1)

    def _unsigned(self) -> int:
        value = shift = 0
        while True:
            byte = self._data[self._at]
            self._at += 1
            value |= (byte & 127) << shift
            if byte < 128:
                return value
            shift += 7


def write_struct(fields: Struct, out: bytearray) -> None:
    last = 0
    for number, (kind, value) in fields.items():
        if 0 < number - last < 16:
            out.append((number - last) << 4 | kind)
        else:
            out.append(kind)
            _write(I16, number, out)
        if value is not None:
            _write(kind, value, out)
        last = number
    out.append(0)


def _write(kind: int, value: Any, out: bytearray) -> None:
    if I16 <= kind <= I64:
        _write_unsigned((value << 1) ^ (value >> 63), out)
    elif kind == STRUCT:
        write_struct(value, out)
    elif kind in (LIST, SET):
        item_kind, items = value
        out.append(min(len(items), 15) << 4 | item_kind)
        if len(items) >= 15:
            _write_unsigned(len(items), out)
        for item in items:
            _write(item_kind, item, out)
    else:
        if kind == BINARY:
            _write_unsigned(len(value), out)
        out += value


def _write_unsigned(value: int, out: bytearray) -> None:
    while value > 127:
        out.append(value & 127 | 128)
        value >>= 7
    out.append(value)
