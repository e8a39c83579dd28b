"""Secrets that are known by their name: `DB_PASSWORD = "..."`, in any language or format."""

import re
from re import Match

from codekb_extract.api.masking.secrets.names import STRONG_WORDS, WEAK_WORDS, least_secret_grade
from codekb_extract.api.masking.secrets.rule import PASSWORD, REACH, Rule, Stretch, line_before
from codekb_extract.api.masking.secrets.values import Grade, grade, is_random

NAME = re.compile(rb"[\w.-]{0,100}")
# Between a name and its value. `closed` is the quote or bracket that ends the name.
AFTER_NAME = re.compile(
    rb"""
    (?P<closed> \\?["'`] \]? | \] )?
    (?: (?P<element> (?:[ ][^<>]{0,80}")? >\s{0,40}(?:<!\[CDATA\[)? (?=[^<\s]) )  # <password>
      | (?P<pair> (?: (?<=["']) ,?\s{1,40} | \n[ ]{0,40}                         # name: X, value:
                    | [ ]\{\n (?:[^\n{}]{0,100}\n){0,4}? [ ]{0,40} )
                  ["']? (?i:value|default(?:value)?) ["']? [ ]{0,40}[:=][ ]* )
      | (?P<sibling> </\w+>\s{0,40} <(?:value|string|\w+[ ]name="value")> )      # </key><string>
      | (?: [ ]?:[ ]* [\w&'.\[\]|<>? ]{1,30}? (?=[ ]?=[ "']) | (?<!")[ ]string   # a type
          | [ ]\{[ ]get;[\w; ]{0,30}\} | \[\d*\] )?
        [ \t]{0,80} (?P<assigned> :=|=>|\?=|[=!]==?|=|:-?(?!:) ) [ \t]{0,80}     # password =
      | (?P<fallback> \)?[ ]? (?:\|\||\?\?|\?:|or) [ ]? )                        # env.PASSWORD ||
      | (?P<argument> ,[ ]? | \( )                                               # put("password",
      | (?P<spaced> [ \t]{1,80} )                                                # ENV PASSWORD
    )
    """,
    re.VERBOSE,
)
# A string, which may start on the next line or be the argument of one call.
STRING = re.compile(
    rb"""
    (?: (?: \( | \\\n | (?<==) | (?<==[ ]) ) \s{0,80}+ )?
    (?P<call> (?:new[ ])? [\w:.\[\]]{1,40}+ \( )? (?P<prefix> [A-Za-z@$]{0,2} )
    (?P<quote> \"\"\" | ''' | \\?["'] | ` )
    (?P<text> (?>(?: (?!(?P=quote)) (?:[^\\\n]|\\.) ){1,4096}) ) (?P=quote)
    """,
    re.VERBOSE,
)
NEXT_PIECE = re.compile(
    rb"""[ \\]{0,4}(?:[+.]|\n)\s{0,80}\+? ?b?(["'])(?P<text>[^\s"']{4,200})\1(?! ?:)"""
)
MOST_PIECES = 100
CODE_BETWEEN = re.compile(rb"^[+,.)][\w .(),=;{\[\]]*[+,.(\[]$")
WRAPPER = re.compile(rb"(?:\[\]byte|String(?:::from)?|Some|Secret[\w:]*|Buffer\.from)\($")
# Values with no quotes.
REST_OF_LINE = re.compile(
    rb"(?:[|>][-+]?\n[ \t]{1,80})?(?P<text>\S{1,4096}+(?>(?: \w[\w!@#]{1,20}){0,7}))"
    rb"(?:[ \t]{1,80}(?:[#;\\]|$)|$)",
    re.MULTILINE,
)
WORD = re.compile(rb"""(?P<text>[^\s"'`\\;&,<>(){}\[\]]{1,4096}+)(?![({\[])""")
LONG_WORD = re.compile(rb"(?P<text>(?!0x)[\w+/=-]{20,4096}+)$", re.MULTILINE)
DEFAULT = re.compile(rb"\$\{[\w.]{1,100}:-?(?P<text>[^\s{}]{1,200})\}")
ELEMENT_TEXT = re.compile(rb"(?P<text>[^<\s]{1,4096}?)(?:\]\]>)?\s{0,40}</")
# What surrounds a name or a value.
IN_TAG = (b"<", b":", b'name="', b'key="')
LINE_START = re.compile(rb"""[\s#;/>*-]*(?:(?:export|ENV|ARG|set|SET|readonly|local) +)?["']?""")
EXPRESSION = re.compile(rb"^[\w.$]+[(\[<].*[)\]>]$|[,;{(\[]$|^\([a-z]")
OUTSIDE_STRINGS = re.compile(
    rb"""(?>(?:[^"'`]|\"\"\"|'''|"(?>(?:\\.|[^"\\])*)"|'(?>(?:\\.|[^'\\])*)'|`[^`]*+`)*)"""
)
# A Maven group and artifact, such as `io.jsonwebtoken:jjwt`.
COORDINATES = re.compile(
    rb"(?:com|dev|net|org|(?!db)[a-z]{2})(?:\.[a-z\d-]+)+:[a-z][a-z\d.-]*[:\"']"
)
COMMENT = re.compile(rb"\s*(?:#|//|/?\* )")

Value = tuple[list[Stretch], Grade]
"""Its pieces, and the grade that its surroundings ask of a secret, whatever its name."""


