"""Add, list and remove the sites and papers that a graph's folder holds."""

import os
import re
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing, nullcontext
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from codekb.errors import InputError
from codekb.folder import GraphFolder
from codekb.web.backup import changing_store, reconcile
from codekb.web.ledger import Ledger, Visit, drop_unused_bodies
from codekb.web.limits import Limits
from codekb.web.refresh import draft_of, draft_path
from codekb_extract.subjects.documents.urls import absolute, page_url
from codekb_extract.subjects.web.fetched import Fetched
from codekb_extract.subjects.web.store import PDF, connect, remove_store, store_path

IS_URL = re.compile(r"[a-z][a-z0-9+.-]*://", re.I)
LISTING = """
    select
        location,
        (select count(*) from pages where source = location and media_type != :pdf) as pages,
        (select count(*) from pages where source = location and media_type = :pdf) as papers,
        (select count(*) from visits where source = location and outcome = 'failed') as failures,
        added_at, crawled_at, unfinished
    from sources order by location
"""


@dataclass(frozen=True)
class Added:
    """What a crawl did. One that was resumed counts its earlier part too."""

    source: str
    stored: int
    """Pages and papers that the source has now."""
    new: int
    changed: int
    unchanged: int
    removed: Mapping[str, str]
    """By URL, with the cause, like `failed`, `skipped` and `over_limit`."""
    failed: Mapping[str, str]
    skipped: Mapping[str, str]
    over_limit: Mapping[str, str]
    resumed: bool
    unfinished: str | None
    """Why the crawl stopped early. Adding the source again resumes it."""


def add(
    folder: GraphFolder,
    given: str,
    limits: Mapping[str, Any],
    on_progress: Callable[[str], None] = lambda text: None,
    *,
    accept_loss: bool = False,
) -> Added:
    """Store or refresh a URL or a PDF file. Limits not given are those of its last crawl.

    A refresh that would lose most of the stored pages raises InputError, unless `accept_loss`.
    """
    location = _location(given)
    Limits(**limits)  # Refuses a bad limit before anything is written.
    content = None if IS_URL.match(location) else _read_pdf(given)
    with changing_store(folder) as store:
        stored = Ledger(store, _known(store, location) or location)
        is_refresh = stored.page_count() > 0
        draft = draft_of(stored, folder.path, accept_loss=accept_loss)
        with draft if is_refresh and content is None else nullcontext(stored) as ledger:
            chosen = ledger.saved_limits() | dict(limits)
            resumed, unfinished = ledger.begin(chosen), None
            ledger.store.commit()
            if content is None:
                address = absolute(given) or location
                unfinished = _crawl(address, ledger, Limits(**chosen), on_progress)
            else:
                _save_file(Path(location), content, ledger)
            ledger.end(unfinished)
        added = _summary(stored, resumed, unfinished)
        is_fruitless = not added.stored and not is_refresh
        if is_fruitless:
            _delete(store, stored.source)
        store.commit()
    if is_fruitless:
        causes = [unfinished, *added.failed.values(), *added.skipped.values()]
        raise InputError(f"cannot add {location}: {next(filter(None, causes), 'it has no page')}")
    return added


def listing(folder: GraphFolder) -> list[dict[str, Any]]:
    folder.check_format()
    reconcile(folder)
    if not store_path(folder.path).exists():
        return []
    with connect(folder.path) as store:
        store.row_factory = sqlite3.Row
        return [dict(row) for row in store.execute(LISTING, {"pdf": PDF})]


def remove(folder: GraphFolder, given: str) -> str:
    """Take a source out, with all that it stored. Gives its location."""
    if locations := [source["location"] for source in listing(folder)]:
        with changing_store(folder) as store:
            if location := _known(store, _location(given)):
                remove_store(draft_path(folder.path, location))
                _delete(store, location)
                store.commit()
                return location
    known = f"its sources are {', '.join(locations)}" if locations else "it has none"
    raise InputError(f"{given} is not a source of {folder.path}; {known}")


def _location(given: str) -> str:
    if not IS_URL.match(given.strip()):
        location = os.path.abspath(os.path.expanduser(given))
        if not location.isprintable():
            raise InputError(f"{given!a} has characters that cannot be stored; rename the file")
        return location
    address = absolute(given)
    if not address:
        raise InputError(f"{given} is not a valid http or https URL")
    if "@" in urlsplit(given).netloc:
        raise InputError("a URL's user name and password would be stored; put them in ~/.netrc")
    return page_url(address)


def _known(store: sqlite3.Connection, location: str) -> str | None:
    query = "select location from sources where rtrim(location, '/') = rtrim(?, '/')"
    row = store.execute(query, [location]).fetchone()
    return row[0] if row else None


def _delete(store: sqlite3.Connection, location: str) -> None:
    store.execute("delete from sources where location = ?", [location])
    drop_unused_bodies(store)


def _read_pdf(given: str) -> bytes:
    file = Path(given).expanduser()
    if file.is_dir():
        raise InputError(f"{given} is a folder; index one with codekb build")
    if not file.is_file():
        raise InputError(f"{given} is not a file, nor a URL that starts with http:// or https://")
    try:
        content = file.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {given}: {error.strerror}") from None
    if file.suffix.lower() != ".pdf" and b"%PDF-" not in content[:1024]:
        raise InputError(f"{given} is not a PDF; index other files with codekb build")
    return content


def _save_file(file: Path, content: bytes, ledger: Ledger) -> None:
    """Name the paper after its file alone, so that its id is the same on every machine."""
    owners = dict(ledger.store.execute("select url, source from pages where url like 'file:%'"))
    own = [url for url, source in owners.items() if source == ledger.source]
    names = (f"file:{file.name}" + (f" ({n})" if n > 1 else "") for n in count(1))
    url = own[0] if own else next(name for name in names if name not in owners)
    outcome = ledger.save(url, Fetched(str(file), PDF, None, content), {})
    ledger.record(Visit(url, str(file), 0), outcome)


def _crawl(
    address: str, ledger: Ledger, limits: Limits, on_progress: Callable[[str], None]
) -> str | None:
    """Gives the reason where the crawl stopped early."""
    from codekb.web.client import Client, StopCrawlError
    from codekb.web.crawler import Crawler

    with closing(Client(limits, on_progress)) as client:
        try:
            Crawler(address, ledger, client).run(on_progress)
        except StopCrawlError as error:
            return str(error)
    failures = ledger.reasons("failed")
    has_only_failed = failures and len(failures) == ledger.outcomes().total()
    return next(iter(failures.values())) if has_only_failed else None


def _summary(ledger: Ledger, resumed: bool, unfinished: str | None) -> Added:
    outcomes = ledger.outcomes()
    return Added(
        source=ledger.source,
        stored=ledger.page_count(),
        new=outcomes["new"],
        changed=outcomes["changed"],
        unchanged=outcomes["unchanged"],
        removed=ledger.reasons("removed"),
        failed=ledger.reasons("failed"),
        skipped=ledger.reasons("skipped"),
        over_limit=ledger.reasons("over_limit"),
        resumed=resumed,
        unfinished=unfinished,
    )
