"""A ruleset's only door to the world: dice, damage, turns, events and the time."""

from collections.abc import Callable, Collection, Iterable, Mapping, MutableSequence, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar

from .. import dice
from .action import Action, inner_actions
from .columns import TimeZone
from .damage import Damage, Term
from .errors import InputError, Refused
from .event import Event, Message
from .roll import Roll, RollKind
from .roster import Holder, Roster
from .seats import EVERYONE, GM, Audience, Seat
from .setup import Row
from .turn import Turn

MOST_TRIGGERS = 1000

_T = TypeVar("_T")
_D = TypeVar("_D", bound=Damage)
_R = TypeVar("_R", bound=Row)

Call = Callable[[tuple[Any, ...]], list[Any]]
"""From a hook's arguments, in the order of its specification, to the results but None."""
Hooks = Mapping[str, Call]
"""The hooks that somebody implements, by name."""


@dataclass(frozen=True, slots=True)
class ReadingOptions:
    """The options that every game has. They say how to read a thread."""

    timezone: TimeZone = "UTC"
    day_first: bool | None = None
    proxies: bool = False


@dataclass(slots=True)
class TableRecord:
    """What the core keeps beside a ruleset's state, and saves with it."""

    options: ReadingOptions = field(default_factory=ReadingOptions)
    holders: dict[Seat, Holder] = field(default_factory=dict)
    memory: dict[str, dict[str, Any]] = field(default_factory=dict)
    adjustments: dict[str, list[Term]] = field(default_factory=dict)
    draws: int = 0
    """How many steps have drawn from the stream that has no owner."""
    round_opened: datetime | None = None
    streams: dict[str, int] = field(default_factory=dict)
    """For each owner of dice, the number of their next stream."""
    turns: list[Turn] = field(default_factory=list)
    """Those that have begun and not ended."""
    house_options: dict[str, dict[str, Any]] = field(default_factory=dict)
    """For each house rule that has options, their values. It is replaced, never changed."""

    def copy(self) -> "TableRecord":
        changing = (self.memory, self.adjustments)
        memory, adjustments = deepcopy(changing) if any(changing) else ({}, {})
        return TableRecord(
            self.options,
            self.holders,
            memory,
            adjustments,
            self.draws,
            self.round_opened,
            dict(self.streams),
            list(self.turns),
            self.house_options,
        )


Told = tuple[Event, Audience]


class Wiring(NamedTuple):
    """What a table needs of a game's ruleset and house rules."""

    hooks: Hooks
    rounds: Collection[str]
    land: Callable[[Any, Damage, "Table"], None] | None
    reserved_names: Callable[[Any], Iterable[str]]
    option_tables: Mapping[type[Row], str]


def stream(seed: bytes, owner: str, number: int) -> dice.Keyed:
    """The dice of one owner in one step. Saved games depend on it, so it never changes."""
    return dice.Keyed(seed + b"\0" + owner.encode() if owner else seed, number)


