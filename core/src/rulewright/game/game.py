"""A game in memory. Seats go in and come out as their holders' current names."""

import copy
import json
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, Protocol, Self

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from ..dice import Entered, Seeded, Source
from ..kernel.action import Action
from ..kernel.errors import InputError, Refused, Unclear
from ..kernel.event import Message
from ..kernel.names import Names
from ..kernel.roster import Roster
from ..kernel.seats import GM, Seat, Viewer
from ..kernel.setup import Setup
from ..kernel.table import Record, Table
from ..kernel.verb import Verb
from ..setup.faults import in_words
from ..setup.load import SetupLike
from .edit import cell_in, read_values
from .news import News
from .opening import Opening, opening_for, shipped_opening
from .parser import parse_action
from .rules import Rules, RulesetLike
from .verbs import Replace

_TRIAL_STEPS, _TRIAL_VIEWS = 40, 10
_KEPT = "This game is kept in a save. Change it through the save, or work on `game.copy()`."


class Outcome(NamedTuple):
    winners: list[str]


@lru_cache(maxsize=1 << 14)  # Without it, random play through `moves` is up to 3 times slower.
def _with_names(move: Action, roster: Roster) -> Action:
    return move.with_seats(roster.named)


class Keeper(Protocol):
    """The save that a game is kept in."""

    def act(
        self, name: str, action: Action | str, *, at: datetime | None, dice: Sequence[int] | None
    ) -> object: ...

    def edit(self, path: str, value: str, why: str, *, at: datetime | None) -> object: ...


