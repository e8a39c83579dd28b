"""Refresh a source in a draft of its rows, which replaces them only if it loses little."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from codekb.errors import InputError
from codekb.web.ledger import Ledger
from codekb.web.losses import SIGN_IN, lost_pages
from codekb_extract.subjects.web.store import is_sound, open_store, remove_store, store_path


@contextmanager
def draft_of(stored: Ledger, kb_dir: Path, *, accept_loss: bool) -> Iterator[Ledger]:
    """A ledger to crawl into. Its file outlasts a process that is killed, so the crawl resumes."""
    file = draft_path(kb_dir, stored.source)
    if not is_sound(file):
        remove_store(file)
    try:
        with open_store(file) as store:
            draft = Ledger(store, stored.source)
            if draft.is_unfinished():
                _put_off_losses(stored, draft)  # The site may have come back since.
            else:
                draft.replace_with(stored)
            store.commit()
            try:
                yield draft
            except KeyboardInterrupt:
                store.rollback()
                _apply(draft, stored, accept_loss)
                raise
            _apply(draft, stored, accept_loss)
    finally:
        remove_store(file)


def draft_path(kb_dir: Path, source: str) -> Path:
    name = hashlib.sha256(source.encode()).hexdigest()[:16]
    return store_path(kb_dir).with_name(f"refresh-{name}.sqlite")


def _apply(draft: Ledger, stored: Ledger, accept_loss: bool) -> None:
    if not accept_loss:
        if draft.is_unfinished():
            _put_off_losses(stored, draft)
        else:
            _refuse_large_loss(stored, lost_pages(stored, draft))
    stored.replace_with(draft)
    stored.store.commit()


def _put_off_losses(stored: Ledger, draft: Ledger) -> None:
    """Only a whole crawl can be judged, so these pages stay and are asked for again."""
    for url in lost_pages(stored, draft):
        draft.put_back(url, stored)


def _refuse_large_loss(stored: Ledger, lost: Mapping[str, str]) -> None:
    total, causes = stored.page_count(), Counter(lost.values())
    if len(lost) > total / 2 or SIGN_IN in causes:
        cause = SIGN_IN if SIGN_IN in causes else causes.most_common(1)[0][0]
        example = next(url for url in lost if lost[url] == cause)
        raise InputError(
            f"refreshing {stored.source} would lose {len(lost):,} of its {total:,} stored pages "
            f"({example}: {cause}), so nothing was changed. If the site has moved, add its new "
            "URL and remove this one; to take it as it is now, pass --accept-loss"
        )