class Table:
    _now: datetime | None
    _roller: str | None

    def __init__(
        self,
        record: TableRecord,
        roster: Roster,
        wiring: Wiring,
        seed: bytes | dice.Source,
    ) -> None:
        """`seed` keys the streams of dice; or it is one stream, and no die is recorded."""
        self.state: Any = None
        self.record = record
        self.roster = roster
        self.wiring = wiring
        self.hooks = wiring.hooks
        self._seed = seed
        self._first_turns: list[tuple[str, Turn]] = []
        """The turn hooks that wait for `start` to return a state."""
        self._sources: dict[str, dice.Source] = {}
        self.number_stream: Callable[[str], int] | None = None
        """Gives an owner's stream its number, where a step is played again or out of order."""
        self.begin_step(None, None, None)

    # For rulesets and house rules.

    @property
    def now(self) -> datetime:
        """When this step's action was posted."""
        if self._now is None:
            self._now = datetime.now(UTC)
        return self._now

    @property
    def seats(self) -> list[Seat]:
        """The players, in the order in which they sat down."""
        return list(self.roster.seats)

    def seat(self, name: str, aliases: Iterable[str] = ()) -> Seat:
        """Adds a seat."""
        return self.own_roster().add(name, aliases)

    def memory(self, owner: str) -> dict[str, Any]:
        """A house rule's own slot, for JSON values. It is saved and undone with the state."""
        return self.record.memory.setdefault(owner, {})

    def options(self, model: type[_R]) -> _R:
        """A house rule's `Options`, as this game has them."""
        return model.model_validate(
            self.record.house_options.get(self.wiring.option_tables[model], {})
        )

    def tell(self, event: Event, *, to: Audience) -> None:
        self.told.append((event, to))

    def roll(
        self,
        expression: str | dice.Expression,
        purpose: str,
        *,
        kind: RollKind | None = None,
        by: str | None = None,
        under: bool = False,
        values: Mapping[str, int] | None = None,
        to: Audience = GM,
    ) -> Roll:
        """Rolls the dice of whoever it is `by`. With `under`, a low total is the good one."""
        roll = Roll(expression, purpose, by, values, kind, under)
        self.call("before_roll", roll)
        self._roller = by
        roll.result = dice.roll(roll.expression, values, self._entered or self)
        roll.total = roll.result.total
        for bonus, _ in roll.bonuses:
            roll.total += bonus
        if totals := self.call("after_roll", roll):
            roll.total = min(totals) if under else max(totals)
        self.tell(roll, to=to)
        return roll

    def pick(self, choices: Sequence[_T], *, by: str | None = None) -> _T:
        self._roller = by
        return choices[self.face(len(choices)) - 1]

    def shuffle(self, items: MutableSequence[Any], *, by: str | None = None) -> None:
        self._roller = by
        for last in range(len(items) - 1, 0, -1):
            other = self.face(last + 1) - 1
            items[last], items[other] = items[other], items[last]

    def attempt(self, actor: str, action: Action, carry_out: Callable[[], object]) -> bool:
        """Does an enemy's action, or one part of a turn, unless a hook forbids it."""
        try:
            self.call("check_action", actor, action)
        except Refused as refusal:
            audience = actor if actor in self.roster.holders else GM
            stopped = Message(f'"{action}" is not carried out. {refusal.reason}')
            self.tell(stopped, to=EVERYONE if refusal.public else Seat(audience))
            return False
        carry_out()
        self.call("after_action", actor, action)
        return True

    def allows(self, actor: str, action: Action) -> bool:
        """Whether no hook forbids an action, or any part of it."""
        try:
            self.check(actor, action)
        except Refused:
            return False
        return True

    def damage(self, damage: _D, *, to: Audience) -> _D:
        """Gathers the terms, works out `damage.amount`, lands it and tells of it."""
        for terms in self.call("adjust_damage", damage):
            if isinstance(terms, Term):
                damage.terms.append(terms)
            elif isinstance(terms, (int, float)):
                raise TypeError(f"`adjust_damage` returned {terms}. Return a `Term`, or None.")
            else:
                damage.terms += terms
        if not damage.healing:
            damage.terms += self.record.adjustments.pop(damage.target, ())
        damage.amount = max(0, damage.rounded(damage.exact()))
        for limit in damage.limits:
            damage.amount = limit.meet(damage.amount)
        damage.land()
        if self.wiring.land and type(damage).land is Damage.land:
            self.wiring.land(self.state, damage, self)
            self.needs_follow_up = True
        self.tell(damage, to=to)
        self.call("after_damage", damage)
        return damage

    def trigger(self, what: str) -> None:
        """Counts an effect that another has set off, and stops a chain that has no end."""
        self._triggers += 1
        if self._triggers > MOST_TRIGGERS:
            raise InputError(
                f"{self.roster.named(what)}: effects have triggered each other {MOST_TRIGGERS:,} "
                "times in one step, which is the limit. Change one, so that the chain ends."
            )

    def turn(
        self, kind: str, number: int, seat: Seat | None = None, *, alongside: bool = False
    ) -> None:
        """Says that a turn begins. An earlier one of its kind that is still open ends first.

        With `alongside` it stays open, as it must where several fights run at once.
        """
        turn = Turn(kind, number, seat)
        for earlier in list(self.record.turns):
            side_by_side = earlier.number == number and earlier.seat != seat
            if earlier.kind == kind and not (side_by_side or alongside):
                self.end_turn(*earlier)
        self.record.turns.append(turn)
        if kind in self.wiring.rounds:
            self.openings.append((len(self.told), turn))
        if self.state is None:
            self._first_turns.append(("turn_started", turn))
            return
        if kind in self.wiring.rounds:
            self.record.round_opened = self.now
        self.call("turn_started", turn)

    def end_turn(self, kind: str, number: int, seat: Seat | None = None) -> None:
        turn = Turn(kind, number, seat)
        if turn in self.record.turns:
            self.record.turns.remove(turn)
        if self.state is None:
            self._first_turns.append(("turn_ended", turn))
        else:
            self.call("turn_ended", turn)

    # For the core.

    @property
    def opened_round(self) -> bool:
        return bool(self.openings)

    def own_roster(self) -> Roster:
        """A roster to change. Games with the same players share one until then."""
        self.roster = Roster(dict(self.roster.holders))
        self.record.holders = self.roster.holders
        return self.roster

    def begin_step(
        self, at: datetime | None, entered: dice.Source | None, actor: Seat | None = GM
    ) -> None:
        """With no actor, all the dice are from one stream: at the start, and in save format 1."""
        self.told: list[Told] = []
        self.openings: list[tuple[int, Turn]] = []
        """The rounds that this step opened, each after so many of its events."""
        self.drawn: list[tuple[int, int, str]] = []
        """Each die's sides, face and owner."""
        self.streams: dict[str, int] = {}
        """The number of each owner's stream in this step."""
        self.needs_follow_up = False
        self._actor = actor
        self._roller = None
        self._triggers = 0
        self._now = at
        self._entered = entered

    def set_time(self, at: datetime | None) -> None:
        """The time of the action about to be checked. None is the clock's."""
        self._now = at

    def begin_game(self, state: Any) -> None:
        """Takes the first state, which the turns begun in `start` have been waiting for."""
        self.state = state
        for hook, turn in self._first_turns:
            self.call(hook, turn)
        self.record.round_opened = None  # Nothing is late in the first round.

    def face(self, sides: int) -> int:
        """One die from its owner's stream, put on record."""
        if not isinstance(self._seed, bytes):
            return self._seed.face(sides)
        owner = self._owner()
        if owner not in self.streams:
            self.streams[owner] = self._next_stream(owner)
            self._sources[owner] = stream(self._seed, owner, self.streams[owner])
        face = self._sources[owner].face(sides)
        self.drawn.append((sides, face, owner))
        return face

    def _owner(self) -> str:
        """Whose stream a die comes from.

        A roll made for somebody in another's step has a stream of its own. Otherwise it would
        reveal, and use up, the dice of their own next step.
        """
        if self._actor is None:
            return ""
        if self._roller is None:
            return f"{self._actor}/table"
        return self._roller if self._roller == self._actor else f"{self._roller}/called"

    def _next_stream(self, owner: str) -> int:
        record = self.record
        if not owner:
            record.draws += 1
            return record.draws - 1
        unused = record.streams.get(owner, 0)
        number = self.number_stream(owner) if self.number_stream else unused
        record.streams[owner] = max(unused, number + 1)
        return number

    def check(self, actor: str, action: Action) -> None:
        """Raises `Refused` if a hook forbids an action, or any part of it."""
        if "check_action" in self.hooks:
            for part in (action, *inner_actions(action)):
                self.call("check_action", actor, part)

    def call(self, hook: str, *subjects: Any) -> list[Any]:
        call = self.hooks.get(hook)
        return call((self.state, self, *subjects)) if call else []
