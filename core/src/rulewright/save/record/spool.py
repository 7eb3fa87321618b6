"""Reading a thread's files to their end, before the save is locked."""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from datetime import datetime
from hashlib import sha256
from typing import IO, NamedTuple

from ...kernel.names import fold
from ...kernel.post import Line
from ...posts.post import StatedZone, ThreadPost
from .inputs import Words

_POSTS_A_BATCH = 5000
_CHARACTERS_A_BATCH = 2_000_000
_POSTS_IN_MEMORY, _CHARACTERS_IN_MEMORY = 50_000, 15_000_000
_ASCII_SPACES = bytes(code for code in range(128) if chr(code).isspace())
_FLAGS = (
    "edited",
    "unstyled",
    "relative_day",
    "ambiguous_date",
    "place",
    "link",
    "channel",
    "mentions",
    "goes_on",
)


class Parsed(NamedTuple):
    words: Words
    time: datetime
    site_id: str | None
    digest: str
    deleted: bool
    stated_zone: StatedZone | None


Batch = tuple[int, list[Parsed]]
"""Some posts, and the number of their file."""


class Spool(ExitStack):
    """A thread in batches. Those of a very long one wait in a temporary file."""

    def __init__(self) -> None:
        super().__init__()
        self._kept: list[Batch] = []
        self._overflow: IO[bytes] | None = None
        self._on_disk = self._posts = self._characters = 0

    def fill(self, files: Iterable[Iterable[ThreadPost]], *, private: bool) -> None:
        for number, posts in enumerate(files):
            batch: list[Parsed] = []
            size = 0
            for post in posts:
                # The posts of one minute stay together, so that an edit can be told from them.
                fullness = max(len(batch) / _POSTS_A_BATCH, size / _CHARACTERS_A_BATCH)
                if fullness >= 2 or (fullness >= 1 and post.time != batch[-1].time):
                    self._put((number, batch), size)
                    batch, size = [], 0
                batch.append(_parsed(post, private))
                size += len(post.text)
            if batch:
                self._put((number, batch), size)

    def _put(self, batch: Batch, characters: int) -> None:
        self._posts += len(batch[1])
        self._characters += characters
        if self._posts <= _POSTS_IN_MEMORY and self._characters <= _CHARACTERS_IN_MEMORY:
            self._kept.append(batch)
            return
        from tempfile import TemporaryFile

        self._overflow = self._overflow or self.enter_context(TemporaryFile())  # noqa: SIM115
        pickle.dump(batch, self._overflow)
        self._on_disk += 1

    @property
    def fits_in_memory(self) -> bool:
        return self._overflow is None

    def batches(self) -> Iterator[Batch]:
        while self._kept:
            yield self._kept.pop(0)
        if self._overflow:
            self._overflow.seek(0)
            for _ in range(self._on_disk):
                yield pickle.load(self._overflow)


def _parsed(post: ThreadPost, private: bool) -> Parsed:
    lines = post.lines()
    about = {flag: value for flag in _FLAGS if (value := getattr(post, flag))}
    if private:
        about["private"] = True
    words = Words(post.person, lines, about)
    return Parsed(words, post.time, post.id, digest_of(lines), post.deleted, post.stated_zone)


def digest_of(lines: Iterable[Line]) -> str:
    """Of the words without markup, case or spacing. Saves hold it, so it never changes."""
    text = "".join([span.text for line in lines for span in line.spans])
    if text.isascii():  # Most posts are, and bytes fold ten times as fast.
        folded = text.encode().translate(None, _ASCII_SPACES).lower()
    else:
        folded = fold(text).encode(errors="replace")
    return sha256(folded).hexdigest()[:32]
