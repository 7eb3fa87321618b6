"""All that can be asked of a game without changing it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from random import Random
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from ..kernel.action import Action
from ..kernel.errors import InputError, Refused, Unclear
from ..kernel.roster import Roster
from ..kernel.ruleset import Ruleset
from ..kernel.seats import GM, Seat, Viewer
from ..kernel.table import Table
from ..kernel.verb import Verb
from .news import News
from .parser import names_of, parse_action
from .rules import Rules, may_take


class Outcome(NamedTuple):
    winners: list[str]


class ReadOnlyGame:
    """The half of `Game` that only looks. Seats go in and come out as their holders' names."""

    rules: Rules
    ruleset: Ruleset[Any]
    table: Table
    outcome: Outcome | None = None
    """None while the game runs."""
    _broken = False
    """A step has failed half-way."""

    # Looking.

    @property
    def state(self) -> Any:
        return self.table.state

    @property
    def roster(self) -> Roster:
        return self.table.roster

    @property
    def players(self) -> list[str]:
        return self._names(self.table.seats)

    @property
    def winners(self) -> list[str]:
        """The players who have won, by themselves or with their side."""
        won = self.ruleset.outcome(self.state) or ()
        side = self.ruleset.side
        return self._names(s for s in self.table.seats if s in won or side(self.state, s) in won)

    @property
    def waiting_on(self) -> list[str]:
        """Who owes an action. This is the GM's knowledge: others get `seems_waiting_on`."""
        if self.outcome:
            return []
        return self._names(self.ruleset.waiting_on(self.table.state))

    def seems_waiting_on(self, name: str | None = None) -> list[str]:
        viewer = self.viewer(name)
        if viewer == GM or self.outcome:
            return self.waiting_on
        return self._names(self.ruleset.seems_waiting_on(self.state, viewer))

    def view(self, name: str | None = None) -> Any:
        """What a player, `gm` or the public (None) may know, as JSON values."""
        view = self.ruleset.view(self.state, self.viewer(name))
        return self.named(to_jsonable_python(view))

    @property
    def events(self) -> list[News]:
        """What happened in the last step, secrets included: see `News.text_for`."""
        roster = self.table.roster
        return [News(told, roster) for told in self.table.told]

    @property
    def opened_round(self) -> bool:
        """Whether the last step did."""
        return self.table.opened_round

    def snapshot(self) -> dict[str, Any]:
        """All that changes in a game, as JSON values."""
        return self.rules.dump(self.state, self.table.record)

    # What may be done.

    def legal(self, seat: Seat, at: datetime | None = None) -> list[Action]:
        """The same moves as the ruleset knows them, with seats for names."""
        if self.outcome:
            return []
        table = self.table
        moves = self.ruleset.moves(table.state, seat)
        if self.rules.filters_moves:
            table.set_time(at)
            trusted = self.rules.trusted_moves
            return [move for move in moves if type(move) in trusted or table.allows(seat, move)]
        return list(moves)

    def random_move(self, seat: Seat, rng: Random, at: datetime | None = None) -> Action:
        """One of `legal`, each as likely. The hooks are asked only about the moves that come up."""
        table = self.table
        moves = list(self.ruleset.moves(table.state, seat))
        if not self.rules.filters_moves:
            return rng.choice(moves)
        table.set_time(at)
        while True:
            move = rng.choice(moves)
            if type(move) in self.rules.trusted_moves or table.allows(seat, move):
                return move
            moves.remove(move)

    def house_moves(self, seat: Seat, at: datetime | None = None) -> list[Action]:
        """The moves that the house rules add. A bot is not offered them."""
        moves = []
        for kind in self.rules.house_actions:
            if not issubclass(kind, Verb):
                continue
            for move in kind.moves(self.table, seat):
                with suppress(Refused):
                    moves.append(self.check(seat, move, at)[1])
        return moves

    def parse(self, text: str, seat: Seat) -> Action:
        """The action that a seat means by these words; raises `Unclear`."""
        targets = self.ruleset.targets(self.state)
        meanings = targets if isinstance(targets, Mapping) else {name: name for name in targets}
        spellings = {self.roster.named(spelling): key for spelling, key in meanings.items()}
        context = self.state, seat, self.roster.players, names_of(spellings)
        try:
            return parse_action(text, self.rules.actions_for(seat), *context)
        except Unclear as unclear:
            # It may be somebody else's verb, and `check` can then say whose.
            try:
                return parse_action(text, self.rules.actions, *context)
            except Unclear:
                raise unclear from None

    def check(
        self, name: str, action: Action | str, at: datetime | None = None
    ) -> tuple[Seat, Action]:
        """Raises `Refused`, or returns the seat and the action as the ruleset knows them."""
        if self._broken:
            raise RuntimeError("a step failed half-way, so this game's state cannot be trusted")
        table = self.table
        seat = table.roster.by_name.get(name) or self.seat(name)
        try:
            if isinstance(action, str):
                action = self.parse(action, seat)
            elif self.rules.moves_name_seats or seat == GM:
                action = action.with_seats(self._seat_if_player)
            kind = type(action)
            if kind not in self.rules.actions and not issubclass(kind, self.rules.actions):
                raise Refused(
                    f'"{action}" is an action of another ruleset. Give its words instead.'
                )
            if not may_take(seat, kind):
                whose = "a player: act as one of them" if seat == GM else "the GM"
                raise Refused(f'"{action}" is for {whose}.', public=True)
            if kind in self.rules.verbs:
                self._check_verb(seat, action, at)
                return seat, action
            if self.outcome:
                raise Refused("The game is over.", public=True)
            if self.rules.has_deadlines:
                self._check_time(seat, action, at)
            self.ruleset.check(table.state, seat, action)
            if "check_action" in table.hooks:
                table.set_time(self.zoned(at))
                table.check(seat, action)
        except Refused as refusal:
            raise self._in_names(refusal) from None
        return seat, action

    def _check_time(self, seat: Seat, action: Action, at: datetime | None) -> None:
        self.table.set_time(self.zoned(at))
        try:
            self.ruleset.check_time(self.state, seat, action, self.table)
        except Refused as refusal:
            raise self._in_names(refusal) from None

    def _check_verb(self, seat: Seat, verb: Any, at: datetime | None) -> None:
        if verb.in_play and self.outcome:
            raise Refused("The game is over.", public=True)
        self.table.set_time(self.zoned(at))
        verb.check(self.table, seat)
        if verb.in_play:
            self.table.check(seat, verb)

    # Names, seats and times.

    def seat(self, name: str) -> Seat:
        """The seat of a player or `gm`, by name, alias or the unique beginning of one."""
        seat = Seat(name) if name in self.roster.holders else self.roster.holder_of(name)
        try:
            return seat or Seat(self.roster.players.find(name, "player"))
        except Unclear as unclear:
            raise InputError(self.roster.named(unclear.reason)) from None

    def viewer(self, name: str | None) -> Viewer:
        return None if name is None else self.seat(name)

    def named(self, value: Any) -> Any:
        """A text, a JSON value or a block, with each seat in it as its holder's name."""
        if isinstance(value, str):
            return self.roster.named(value)
        if isinstance(value, dict):
            return {self.named(key): self.named(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return getattr(value, "_make", list)(map(self.named, value))
        return value

    def zoned(self, time: datetime | None) -> datetime | None:
        """A time with no zone is in the game's."""
        if time is None or time.tzinfo:
            return time
        zone = self.table.record.options.timezone
        if zone == "UTC":
            return time.replace(tzinfo=UTC)
        from zoneinfo import ZoneInfo

        return time.replace(tzinfo=ZoneInfo(zone))

    def _seat_if_player(self, name: str) -> str:
        return self.roster.players.same(name) or name

    def _in_names(self, refusal: Refused) -> Refused:
        refusal.args = (self.roster.named(refusal.reason),)
        return refusal

    def _names(self, seats: Iterable[str]) -> list[str]:
        roster, names = self.table.roster, []
        for seat in seats:  # Twice as fast as a comprehension, for the usual single seat.
            names.append(roster.names.get(seat) or roster.named(seat))
        return names
