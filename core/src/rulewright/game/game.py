"""A game in memory, and all that changes it."""

import copy
import json
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from random import Random
from typing import Any, Protocol, Self

from pydantic import ValidationError

from ..dice import Entered, Seeded, Source
from ..kernel.action import Action
from ..kernel.errors import InputError, Refused
from ..kernel.event import Message
from ..kernel.roster import Roster
from ..kernel.seats import GM, Seat
from ..kernel.setup import Setup
from ..kernel.table import Table, TableRecord
from ..kernel.verb import Verb
from ..setup.faults import in_words
from ..setup.load import SetupLike
from .edit import cell_in, read_values
from .news import News
from .opening import Opening, opening_for, shipped_opening
from .read_only import Outcome, ReadOnlyGame
from .rules import Rules, RulesetLike
from .verbs import Replace

_TRIAL_STEPS, _TRIAL_VIEWS = 40, 10
_KEPT = "This game is kept in a save. Change it through the save, or work on `game.copy()`."


class Keeper(Protocol):
    """The save that a game is kept in."""

    def act(
        self, name: str, action: Action | str, *, at: datetime | None, dice: Sequence[int] | None
    ) -> object: ...

    def edit(self, path: str, value: str, why: str, *, at: datetime | None) -> object: ...


class Game(ReadOnlyGame):
    setup: Setup | None = None
    """What the game began with. A game loaded from a snapshot does not need it."""
    keeper: Keeper | None = None
    """While a save has it open, every change goes through that."""
    has_moved = False
    _listed_for: str | None = None
    """Whose moves were listed last, if the game has not changed since."""
    _listed: tuple[Seat, list[Action], list[Action]]
    """Their seat and those moves, first with names and then with seats. `act` trusts them."""

    def __init__(
        self,
        rules: Rules,
        seed: bytes | Source,
        state: Any,
        record: TableRecord,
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
        record = TableRecord(options, roster.holders, {}, {}, 0, None, {}, [], house_options)
        game = cls(rules, seed, None, record, roster)
        game.setup, table = setup, game.table
        if at:
            table.set_time(game.zoned(at))
        table.begin_game(game.ruleset.start(setup, table))
        game.end_step()
        return game

    # Acting.

    def moves(self, name: str) -> list[Action]:
        roster = self.table.roster
        seat = roster.by_name.get(name) or self.seat(name)
        moves = self.legal(seat)
        if self.rules.house_actions:
            moves += self.house_moves(seat)
        named = moves
        if self.rules.moves_name_seats:
            named = roster.named_moves(moves)
        self._listed_for, self._listed = name, (seat, named, moves)
        return list(named)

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
        """A move that `moves` has just returned is legal, so only its time is checked."""
        seat, named, moves = self._listed
        for place, move in enumerate(named):
            if move is action:
                if self.rules.has_deadlines:
                    self._check_time(seat, moves[place], None)
                return seat, moves[place]
        return None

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

    # The GM's edits.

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
        """A ruleset cannot check for every misfit, so the edited game is also tried out."""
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

    # Copies.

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
