"""The grammar reads free form, so fixed form is rewritten to that, at the same offsets."""

import re

COMMENT = re.compile(rb"(?m)^[Cc*]")
CONTINUATION = re.compile(rb"(?m)(?:![^\n'\"]*)?\r?\n(?:(?:!.*|[ \t\r]*)\n)* {5}[^\s0]")
FREE_FORM = re.compile(rb"(?m)^(?: {1,4}[A-Za-z]|[ABE-Zabe-z])|^[^Cc*!\n][^!\n]{0,70}&\r?$")
"""Code in the columns of a label, or a line that says that it goes on."""
FIXED_FORM = re.compile(rb"(?m)^ {6}")


def as_free_form(data: bytes) -> bytes:
    if FREE_FORM.search(data) or not FIXED_FORM.search(data):
        return data
    return CONTINUATION.sub(lambda found: b" " * len(found[0]), COMMENT.sub(b"!", data))
