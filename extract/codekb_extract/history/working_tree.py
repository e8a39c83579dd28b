"""What has changed on disk since a commit, for a question that cannot wait for a build."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from codekb_extract import git
from codekb_extract.facts import Facts
from codekb_extract.fileset import find_files
from codekb_extract.history import objects
from codekb_extract.inventory import file_blob_id
from codekb_extract.plan import Repository
from codekb_extract.reading import read_file
from codekb_extract.symbols import FILE_NAME, Symbol
from codekb_extract.text.tables import Text


class Change(NamedTuple):
    change: str
    type: str
    kind: str | None
    path: str
    name: str
    short_name: str


class Indexed(NamedTuple):
    """What a graph knows of the files, which saves hashing those that are older than it."""

    blob_ids: dict[str, str]
    built_at: float


def starting_point(repository: Repository, ref: str) -> str | None:
    """Where HEAD parted from `ref`, so that later work on `ref` does not count as a change here."""
    root = repository.root
    commit = git.ask(root, "rev-parse", "--verify", "-q", "--end-of-options", f"{ref}^{{commit}}")
    return commit and (git.ask(root, "merge-base", commit, "HEAD") or commit)


def changes_since(
    repository: Repository, kb_dir: Path, commit: str, indexed: Indexed
) -> Iterator[Change]:
    root, is_wanted = repository.root, objects.wanted_paths(repository.settings)
    before = {p: blob for p, blob in objects.list_tree(root, commit).items() if is_wanted(p)}
    file_set = find_files(repository, kb_dir)
    clones = tuple(f"{path}/" for path in file_set.clones)
    now = {
        path: (status.st_ctime < indexed.built_at and indexed.blob_ids.get(path))
        or file_blob_id(root / path)
        for path, status, _ in file_set.entries
        if not path.startswith(clones)
    }
    most = repository.settings.max_file_bytes
    with objects.blob_reader(root) as read_blob:
        for path in sorted(path for path in {*before, *now} if before.get(path) != now.get(path)):
            old = read_blob(before[path]) if path in before else None
            new = (root / path).read_bytes() if path in now else None
            old_texts, new_texts = _own_texts(path, old, most), _own_texts(path, new, most)
            for key, (part, text) in (old_texts | new_texts).items():
                if key not in old_texts or key not in new_texts:
                    yield part._replace(change="added" if key in new_texts else "removed")
                elif old_texts[key][1] != text:
                    yield part


def _own_texts(path: str, content: bytes | None, most: int) -> dict[str, tuple[Change, bytes]]:
    """The file (under the key '') and each symbol, with its text less that of those inside it."""
    if content is None:
        return {}
    facts = read_file(path, content) if len(content) <= most else Facts()
    text = facts.rows[Text][0].content.encode() if facts.rows[Text] else content
    symbols: list[Symbol] = [s for s in facts.rows[Symbol] if s.kind != "comment"]
    inside: dict[int | None, list[Symbol]] = {}
    for symbol in sorted(symbols, key=lambda symbol: symbol.text_start):
        inside.setdefault(symbol.parent, []).append(symbol)

    def own_text(number: int | None, start: int, end: int) -> bytes:
        pieces = []
        for child in inside.get(number, ()):
            pieces.append(text[start : child.text_start])
            start = max(start, child.text_end)
        return b"\n".join(filter(None, map(bytes.strip, [*pieces, text[start:end]])))

    def named(symbol_name: str) -> str:
        is_after_file = symbol_name.startswith(FILE_NAME)
        return symbol_name.replace(FILE_NAME, Path(path).stem, 1) if is_after_file else symbol_name

    name = path.rpartition("/")[2]
    file = Change("changed", "File", None, path, name, name), own_text(None, 0, len(text))
    return {"": file} | {
        s.name: (
            Change("changed", "Symbol", s.kind, path, named(s.name), named(s.short_name)),
            own_text(s.symbol, s.text_start, s.text_end),
        )
        for s in symbols
    }
