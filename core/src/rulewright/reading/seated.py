"""A post whose author is known to hold a seat."""

from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from ..game.game import Game
from ..kernel.names import fold
from ..kernel.post import Line
from ..kernel.roster import Roster
from ..kernel.seats import Seat
from ..posts.post import Person, ThreadPost
from ..save.seen import Sighting

_ASCII_SPACES = bytes(code for code in range(128) if chr(code).isspace())


class Seated(NamedTuple):
    raw: ThreadPost
    lines: tuple[Line, ...]
    sighting: Sighting
    position: int
    """Among the players' posts in its part of the thread."""

    @property
    def latest(self) -> datetime:
        """A time with no seconds stands for the whole of its minute."""
        time = self.sighting.time
        return time if time.second else time.replace(second=59, microsecond=999_999)


def seated(raw: ThreadPost, seat: Seat, position: int, game: Game) -> Seated:
    lines, time = raw.lines(), game.zoned(raw.time)
    assert time is not None
    digest = _digest("".join([span.text for line in lines for span in line.spans]))
    return Seated(raw, lines, Sighting(raw.id, seat, digest, time, bool(raw.time.tzinfo)), position)


def _digest(text: str) -> str:
    """Of the folded text. Most posts are ASCII, which folds ten times as fast as bytes."""
    if text.isascii():
        folded = text.encode().translate(None, _ASCII_SPACES).lower()
    else:
        folded = fold.__wrapped__(text).encode(errors="replace")
    return sha256(folded).hexdigest()[:32]


def with_names(post: Seated, seats: Mapping[Person, Seat], roster: Roster) -> tuple[Line, ...]:
    """A mention shows a nickname, which the game may not know. It becomes the player's name."""
    lines = post.lines
    for person in sorted(post.raw.mentions, key=lambda person: -len(str(person))):
        seat = seats.get(person)
        if seat and roster.holder_of(str(person)) != seat:
            old, new = f"@{person}", f"@{roster.named(seat)}"
            lines = tuple(
                Line(tuple(s._replace(text=s.text.replace(old, new)) for s in line.spans))
                for line in lines
            )
    return lines


def when(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M}"
