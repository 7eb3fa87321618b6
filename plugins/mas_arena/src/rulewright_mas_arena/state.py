"""An Arena game at rest."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, ClassVar, Literal, Self

from rulewright import EVERYONE, Message, Seat, Table
from rulewright.toolkit.effects import Status, name_key

from .actions import Plan
from .combat.battlefield import Battlefield
from .combat.blows import Attack
from .combat.script import Aim
from .combat.sheets import SUMMONED, Count, Fighter, Positive

CHAPTER, DUEL, DUEL_TURN = "chapter", "duel", "duel turn"


WILD = "creatures"
"""The side of the creatures that have no master."""
MOST_CREATURES = 100


@dataclass(slots=True)
class Instinct:
    """What a creature has besides a sheet."""

    script: tuple[str, ...]
    aim: Aim
    text: str = ""
    line: Count = 0
    """Where it is in its script."""
    master: Seat | None = None
    until: int | None = None
    """The last chapter that it stays for."""


@dataclass(slots=True, kw_only=True)
class Player(Fighter):
    area: str
    colour: float
    """In THz."""
    penalties: Count = 0
    away: bool = False
    creature: Instinct | None = None

    def __deepcopy__(self, memo: Any) -> Self:
        copy = Fighter.__deepcopy__(self, memo)
        copy.creature = self.creature and replace(self.creature)
        return copy


@dataclass(slots=True)
class Duel:
    order: list[Seat]
    length: Positive
    connection: bool
    up: Seat
    turn: Positive = 1
    hanging: list[Attack] = field(default_factory=list)
    dealt: dict[Seat, int] = field(default_factory=dict)
    taken: dict[Seat, int] = field(default_factory=dict)

    @property
    def double(self) -> bool:
        return len(self.order) > 2

    @property
    def title(self) -> str:
        return "Connection Duel" if self.connection else "Double Duel" if self.double else "Duel"


@dataclass(slots=True)
class Limits:
    penalties: Positive
    longest_guard: Count = 0


@dataclass(slots=True)
class State(Battlefield):
    duelling: ClassVar[bool] = True

    options: Limits
    players: dict[Seat, Player]
    areas: list[str]
    """The ring, in order."""
    chapter: Positive = 1
    phase: Literal["free", "duels"] = "free"
    plans: dict[Seat, Plan] = field(default_factory=dict)
    """In the order in which their authors first posted."""
    duels: list[Duel] = field(default_factory=list)
    out: dict[Seat, int] = field(default_factory=dict)
    """Those who fell together have the same number, and later falls a higher one."""
    intermissions: Count = 0
    statuses: dict[str, Status] = field(default_factory=dict)
    creatures: dict[str, Player] = field(default_factory=dict)
    """Those that can be summoned. One that has been is among the `players`."""
    forced_duels: list[tuple[Seat, Seat]] = field(default_factory=list)
    """The challenges that effects have made in this chapter."""
    resolving: bool = False
    """This chapter's actions are being carried out, or have been."""

    @property
    def standing(self) -> list[Player]:
        return [player for seat, player in self.players.items() if seat not in self.out]

    @property
    def everybody(self) -> list[Player]:
        return [*self.players.values(), *self.creatures.values()]

    @property
    def seated(self) -> list[Player]:
        """Those of them who post."""
        return [player for player in self.standing if not player.creature]

    @property
    def players_out(self) -> int:
        return sum(not self.players[seat].creature for seat in self.out)

    @property
    def over(self) -> bool:
        still_in = 0
        for seat, player in self.players.items():
            if not player.creature and seat not in self.out:
                still_in += 1
                if still_in > 1:
                    return False
        return True

    def duel_of(self, seat: str) -> Duel | None:
        for duel in self.duels:
            if seat in duel.order:
                return duel
        return None

    def sheet_of(self, seat: Seat) -> Player | None:
        return self.players.get(seat)

    def reaches(self, one: Player, other: Player) -> bool:
        """Outside a duel."""
        return one.area == other.area

    def within_reach(self, seat: Seat) -> list[Seat]:
        """The others in a player's duel, or else in their area."""
        if duel := self.duel_of(seat):
            return [other for other in duel.order if other != seat and other not in self.out]
        player, out = self.players[seat], self.out
        return [
            name
            for name, other in self.players.items()
            if name not in out and other is not player and self.reaches(player, other)
        ]

    def foes(self, seat: Seat) -> list[Seat]:
        side = self.side_of(seat)
        return [other for other in self.within_reach(seat) if self.side_of(other) != side]

    def friends(self, seat: Seat) -> list[Seat]:
        side = self.side_of(seat)
        return [other for other in self.within_reach(seat) if self.side_of(other) == side]

    def side_of(self, seat: Seat) -> str:
        """A creature is on its master's side, and those with no master are on one of their own."""
        mind = self.players[seat].creature if seat in self.players else None
        if mind is None:
            return seat
        return self.side_of(mind.master) if mind.master else WILD

    def allied(self, one: Seat, other: Seat) -> bool:
        return self.side_of(one) == self.side_of(other)

    # What the effects ask of a state.

    @property
    def is_over(self) -> bool:
        return self.over

    @property
    def round_number(self) -> int:
        return self.chapter

    @property
    def ring(self) -> list[str]:
        return self.areas

    def fighter(self, name: Seat) -> Player | None:
        return self.players.get(name)

    def has_acted(self, seat: Seat) -> bool:
        return self.resolving

    def tags_of(self, seat: Seat) -> list[str]:
        player = self.players[seat]
        facts = {
            player.area: True,
            "duelling": self.duel_of(seat),
            "creature": player.creature,
            "moved": player.load.history.get("moved in", -1) >= self.chapter - 1,
        }
        return [tag for tag, holds in facts.items() if holds]

    def area_of(self, seat: Seat) -> str:
        return self.players[seat].area

    def put(self, seat: Seat, area: str) -> None:
        self.players[seat].area = area

    def force_duel(self, challenger: Seat, target: Seat) -> None:
        if self.duelling and self.phase == "free":
            self.forced_duels.append((challenger, target))

    def is_creature(self, seat: Seat) -> bool:
        return self.players[seat].creature is not None

    def master_of(self, seat: Seat) -> Seat | None:
        mind = self.players[seat].creature
        return mind.master if mind else None

    def summon(
        self, name: str, master: Seat | None, area: str, rounds: int | None, table: Table
    ) -> None:
        """It acts from the next chapter that is resolved. A second Wolf is Wolf 2."""
        kind = next((c for c in self.creatures.values() if name_key(c.id) == name_key(name)), None)
        if kind is None or sum(bool(p.creature) for p in self.players.values()) >= MOST_CREATURES:
            table.tell(Message(f"No {name} comes."), to=EVERYONE)
            return
        names = (Seat(f"{kind.id} {number}" if number > 1 else kind.id) for number in count(1))
        creature = deepcopy(kind)
        creature.id, creature.area = next(n for n in names if n not in self.players), area
        mind = creature.creature
        assert mind
        mind.master = master
        creature.doing = [SUMMONED] if self.resolving else []
        mind.until = rounds and self.chapter + rounds - (0 if self.resolving else 1)
        self.players[creature.id] = creature
        comes = f"{master} summons {creature.id}" if master else f"{creature.id} appears"
        table.tell(Message(f"{comes} in {area}. {mind.text}".rstrip()), to=EVERYONE)