class Game:
    setup: Setup | None = None
    """What the game began with. A game loaded from a snapshot does not need it."""

    outcome: Outcome | None = None
    """None while the game runs."""
    keeper: Keeper | None = None
    """While a save has it open, every change goes through that."""
    has_moved = False
    _broken = False
    _listed_for: str | None = None
    """Whose moves were last listed, if the game has not changed since. `act` trusts those."""
    _listed: tuple[Seat, list[Action], list[Action]]
    """Their seat, and the moves with names and with seats."""

    def __init__(
        self,
        rules: Rules,
        seed: bytes | Source,
        state: Any,
        record: Record,
        roster: Roster | None = None,
    ) -> None:
        self.rules = rules
        self.ruleset = rules.ruleset
        self.seed = seed
        self.table = Table(record, roster or Roster(record.holders), rules.wiring, seed)
        if state is not None:
            self.table.state = state
            self.take_stock()

    @classmethod
    def new(
        cls,
        ruleset: RulesetLike,
        setup: SetupLike = None,
        players: int | None = None,
        seed: int | bytes | Source | None = None,
        house_rules: Iterable[object] = (),
        options: Mapping[str, Any] | None = None,
        at: datetime | None = None,
    ) -> Self:
        """Starts a game on a setup (a file, a folder or its tables), or on the shipped content.

        `seed` is a number, a saved game's key, or for simulation a stream such as `dice.Seeded`.
        """
        if setup is None and not options:
            opening = shipped_opening(ruleset, None, players, tuple(house_rules))
        else:
            opening = opening_for(ruleset, setup, players, house_rules, options)
        if isinstance(seed, int):
            seed = b"%32d" % seed
        return cls.start(opening, secrets.token_bytes(32) if seed is None else seed, at)

    @classmethod
    def start(cls, opening: Opening, seed: bytes | Source, at: datetime | None = None) -> Self:
        rules, setup, roster, options, house_options = opening
        record = Record(options, roster.holders, {}, {}, 0, None, {}, [], house_options)
        game = cls(rules, seed, None, record, roster)
        game.setup, table = setup, game.table
        if at:
            table.set_time(game.zoned(at))
        table.begin_game(game.ruleset.start(setup, table))
        game.end_step()
        return game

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

    def moves(self, name: str) -> list[Action]:
        roster = self.table.roster
        seat = roster.by_name.get(name) or self.seat(name)
        moves = self.legal(seat)
        if self.rules.house_actions:
            moves += self.house_moves(seat)
        named = moves
        if self.rules.moves_name_seats:
            named = [_with_names(move, roster) for move in moves]
        self._listed_for, self._listed = name, (seat, named, moves)
        return list(named)

    def legal(self, seat: Seat, at: datetime | None = None) -> list[Action]:
        """The same moves as the ruleset knows them, with seats for names."""
        if self.outcome:
            return []
        table = self.table
        moves = self.ruleset.moves(table.state, seat)
        if self.rules.filters_moves:
            table.set_time(at)
            return [move for move in moves if table.allows(seat, move)]
        return list(moves)

    def random_move(self, seat: Seat, rng: Random, at: datetime | None = None) -> Action:
        """One of `legal`, each as likely. The hooks are asked only about the moves that come up."""
        table = self.table
        moves = list(self.ruleset.moves(table.state, seat))
        if not self.rules.filters_moves:
            return rng.choice(moves)
        table.set_time(at)
        while not table.allows(seat, move := rng.choice(moves)):
            moves.remove(move)
        return move

    def house_moves(self, seat: Seat, at: datetime | None = None) -> list[Action]:
        """The moves that the house rules add. A bot is not offered them."""
        moves = []
        for kind in self.rules.house_actions:
            for move in kind.moves(self.table, seat) if issubclass(kind, Verb) else ():
                with suppress(Refused):
                    moves.append(self.check(seat, move, at)[1])
        return moves

    @property
    def events(self) -> list[News]:
        """What happened in the last step, secrets included: see `News.text_for`."""
        roster = self.table.roster
        return [News(told, roster) for told in self.table.told]

    @property
    def opened_round(self) -> bool:
        """Whether the last step did."""
        return self.table.opened_round

    # Acting.

    def act(
        self,
        name: str,
        action: Action | str,
        *,
        at: datetime | None = None,
        dice: Sequence[int] | None = None,
    ) -> list[News]:
        """One step. `dice` are the faces of real dice. A refusal leaves the game as it was."""
        if self.keeper:
            self.keeper.act(name, action, at=at, dice=dice)
            return self.events
        listed = name == self._listed_for and at is None and self._as_listed(action)
        seat, checked = listed or self.check(name, action, at)
        if dice is None:
            self.step(seat, checked, at)
        else:
            entered = Entered(dice)
            with self.all_or_nothing():
                self.step(seat, checked, at, entered)
                entered.finish()
        return self.events if self.table.told else []

    def _as_listed(self, action: Action | str) -> tuple[Seat, Action] | None:
        """A move that `moves` has just returned needs no check, but for its time."""
        seat, named, moves = self._listed
        for place, move in enumerate(named):
            if move is action:
                if self.rules.has_deadlines:
                    self._check_time(seat, moves[place], None)
                return seat, moves[place]
        return None

    def _check_time(self, seat: Seat, action: Action, at: datetime | None) -> None:
        self.table.set_time(self.zoned(at))
        try:
            self.ruleset.check_time(self.state, seat, action, self.table)
        except Refused as refusal:
            raise self._in_names(refusal) from None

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
            if kind.by == ("player" if seat == GM else "gm"):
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

    def _check_verb(self, seat: Seat, verb: Any, at: datetime | None) -> None:
        if verb.in_play and self.outcome:
            raise Refused("The game is over.", public=True)
        self.table.set_time(self.zoned(at))
        verb.check(self.table, seat)
        if verb.in_play:
            self.table.check(seat, verb)

    def step(
        self,
        seat: Seat,
        action: Any,
        at: datetime | None = None,
        entered: Source | None = None,
        *,
        one_stream: bool = False,
    ) -> None:
        """Applies an action that `check` or `legal` has returned.

        `one_stream` is for playing a step of save format 1 again, when no dice had an owner.
        """
        if self.keeper:
            raise InputError(_KEPT)
        table, self._listed_for, self.has_moved = self.table, None, True
        table.begin_step(at and self.zoned(at), entered, None if one_stream else seat)
        if type(action) in self.rules.verbs:
            self._carry_out(seat, action)
            return
        self._broken = True
        self.ruleset.apply(table.state, seat, action, table)
        if "after_action" in table.hooks:
            table.call("after_action", seat, action)
        self.end_step()
        self._broken = False

    def _carry_out(self, seat: Seat, verb: Verb) -> None:
        try:
            if not verb.in_play:
                verb.carry_out(self.table, seat)
                if isinstance(verb, Replace):
                    self.ruleset.replaced(self.state, verb.old, self.table)
                self.take_stock()
                return
            with self.all_or_nothing():
                verb.carry_out(self.table, seat)
                self.table.call("after_action", seat, verb)
        except Refused as refusal:
            raise self._in_names(refusal) from None

    def end_step(self) -> None:
        """Follows up the damage that has landed. If the game is over, its open turns end."""
        table = self.table
        while True:
            while table.needs_follow_up:
                table.needs_follow_up = False
                table.trigger("The damage of this step")
                self.ruleset.follow_up(table.state, table)
            self.take_stock()
            if not (self.outcome and table.record.turns):
                return
            table.end_turn(*table.record.turns[-1])

    def edit(
        self, path: str, value: str, why: str = "", *, at: datetime | None = None
    ) -> list[News]:
        """Overrides one value, such as `players.Dan.hp`. A bad one leaves the game as it was."""
        if self.keeper:
            self.keeper.edit(path, value, why, at=at)
            return self.events
        snapshot, roster, before = self.snapshot(), self.roster, self.copy()
        cell = cell_in(snapshot, path, roster)
        old, problem, reason = cell.value, "", ""
        for meant in read_values(value, old, roster):
            cell.holder[cell.key] = meant
            change = " → ".join(json.dumps(each, ensure_ascii=False) for each in (old, meant))
            told = f"Edited {cell.path}: {change}" + (f" ({why})" if why else "")
            try:
                with self.all_or_nothing():
                    self.restore(snapshot)
                    self.table.begin_step(self.zoned(at), None)
                    self.table.tell(Message(told), to=GM)
                    self._follow_edit(before)
                return self.events
            except ValidationError as error:
                problem = problem or in_words(error.errors()[0])
            except Refused as refusal:
                reason = reason or refusal.reason
        raise InputError(roster.named(f"{cell.path}: {reason or problem}"))

    def _follow_edit(self, before: Self) -> None:
        """A value of the right type may not fit the rest, in more ways than a ruleset checks."""
        with suppress(LookupError, StopIteration, ArithmeticError):
            self.ruleset.edited(self.state, self.table)
            if self._plays_on() or not before._plays_on():
                return
        raise Refused("the game could not go on with that value, as it does not fit the rest.")

    def _plays_on(self) -> bool:
        """Whether a copy can be shown, saved and played for a while."""
        rng = Random(0)
        try:
            trial = type(self)(self.rules, Seeded(0), *self.rules.load(self.snapshot()))
            for viewer in (None, GM, *trial.table.seats[:_TRIAL_VIEWS]):
                trial.ruleset.show(trial.ruleset.view(trial.state, viewer))
            for _ in range(_TRIAL_STEPS):
                if waiting := trial.waiting_on:
                    trial.act(waiting[0], rng.choice(trial.moves(waiting[0])))
            trial.restore(trial.snapshot())
        except Exception:
            return False
        return True

    def take_stock(self) -> None:
        """Brings `outcome` up to date, after any change to the state."""
        self._listed_for = None
        winners = self.ruleset.outcome(self.table.state)
        self.outcome = None if winners is None else Outcome(self._names(winners))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """A change to the state, which is taken back if it raises."""
        before = self.snapshot()
        try:
            yield
            self.end_step()
        except Exception:
            self.restore(before)
            raise

    # Copies.

    def snapshot(self) -> dict[str, Any]:
        """All that changes in a game, as JSON values."""
        return self.rules.dump(self.state, self.table.record)

    def restore(self, snapshot: dict[str, Any]) -> None:
        if self.keeper:
            raise InputError(_KEPT)
        self.become(type(self)(self.rules, self.seed, *self.rules.load(snapshot)))

    def become(self, other: "Game") -> None:
        other.table.number_stream = self.table.number_stream
        self.table, self.outcome, self._broken = other.table, other.outcome, False
        self._listed_for, self.has_moved = None, True

    def copy(self) -> Self:
        """A game that goes on from here by itself, with the same dice."""
        state, seed = copy.deepcopy((self.state, self.seed))
        return type(self)(self.rules, seed, state, self.table.record.copy(), self.roster)

    def guess(self, name: str | None, rng: Random, dice: Source | None = None) -> Self:
        """A copy with new dice, in which all that the viewer cannot see is dealt again."""
        state = self.ruleset.guess(self.state, self.viewer(name), rng)
        state = copy.deepcopy(self.state) if state is None else state
        record = self.table.record.copy()
        record.adjustments.clear()
        return type(self)(self.rules, dice or rng.randbytes(32), state, record, self.roster)

    # Names and seats.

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

    def parse(self, text: str, seat: Seat) -> Action:
        """The action that a seat means by these words; raises `Unclear`."""
        targets = self.ruleset.targets(self.state)
        meanings = targets if isinstance(targets, Mapping) else {name: name for name in targets}
        spellings = {self.roster.named(spelling): key for spelling, key in meanings.items()}
        context = self.state, seat, self.roster.players, Names(spellings)
        try:
            return parse_action(text, self.rules.actions_for(seat), *context)
        except Unclear as unclear:
            # It may be somebody else's verb, and `check` can then say whose.
            try:
                return parse_action(text, self.rules.actions, *context)
            except Unclear:
                raise unclear from None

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
