"""One file's content, in the single form that every reader sees."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property, partial
from io import BytesIO
from itertools import accumulate
from typing import Any, TypeVar

from codekb_extract.api.decoding import Decoded
from codekb_extract.api.facts import Facts

T = TypeVar("T")
LINE_END = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")


class Source:
    """A file as UTF-8 with LF line ends and no byte order mark, whatever it is on disk.

    Its secrets are masked and its blobs left out, so that no reader can store them.
    It has no path, because a file's facts are cached by content.
    """

    def __init__(
        self,
        raw: bytes,
        decoded: Decoded | None = None,
        *,
        is_code: bool = False,
        keep_length: bool = False,
        masks: bool = True,
    ) -> None:
        from codekb_extract.api.masking import Masked, mask  # Its patterns are slow to compile.

        self.raw = raw
        """The bytes on disk. Only a reader of a binary format needs them."""
        self.encoding = decoded.encoding if decoded else None
        """None for a binary format."""
        self._decoded = decoded = decoded or Decoded("", "utf-8")
        self.text = decoded.text
        if "\r" in self.text:
            self.text = self.text.replace("\r\n", "\n").replace("\r", "\n")
        self._unmasked = self.text.encode()
        self._masked = Masked(self._unmasked, [], [])
        if masks:
            self._masked = mask(self._unmasked, is_code=is_code, keep_length=keep_length)
        self.data = self._masked.data
        """`text` as UTF-8. Every offset that a reader works with points into this."""
        if self.data is not self._unmasked:
            self.text = self.data.decode()
        self._as_on_disk = self._unmasked == raw
        self._shared: dict[Callable[[Source], Any], Any] = {}

    @classmethod
    def of_text(cls, text: str) -> "Source":
        """Text that a reader made, and may hold offsets into."""
        return cls(text.encode(), Decoded(text, "utf-8"), keep_length=True)

    def report_secrets(self, facts: Facts) -> None:
        for line, reason in self._masked.secrets:
            facts.problem(reason, line)

    def shared(self, parse: Callable[["Source"], T]) -> T:
        """The result of `parse(self)`, worked out once for all the readers of this file."""
        if parse not in self._shared:
            self._shared[parse] = parse(self)
        result: T = self._shared[parse]
        return result

    @cached_property
    def line_starts(self) -> list[int]:
        """The offset at which each line starts."""
        ended = self.data[: self.data.rfind(b"\n") + 1]
        return [0, *accumulate(map(len, BytesIO(ended)))]

    @cached_property
    def line_of(self) -> Callable[[int], int]:
        """Gives the line, counted from 1, that holds an offset."""
        return partial(bisect_right, self.line_starts)

    def disk_offset(self, offset: int) -> int:
        """Where `offset` lies in the bytes on disk."""
        original = self._masked.original_offset
        if self._as_on_disk:
            return original(offset) if self._masked.shifts else offset
        line = self.line_of(offset) - 1
        start = original(self.line_starts[line])
        before = self._unmasked[start : original(offset)].decode(errors="ignore")
        return self._disk_line_starts[line] + self._disk_length(before)

    @cached_property
    def _disk_line_starts(self) -> list[int]:
        lengths = map(self._disk_length, LINE_END.split(self._decoded.text))
        return list(accumulate(lengths, initial=self._decoded.mark_length))

    def _disk_length(self, text: str) -> int:
        return len(text.encode(self._decoded.encoding, "replace")) - self._decoded.mark_length
