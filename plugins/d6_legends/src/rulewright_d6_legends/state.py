"""What a game keeps. Nothing here grows with time: the ledger is events."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Final, Literal, TypeAlias, get_args

from rulewright import Seat
from rulewright.toolkit.effects import Heeding, Load
from rulewright.toolkit.references import Refers, SameAsKey

from .sheets.catalogue import Catalogue
from .sheets.rows import SceneRow
from .sheets.sheet import Points, Sheet
from .sheets.traits import Kind

SQUAD: Final = "Squad"
FOES: Final = "Foes"
Side: TypeAlias = Literal[0, 1]
SIDES: tuple[Side, ...] = get_args(Side)
Account: TypeAlias = Literal["xp", "credits", "medals", "paragon", "renegade"]
ACCOUNTS: tuple[Account, ...] = get_args(Account)


@dataclass(slots=True)
class Purchase:
    day: date
    kind: Kind
    trait: str
    new: bool


@dataclass(slots=True)
class CastVote:
    day: date
    name: Seat
    xp: Points


@dataclass(slots=True)
class Offer:
    buyer: Seat
    price: Points


@dataclass(slots=True, kw_only=True)
class Character(Sheet):
    xp: Points = 0
    credits: Points = 0
    medals: Points = 0
    paragon: Points = 0
    renegade: Points = 0
    booked: dict[Account, int] = field(default_factory=dict)
    """The sums of the ledger, by which an edited balance is noticed and entered in it."""
    wounds: Points = 0
    medal_ready: bool = False
    retired: bool = False
    bought: dict[str, Points] = field(default_factory=dict)
    """How many steps of each trait were bought with XP, and so can be refunded."""
    paid: dict[str, Points] = field(default_factory=dict)
    """The prices that cannot be worked out again: of new skills, and of gear."""
    recent: list[Purchase] = field(default_factory=list)
    """The purchases that can still make a request too early."""
    votes: list[CastVote] = field(default_factory=list)
    """The votes that this character has cast of late."""
    offers: dict[str, Offer] = field(default_factory=dict)
    """The gear that this character has offered to sell to another."""


@dataclass(slots=True, kw_only=True)
class Fighter:
    name: Annotated[str, SameAsKey()]
    """A seat, or a foe's name with its number."""
    foe: Annotated[str | None, Refers("foes", "foe")]
    side: Side
    position: int
    """In metres, along one line."""
    hp: Points
    vehicle: Annotated[str | None, Refers("catalogue.vehicles", "vehicle")] = None
    hull: Points = 0
    load: Load = field(default_factory=Load)
    ready_in: dict[str, int] = field(default_factory=dict)
    """The round in which each used talent can be used again."""


@dataclass(slots=True)
class Fight:
    number: int
    title: str
    fighters: dict[str, Fighter]
    """In order of Initiative."""
    up: str
    round: int = 1
    in_mission: bool = False

    @property
    def seat_up(self) -> Seat | None:
        """The player who is up. It is None when a foe is."""
        return None if self.fighters[self.up].foe else Seat(self.up)

    @property
    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.hp]

    @property
    def is_decided(self) -> bool:
        return len({fighter.side for fighter in self.fighters.values() if fighter.hp}) < 2

    @property
    def foes(self) -> list[str]:
        return [name for name, fighter in self.fighters.items() if fighter.foe]


@dataclass(slots=True)
class State(Heeding):
    catalogue: Catalogue
    foes: dict[str, Sheet]
    """Games share these sheets, so a fight changes only its `Fighter`."""
    mission: list[SceneRow]
    players: dict[Seat, Character] = field(default_factory=dict)
    fights: list[Fight] = field(default_factory=list)
    fights_begun: int = 0
    scenes_won: Points = 0
    winner: Literal["Squad", "Foes"] | None = None
    last_payday: date | None = None

    @property
    def active(self) -> dict[Seat, Character]:
        return {seat: sheet for seat, sheet in self.players.items() if not sheet.retired}

    def fight_of(self, name: str) -> Fight | None:
        for fight in self.fights:
            if name in fight.fighters:
                return fight
        return None

    def fighter(self, name: str) -> Fighter | None:
        fight = self.fight_of(name)
        return fight.fighters[name] if fight else None

    def sheet_of(self, fighter: Fighter) -> Sheet:
        return self.foes[fighter.foe] if fighter.foe else self.players[Seat(fighter.name)]