def _secrets(match: Match[bytes], is_code: bool) -> list[Stretch]:
    data, at = match.string, match.start()
    start = at - _length_of_name(line_before(data, at)[::-1])
    end = at + _length_of_name(data[at : at + 100])
    name = data[start:end]
    least = least_secret_grade(name, is_code)
    if not least or not (after := AFTER_NAME.match(data, end)):
        return []
    before = line_before(data, start)
    if before.endswith((b'? "', b"? '")):
        return []  # The colon is that of a conditional expression.
    if COORDINATES.match(data, start):
        return []
    value = _element(after, before) or _string(after, name, before) or _bare(after, before, is_code)
    pieces, asked = value or ([], least)
    text = b"".join(data[start:end] for start, end in pieces)
    return pieces if grade(text) >= max(least, asked) else []


def _length_of_name(text: bytes) -> int:
    return name.end() if (name := NAME.match(text)) else 0


def _element(after: Match[bytes], before: bytes) -> Value | None:
    if after["sibling"] or (after["element"] and before.endswith(IN_TAG)):
        text = ELEMENT_TEXT.match(after.string, after.end())
        return ([text.span("text")] if text else []), Grade.NAME
    return None


def _string(after: Match[bytes], name: bytes, before: bytes) -> Value | None:
    string = STRING.match(after.string, after.end())
    if not string:
        return None
    is_template = string["quote"] == b"`" or set(string["prefix"].lower()) & set(b"f$")
    if after["element"] or (is_template and b"{" in string["text"]):
        return [], Grade.RANDOM
    # The quote may close a string, as in "password=" + password + "&".
    is_closing = _is_in_string(before, string["quote"]) or CODE_BETWEEN.search(string["text"])
    if is_closing and not after["closed"]:
        return [], Grade.RANDOM
    pieces, last = [string.span("text")], string
    while len(pieces) < MOST_PIECES and (piece := NEXT_PIECE.match(after.string, last.end())):
        pieces.append(piece.span("text"))
        last = piece
    return pieces, _asked_of_string(string, after, name, before)


def _asked_of_string(
    string: Match[bytes], after: Match[bytes], name: bytes, before: bytes
) -> Grade:
    """The less sure it is that the string is the name's value, the higher the grade."""
    if string["call"] and not WRAPPER.search(string["call"]):
        return Grade.RANDOM
    if after["argument"] == b"(":
        is_setter = name.rpartition(b".")[2].lower().startswith(b"set")
        return Grade.WORD if is_setter else Grade.RANDOM
    if after["argument"]:
        # Any list of words could pass for a name and its value.
        if not (after["closed"] and before[-2:-1] == b"("):
            return Grade.RANDOM
        return Grade.WORD if name.isupper() else Grade.MIXED
    if after["spaced"]:
        is_prose = after["closed"] or name.lower() in (b"pass", b"token", b"secret")
        return Grade.RANDOM if is_prose or string["quote"] == b"`" else Grade.WORD
    return Grade.DUMMY


def _bare(after: Match[bytes], before: bytes, is_code: bool) -> Value | None:
    """A value with no quotes. In code that is an expression, outside strings and comments."""
    data, at = after.string, after.end()
    is_spaced = bool(after["spaced"])
    if not (is_spaced or after["pair"] or after["assigned"] in (b"=", b":", b":-", b":=", b"?=")):
        return None
    if is_code and (after["closed"] or len(before) == REACH or not _is_in_string(before)):
        text = (WORD if COMMENT.match(before) else LONG_WORD).match(data, at)
        return ([text.span("text")], Grade.RANDOM) if text else None
    if default := DEFAULT.match(data, at):
        return [default.span("text")], Grade.NAME
    starts_line = not is_code and (after["pair"] or LINE_START.fullmatch(before))
    line = REST_OF_LINE.match(data, at) if starts_line else None
    if line and _is_whole_value(line["text"], is_tight=after[0] == b"="):
        may_be_prose = is_spaced and not before.startswith(b"ENV")
        is_prose = may_be_prose and not re.search(rb"\d", line["text"])
        return None if is_prose else ([line.span("text")], Grade.NAME)
    if not (text := WORD.match(data, at)):
        return None
    is_argument = data.startswith((b",", b")"), text.end())
    is_setting = before.endswith(b"${") or (after[0] == b"=" and not is_argument)
    asked = Grade.RANDOM if is_spaced else Grade.WORD if is_setting else Grade.MIXED
    return [text.span("text")], asked


def _is_whole_value(rest_of_line: bytes, is_tight: bool) -> bool:
    """False for a sentence, for an expression, and for `PASSWORD=x command`."""
    if b" " in rest_of_line:
        return bool(grade(rest_of_line)) and not (is_tight and re.search(rb"\d", rest_of_line))
    return is_random(rest_of_line) or not EXPRESSION.search(rest_of_line)


def _is_in_string(line: bytes, quote: bytes = b"") -> bool:
    """Whether a string is open at the end of `line`, and was opened by `quote` if that is given."""
    outside = OUTSIDE_STRINGS.match(line)
    rest = line[outside.end() if outside else 0 :]
    return bool(rest) and rest.startswith(quote)


RULES = [
    Rule(
        PASSWORD,
        # A whole word, and then anything but a sentence.
        rb"""(?i)(?:%s)[\w.-]*(?:[\\"'`\[\]>(<]|[ \t]*[:=?|{!\n]|[ \t]+(?:or )?\S*["'\d=:]"""
        rb"""|[ \t]+\S+(?:\n|$| =))""" % STRONG_WORDS,
        _secrets,
    ),
    Rule(
        PASSWORD,
        # These words are too common to look at, unless a long value follows.
        rb"""(?i)(?:%s)[\w.-]*[\\"'\] \t]*[:=>,(][=> \t]*[a-z@]?\\?["'`]?[\w+/!@#$%%^&*-]{16}"""
        % WEAK_WORDS,
        _secrets,
    ),
]
