"""All that changes in a game."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import NonNegativeInt

from rulewright import Seat

from .actions import Attack, Cast, Follow, Pass, Shift, Use
from .gear import Gear, Pack
from .setup.catalogue import Catalogue
from .setup.rows import FightRow, Options
from .sheets import Character, Enemy, Fighter

# The kinds of turn that the turn hooks hear of.
FIGHT, CAMP, ACTION = "fight", "camp", "action"


@dataclass(slots=True)
class Battle:
    plan: FightRow
    of_campaign: bool
    opening: list[str]
    """Who is yet to act in the opening round, the quickest first."""
    queue: list[Seat]
    """The players, with the longest idle first."""
    last: Seat | None = None
    actions: NonNegativeInt = 0
    orders: dict[str, Attack | Use | Cast | Shift | Pass | Follow] = field(default_factory=dict)


@dataclass(slots=True)
class State:
    rules: Options
    catalogue: Catalogue
    players: dict[Seat, Character]
    enemies: dict[str, Enemy] = field(default_factory=dict)
    battle: Battle | None = None
    loot: Pack = field(default_factory=Pack)
    chest: list[Gear] = field(default_factory=list)
    """What is in the locked chest, if there is one."""
    beaten: list[str] = field(default_factory=list)
    """Between fights, the enemies of the last one, so that a late attack can be told why not."""
    shop_open: bool = True
    prices: dict[str, NonNegativeInt] = field(default_factory=dict)
    """The GM's own, which go before the tables'. At 0, a thing is not for sale."""
    fights: NonNegativeInt = 0
    stage: NonNegativeInt = 0
    """How many of the campaign's fights are won."""
    defeats: NonNegativeInt = 0
    winner: Literal["party", "enemy"] | None = None

    @property
    def fight(self) -> Battle:
        """For the rules that apply only in one."""
        assert self.battle
        return self.battle

    def fighter(self, name: str) -> Fighter:
        return self.enemies.get(name) or self.players[Seat(name)]

    def find(self, name: str) -> Fighter | None:
        return self.enemies.get(name) or self.players.get(Seat(name))

    def foes(self, fighter: Fighter) -> list[Fighter]:
        """Those still fighting on the other side."""
        side = self.players if isinstance(fighter, Enemy) else self.enemies
        return [other for other in side.values() if other.fighting]

    def friends(self, fighter: Fighter) -> list[Fighter]:
        side = self.enemies if isinstance(fighter, Enemy) else self.players
        return [other for other in side.values() if other.fighting]

    def taggers(self, fighter: Fighter) -> list[Enemy]:
        return [foe for foe in self.enemies.values() if foe.tag == fighter.name]

    def break_tags(self, fighter: Fighter) -> None:
        for foe in self.enemies.values():
            if foe is fighter or foe.tag == fighter.name:
                foe.tag = None
