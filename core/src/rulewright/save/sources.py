"""Reading files and forums' addresses into a saved game."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from ..posts.fetch import Fetched, fetch_pages
from ..posts.file import ThreadFile
from ..posts.thread import read_threads
from ..report.done import Reading
from .saved import SavedGame

_BOOKMARKS = "threads.bookmarks"
"""For each address, the last page that was read and how many posts it had."""


def read_sources(
    saved: SavedGame,
    sources: Iterable[Path | ThreadFile | str],
    *,
    private: bool = False,
    until: datetime | None = None,
    rewrite: bool = False,
    dry_run: bool = False,
    from_start: bool = False,
) -> Reading:
    """One `read` of files and folders, and of addresses, which are given as strings.

    A thread that has been fetched before is fetched from the page at which it then stopped.
    """
    sources = list(sources)
    day_first = saved.game.table.record.options.day_first
    bookmarks = {} if from_start else saved.recall(_BOOKMARKS, {})
    fetches = {
        address: _resume(saved, bookmarks.get(address), day_first, private)
        or fetch_pages(address, day_first)
        for address in sources
        if isinstance(address, str)
    }
    files = read_threads([each for each in sources if not isinstance(each, str)], day_first)
    pages = [page for fetched in fetches.values() for page in fetched.pages]
    done = saved.read(
        *files, *pages, private=private, until=until, rewrite=rewrite, dry_run=dry_run
    )
    for address, fetched in fetches.items():
        if fetched.unfinished:
            done.notes.append(f"The thread was not read to its end. {fetched.unfinished}")
        if not dry_run and not done.left_for_later:
            bookmark = [fetched.addresses[-1], sum(not post.deleted for post in fetched.pages[-1])]
            with saved.transaction():
                saved.remember(_BOOKMARKS, saved.recall(_BOOKMARKS, {}) | {address: bookmark})
    return done


def _resume(
    saved: SavedGame, bookmark: tuple[str, int] | None, day_first: bool | None, private: bool
) -> Fetched | None:
    """Nothing, if the marked page no longer joins on to what the game has read.

    That happens when the read was undone, or when the forum has moved posts between pages.
    """
    if bookmark is None:
        return None
    address, count = bookmark
    fetched = fetch_pages(address, day_first)
    trial = saved.read(fetched.pages[0][:count], private=private, dry_run=True)
    return fetched if trial.read_before >= count else None
