"""A raid at rest. The boss's sheet is among the players', under its name."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, TypeAlias

from pydantic import Field

from rulewright import GM, Seat

from ..actions import Part
from ..combat.rows import OwnEffects
from ..combat.script import Aim
from ..combat.sheets import Count, Positive
from ..state import Player, State

PARTY, BOSS = "party", "boss"
"""The sides."""

Percent: TypeAlias = Annotated[int, Field(ge=1, le=100)]
ActionCount: TypeAlias = Annotated[int, Field(ge=1, le=20)]


@dataclass(slots=True)
class Phase:
    name: str
    opens_at: Percent
    actions: ActionCount
    script: tuple[str, ...]
    area_attack: str | None
    every: Positive
    effect: OwnEffects
    text: str


@dataclass(slots=True)
class Threat:
    """An attack on a whole area."""

    skill: str
    area: str


@dataclass(slots=True)
class Mind:
    """What the boss has besides a sheet."""

    name: Seat
    aim: Aim
    limit: Positive
    """The last chapter before it enrages."""
    phases: list[Phase]
    phase: Count = 0
    line: Count = 0
    """Where it is in its script."""
    threat: Threat | None = None
    """It is announced, and lands at the end of this chapter."""
    posted: list[Part] = field(default_factory=list)
    posted_threat: Threat | None = None


@dataclass(slots=True, kw_only=True)
class Raid(State):
    duelling: ClassVar[bool] = False

    boss: Mind

    @property
    def boss_sheet(self) -> Player:
        return self.players[self.boss.name]

    @property
    def boss_phase(self) -> Phase:
        return self.boss.phases[self.boss.phase]

    @property
    def enraged(self) -> bool:
        return self.chapter > self.boss.limit

    @property
    def seated(self) -> list[Player]:
        return [p for p in self.standing if p.id != self.boss.name and not p.creature]

    @property
    def over(self) -> bool:
        return self.boss.name in self.out or not self.seated

    def open_all_skills(self) -> None:
        """There are no duels to earn DP in, so everybody is given what their skills need."""
        for player in self.players.values():
            player.dp = max([player.dp, *(skill.unlock_dp for skill in player.skills.values())])

    def sheet_of(self, seat: Seat) -> Player | None:
        return self.boss_sheet if seat == GM else self.players.get(seat)

    def reaches(self, one: Player, other: Player) -> bool:
        """An enraged boss fills the whole ring."""
        return one.area == other.area or (self.enraged and self.boss.name in (one.id, other.id))

    def side_of(self, seat: Seat) -> str:
        """A creature with no master is on the boss's side."""
        mind = self.players[seat].creature if seat in self.players else None
        if mind and mind.master:
            return self.side_of(mind.master)
        return BOSS if mind or seat == self.boss.name else PARTY
