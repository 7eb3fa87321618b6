"""Who holds each seat."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from .action import Action
from .errors import Refused
from .names import Names, fold
from .seats import GM, Seat

# A seat id is its first holder's name between two noncharacters, which Unicode keeps for a
# program's own use. So it can be found in any text, and shown as the name of the day.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_MOST_MOVES_KEPT = 1 << 14
_SEAT = re.compile(f"{_OPEN}[^{_OPEN}{_CLOSE}]*{_CLOSE}")


@dataclass(frozen=True, slots=True)
class Holder:
    name: str
    aliases: tuple[str, ...] = ()
    former: tuple[str, ...] = ()
    """The names of earlier holders. They still point to the seat, but cannot post for it."""


class Roster:
    """Names, aliases and account ids. It keeps them in `holders`, which is saved."""

    shared = False
    """Many games have this one. `Table.own_roster` gives one that may be changed."""

    def __init__(self, holders: dict[Seat, Holder]) -> None:
        self.holders = holders
        holders.setdefault(GM, Holder(GM))
        self._taken = {fold(s): seat for seat, h in holders.items() for s in (h.name, *h.aliases)}
        self._players: Names | None = None
        self.seats = [seat for seat in holders if seat != GM]
        self.names: dict[str, str] = {seat: holder.name for seat, holder in holders.items()}
        self.by_name = {holder.name: seat for seat, holder in holders.items()}
        self._moves: dict[int, tuple[Action, Action]] = {}
        """By the id() of a move: that move, which keeps its id from being reused, and its copy."""

    def __getstate__(self) -> dict[str, object]:
        """An id means nothing in another process."""
        return vars(self) | {"_moves": {}}

    @property
    def players(self) -> Names:
        """Every way to name a player, for finding a target."""
        if self._players is None:
            seated = [(seat, holder) for seat, holder in self.holders.items() if seat != GM]
            former = {name: seat for seat, holder in seated for name in holder.former}
            current = {name: seat for seat, h in seated for name in (h.name, *h.aliases)}
            self._players = Names(former | current)
        return self._players

    def holder_of(self, name: str) -> Seat | None:
        """The seat of the person with just this name, alias or account id."""
        return self._taken.get(fold(name))

    def named(self, text: str) -> str:
        """`text` with each seat as its holder's name."""
        return _SEAT.sub(self._name_in, text) if _OPEN in text else text

    def named_moves(self, moves: Iterable[Action]) -> list[Action]:
        """Each with names for its seats. Keeping them makes random play up to 3 times as fast."""
        known = self._moves.get
        return [(known(id(move)) or self._keep_named(move))[1] for move in moves]

    def _keep_named(self, move: Action) -> tuple[Action, Action]:
        if len(self._moves) >= _MOST_MOVES_KEPT:
            self._moves.clear()
        self._moves[id(move)] = pair = move, move.with_seats(self.named)
        return pair

    def _name_in(self, match: re.Match[str]) -> str:
        return self.names.get(match[0]) or match[0][1:-1]

    def check_free(self, name: str, seat: Seat | None = None) -> None:
        """Refuses a name that belongs to a seat other than `seat`."""
        if not fold(name) or _OPEN in name or _CLOSE in name:
            raise Refused(f'"{name}" cannot be a name.', public=True)
        if (holder := self.holder_of(name)) not in (None, seat):
            raise Refused(f'"{name}" already means {holder}. Choose another name.', public=True)

    def add(self, name: str, aliases: Iterable[str] = ()) -> Seat:
        self._claim(name, None)
        seat = Seat(f"{_OPEN}{name}{_CLOSE}")
        if seat in self.holders:
            seat = Seat(f"{_OPEN}{name} {len(self.holders)}{_CLOSE}")
        self.holders[seat] = Holder(name)
        self.seats.append(seat)
        self._take(name, seat)
        for alias in aliases:
            self.alias(seat, alias)
        return seat

    def alias(self, seat: Seat, other: str) -> None:
        self._claim(other, seat)
        holder = self.holders[seat]
        self.holders[seat] = replace(holder, aliases=(*holder.aliases, other))
        self._take(other, seat)

    def drop_alias(self, seat: Seat, other: str) -> None:
        self._claim(other, seat)
        holder = self.holders[seat]
        kept = tuple(alias for alias in holder.aliases if fold(alias) != fold(other))
        self.holders[seat] = replace(holder, aliases=kept)
        self._taken.pop(fold(other), None)
        self._take(holder.name, seat)

    def replace(self, seat: Seat, name: str) -> None:
        self._claim(name, seat)
        old = self.holders[seat]
        for spelling in (old.name, *old.aliases):
            self._taken.pop(fold(spelling), None)
        self.holders[seat] = Holder(name, former=(*old.former, old.name, *old.aliases))
        del self.by_name[old.name]
        self._take(name, seat)

    def _claim(self, name: str, seat: Seat | None) -> None:
        if self.shared:
            raise RuntimeError("games share this roster: use table.seat or table.own_roster")
        self.check_free(name, seat)

    def _take(self, name: str, seat: Seat) -> None:
        self._taken[fold(name)] = seat
        self.names[seat] = self.holders[seat].name
        self.by_name[self.names[seat]] = seat
        self._players = None
        self._moves.clear()
