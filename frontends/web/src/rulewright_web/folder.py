"""The saves in a folder, and the pages that are open on each."""

import asyncio
import logging
import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from time import monotonic
from typing import TypeVar

from anyio import to_thread

from rulewright import GM, InputError, SavedGame
from rulewright.schedule import advance_if_due, next_check, schedule_of

from .bots import Bots
from .links import GmLinks, hashed, live_links, viewers
from .tags import Common, tag_of
from .traffic import Traffic

ENDING = ".game"
_LOOK_SECONDS = 0.5
"""How often the folder is looked at, for the changes that other programs make."""
_IDLE_SECONDS = 10
"""A save is closed after this long, since Windows lets nobody move a file that is open."""
_BOT_PAUSE_SECONDS = 0.02
_MOST_BOT_MOVES = 10_000

log = logging.getLogger("rulewright.web")
_T = TypeVar("_T")


@dataclass(eq=False)
class Stream:
    """One open page."""

    place: str
    secret: str
    sender: str
    tag: str | None = ""
    """None once its link is dead."""
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Served:
    """One save. All work on it is done off the event loop, one piece at a time."""

    def __init__(self, path: Path, gm_links: GmLinks, traffic: Traffic) -> None:
        self.path, self.gm_links, self.traffic = path, gm_links, traffic
        self.streams: set[Stream] = set()
        self.bots = Bots()
        self.trouble = ""
        """For the GM: why the game cannot go on by itself."""
        self.seen: tuple[int, int] | None = None
        """The file's time and size when it was last tended."""
        self.due: datetime | None = None
        self._lock = asyncio.Lock()
        self._closing = ExitStack()
        self._saved: SavedGame | None = None
        self._inode, self._used = 0, 0.0
        self._tending: asyncio.Task[None] | None = None
        self._untended = False

    async def run(self, work: Callable[[SavedGame], _T]) -> _T:
        async with self._lock:
            return await to_thread.run_sync(lambda: work(self._open()))

    async def run_for_pages(self, work: Callable[[SavedGame], _T]) -> _T:
        async with self.traffic.page():
            return await self.run(work)

    async def run_aside(self, work: Callable[[SavedGame], _T]) -> _T:
        """Slow work, such as fetching a thread, while the players go on."""

        def aside() -> _T:
            with SavedGame.open(self.path, write=True) as saved:
                return work(saved)

        return await to_thread.run_sync(aside)

    def _open(self) -> SavedGame:
        inode = self.path.stat().st_ino
        if self._saved is None or inode != self._inode:  # A backup may have been put in its place.
            self.close()
            self._saved = self._closing.enter_context(SavedGame.open(self.path, write=True))
        self._inode, self._used = inode, monotonic()
        return self._saved

    def close(self) -> None:
        self._saved = None
        self._closing.close()

    def close_if_idle(self) -> None:
        if self._saved and not self._lock.locked() and monotonic() > self._used + _IDLE_SECONDS:
            self.close()

    def admits(self, links: dict[str, str], place: str, secret: str) -> bool:
        return self.gm_links.admit(secret) or links.get(place) == hashed(secret)

    def tend(self) -> None:
        """Soon: tells the open pages what has changed, and lets the bots move."""
        self._untended = True
        if self._tending is None or self._tending.done():
            self._tending = asyncio.create_task(self._tend())

    async def _tend(self) -> None:
        for _ in range(_MOST_BOT_MOVES):
            self._untended = False
            try:
                self.seen = signature(self.path.stat())
                await self._update_pages()
                moved = await self.run(self._go_on)
                self.trouble = ""
            except Exception as error:
                self.trouble, moved = f"{type(error).__name__}: {error}", False
                log.error("%s: %s", self.path, error, exc_info=not isinstance(error, InputError))
            if moved:
                await asyncio.sleep(_BOT_PAUSE_SECONDS)
            elif not self._untended:
                return

    def _go_on(self, saved: SavedGame) -> bool:
        """Makes a step that is due, or a bot's. Returns whether it did."""
        now, self.due = datetime.now(UTC), None
        if schedule_of(saved).advance and advance_if_due(saved, now):
            return True
        self.due = next_check(saved, now)
        return self.bots.move(saved)

    async def _update_pages(self) -> None:
        streams = list(self.streams)
        if not streams:
            return
        tags = await self.run_for_pages(lambda saved: self._tags(saved, streams))
        for stream, tag in zip(streams, tags, strict=True):
            if tag != stream.tag:
                stream.tag = tag
                stream.changed.set()

    def _tags(self, saved: SavedGame, streams: list[Stream]) -> list[str | None]:
        links, common = live_links(saved), Common.of(saved)
        places = {**viewers(saved), GM: GM}
        tags: dict[str, str] = {}
        for place in {stream.place for stream in streams} & places.keys():
            try:
                tags[place] = tag_of(saved, places[place], common)
            except Exception:  # A fault in one viewer's view must not stop the others' updates.
                tags[place] = "fault"
        return [
            tags.get(s.place) if self.admits(links, s.place, s.secret) else None for s in streams
        ]


def signature(status: os.stat_result) -> tuple[int, int]:
    return status.st_mtime_ns, status.st_size


class Folder:
    def __init__(self, path: Path) -> None:
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{path}: this cannot be a folder: {error.strerror}.") from error
        self.path, self.gm_links, self.traffic = path, GmLinks(path), Traffic()
        self.games: dict[str, Served] = {}

    async def find(self, name: str) -> Served | None:
        if name not in self.games:
            await self.look()
        return self.games.get(name)

    async def look(self) -> None:
        """Tends each game that is new, has changed, or has something due."""
        found = await to_thread.run_sync(self._signatures)
        for name, now in found.items():
            if name not in self.games:
                self.games[name] = Served(
                    self.path / f"{name}{ENDING}", self.gm_links, self.traffic
                )
            game = self.games[name]
            if game.seen != now or (game.due and game.due <= datetime.now(UTC)):
                game.seen, game.due = now, None
                game.tend()
        for name, game in self.games.items():
            game.close_if_idle()
            if name not in found:
                game.seen = None

    def _signatures(self) -> dict[str, tuple[int, int]]:
        found = {}
        with suppress(OSError), os.scandir(self.path) as entries:
            for entry in entries:
                # Not the entry's own `stat`: on Windows, that lags behind a file that is open.
                with suppress(OSError):
                    if entry.name.endswith(ENDING) and entry.is_file():
                        status = Path(entry).stat()
                        if status.st_size:  # A save is empty while `new` is making it.
                            found[entry.name.removesuffix(ENDING)] = signature(status)
        return found

    async def watch(self) -> None:
        while True:
            await self.look()
            await asyncio.sleep(_LOOK_SECONDS)
