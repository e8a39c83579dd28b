"""The words by which each kind of statement starts."""

import re

from codekb_extract.subjects.sql.parsing import NAME

MODIFIER = (
    rb"temp|temporary|materialized|unlogged|virtual|external|foreign|transient|secure|recursive"
)
CREATE = re.compile(
    rb"create\s+(?P<words>(?:or\s+\w+\s+|(?:%s|global|local|constraint|force|editionable)\s+"
    rb"|\w+\s*=\s*[^\s]+\s+|sql\s+security\s+\w+\s+)*)"
    rb"(?P<object>table|view|function|procedure|proc|trigger|macro|type|domain)\s+"
    rb"(?:if\s+not\s+exists\s+)?(?P<name>%s)\s*" % (MODIFIER, NAME),
    re.I,
)
ALTER = re.compile(rb"alter\s+table\s+(?:(?:if\s+exists|only)\s+)*(%s)\s+" % NAME, re.I)
QUERY = re.compile(rb"[(\s]*(?:select|with|from)\b", re.I)
AS_QUERY = re.compile(rb"\bas\s+(?=%s)" % QUERY.pattern, re.I)
COMMAND = re.compile(
    rb"[@:.]|(?:abort|alter|analy[sz]e|attach|begin|call|checkpoint|close|cluster|comment|commit|copy"
    rb"|create(?!\s+(?:table|view)\b)|deallocate|declare|define|desc(?:ribe)?|detach|discard|do|drop"
    rb"|else|end|exec(?:ute)?|exit|explain|export|fetch|flush|grant|if|import|install|listen|load"
    rb"|lock|msck|notify|open|optimize|pragma|prepare|print|prompt|put|refresh|reindex|release|rem"
    rb"|rename|replace|reset|return|revoke|rollback|savepoint|set|show|source|spool|start|table"
    rb"|truncate|unload|unlock|use|vacuum|values|whenever|while)\b",
    re.I,
)
CHANGE = re.compile(rb"(?:update|delete|merge|insert)\b", re.I)
LITERAL_ROWS = re.compile(rb"insert\b[^;]{0,5000}?\bvalues\s*(?=\()", re.I)
BODY = re.compile(rb"\b(?:as|begin|is|language)\b|\$\w*\$|;", re.I)
IN_BODY = re.compile(
    rb"\b(?:select|insert\s+into|delete\s+from|update\s+%s\s+set|with\s+\w+\s+as)\b(?:[^;$]|\$\d)*+"
    % NAME,
    re.I,
)
BORROWS_COLUMNS = re.compile(
    rb"(?i)\b(?:inherits|virtual\s+table|partitioned\s+by)\b|[(,]\s*like\s"
)
UNDO = re.compile(rb"(?i)(?:\+goose |\+migrate |migrate:|@undo|-- *!?)downs?\b|\bdown(?:grade)?\(")
"""What follows this in a migration takes it back."""
