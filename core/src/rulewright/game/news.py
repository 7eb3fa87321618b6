"""Events as their readers get them."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from ..blocks import Block
from ..kernel.roster import Roster
from ..kernel.seats import EVERYONE, GM, Seat, Viewer, may_see, seats_in
from ..kernel.table import Told


class LogEntry(NamedTuple):
    """An event in words, as it is saved. Its seats are not yet names."""

    kind: str
    text: str
    to: tuple[Seat, ...] | None
    details: Mapping[str, str]
    """By seat; the empty key is for everyone else."""
    block: Block | None = None
    routine: bool = False
    provisional: bool = False

    @classmethod
    def of(cls, told: Told) -> Self:
        event, to = told
        details = {viewer or "": words for viewer, words in event.details().items() if words}
        seats = None if to is EVERYONE else tuple(seats_in(to))
        return cls(
            event.log_kind,
            event.text(),
            seats,
            details,
            event.block(),
            event.routine,
            event.provisional,
        )

    def seen_by(self, viewer: Viewer) -> bool:
        return may_see(viewer, self.to)

    def detail(self, viewer: Viewer) -> str:
        return self.details.get(viewer or "") or self.details.get("", "")

    def read_by(self, viewer: Viewer) -> str:
        detail = self.detail(viewer)
        return f"{self.text} [{detail}]" if detail else self.text


class News:
    """One event, as `Game.act` returns it."""

    __slots__ = ("_roster", "event", "to")

    def __init__(self, told: Told, roster: Roster) -> None:
        self.event, self.to = told
        self._roster = roster

    @property
    def kind(self) -> str:
        return self.event.log_kind

    @property
    def public(self) -> bool:
        return self.to is EVERYONE

    @property
    def text(self) -> str:
        """What everyone in its audience is told."""
        return self._roster.named(self.event.text())

    def text_for(self, name: str | None) -> str | None:
        """What a player, `gm` or the public (None) reads, with details; None if they may not."""
        viewer = self._roster.holder_of(name) if name else None
        entry = LogEntry.of((self.event, self.to))
        return self._roster.named(entry.read_by(viewer)) if entry.seen_by(viewer) else None

    def __repr__(self) -> str:
        return f"<{self.kind}: {self.text_for(GM)}>"
