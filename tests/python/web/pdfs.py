"""Small PDF files, written out in full so that each test shows all that is in its file."""

from typing import NamedTuple


class Text(NamedTuple):
    words: str
    size: int = 10
    bold: bool = False


PROSE = ["These words stand for a paragraph, and set the size of the body of the text."] * 3


def heading(words, size=12):
    return Text(words, size, bold=True)


def pdf(*pages, bookmarks=(), info=None, locked=False):
    """Each page is a list of lines. A bookmark is a title and the number of its page."""
    objects = [
        "",
        "",
        "",
        *(f"<</Type/Font/Subtype/Type1/BaseFont/{f}>>" for f in ("Helvetica", "Helvetica-Bold")),
    ]

    def add(text):
        objects.append(text)
        return f"{len(objects)} 0 R"

    kids = []
    for lines in pages:
        stream = _stream(lines)
        contents = add(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        fonts = "/Resources<</Font<</R 4 0 R/B 5 0 R>>>>"
        kids.append(
            add(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{fonts}/Contents {contents}>>")
        )
    first = len(objects) + 1
    for number, (title, page) in enumerate(bookmarks, first):
        following = f"/Next {number + 1} 0 R" if number - first + 1 < len(bookmarks) else ""
        add(f"<</Title({title})/Parent 3 0 R/Dest[{kids[page - 1]}/Fit]{following}>>")
    objects[0] = "<</Type/Catalog/Pages 2 0 R/Outlines 3 0 R>>"
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>"
    objects[2] = f"<</First {first} 0 R>>" if bookmarks else "<<>>"
    trailer = "/Info " + add(f"<<{''.join(f'/{k}({v})' for k, v in (info or {}).items())}>>")
    if locked:
        key = f"<{'ab' * 32}>"
        trailer += f"/ID[{key}{key}]/Encrypt " + add(
            f"<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>"
        )
    return _file(objects, trailer)


def _stream(lines):
    height, drawn = 760, []
    for line in (Text(line) if isinstance(line, str) else line for line in lines):
        height -= line.size * (2 if line.bold else 1.2)
        words = line.words.replace("(", r"\(").replace(")", r"\)")
        drawn.append(f"BT /{'RB'[line.bold]} {line.size} Tf 72 {height} Td ({words}) Tj ET")
    return "\n".join(drawn)


def _file(objects, trailer):
    text, entries = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        entries += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    table = f"xref\n0 {size}\n{entries}trailer\n<</Size {size}/Root 1 0 R{trailer}>>"
    return f"{text}{table}\nstartxref\n{len(text)}\n%%EOF\n".encode("latin-1")
