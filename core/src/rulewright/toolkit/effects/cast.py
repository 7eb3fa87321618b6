"""The small things that pass between a ruleset and the effects that run in it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from .load import Held
from .rules import Effect, Rule

Body = TypeVar("Body")
"""Whatever effects land on in a ruleset: a fighter, a player or a card."""


class Passive(NamedTuple):
    name: str
    cell: str
    secret: bool = False
    """Its part in the working of a hit is shown only to its bearer."""


@dataclass(slots=True)
class Cast(Generic[Body]):
    """The setting in which a cell runs."""

    cause: str
    """The skill, card or status, as the story names it."""
    me: Body
    other: Body | None = None
    """The target; under a trigger, the other party."""
    by: Body | None = None
    """Who gets the credit: `me`, a status's giver, or nobody."""
    cell: str = ""
    attack: bool = False
    """The cell belongs to an attack, whose hit it changes."""
    damage: int = 0
    tags: Collection[str] = ()
    """Those of the hit in hand."""
    noted: dict[str, int] = field(default_factory=dict)
    """Values of `me` that were fixed earlier, such as the counters as an attack began."""
    held: Held | None = None
    """The lasting thing that the cell is part of."""
    secret: bool = False
    actor: Body | None = None
    """Who did it, where a trigger is about something that happened to a third party."""
    extra: Any = None
    """The ruleset's own. It is not kept with an effect that lasts."""
    dealt: int = 0
    """What the cell has dealt so far, which is `the damage` where there is no hit in hand."""

    def toward(self, other: Body | None) -> "Cast[Body]":
        """A copy with another target. It is several times as fast as `dataclasses.replace`."""
        return Cast(
            self.cause,
            self.me,
            other,
            self.by,
            self.cell,
            self.attack,
            self.damage,
            self.tags,
            self.noted,
            self.held,
            self.secret,
            self.actor,
            self.extra,
        )


@dataclass(slots=True)
class Blow(Generic[Body]):
    """What the effects need to know about a `Damage`."""

    attacker: Body | None
    defender: Body | None
    attack: bool = False
    """It is a hit, which sets off `hit` and `hits`, and to which changes to damage apply."""
    tags: Collection[str] = ()
    cast: Cast[Body] | None = None
    """The attack's own cell."""
    aimed: bool = False
    """The ruleset has asked `stand_in` already, so nobody else takes the whole of it."""


@dataclass(slots=True)
class Modifier(Generic[Body]):
    """A stat or a flag that holds for somebody now."""

    effect: Effect
    amount: int
    """With its sign."""
    cast: Cast[Body]
    holder: Body
    rule: Rule
    number: int

    @property
    def label(self) -> str:
        return self.cast.cause

    @property
    def subject(self) -> str:
        return (self.cast.held and self.cast.held.subject) or self.effect.name
