"""All that changes in a game."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import NonNegativeInt

from rulewright import Seat
from rulewright.toolkit.effects import Heeding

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
    again: str | None = None
    """Who has just won another action."""
    player_actions: NonNegativeInt = 0
    actions: NonNegativeInt = 0
    orders: dict[str, Attack | Use | Cast | Shift | Pass | Follow] = field(default_factory=dict)


@dataclass(slots=True)
class State(Heeding):
    rules: Options
    catalogue: Catalogue
    players: dict[Seat, Character]
    enemies: dict[str, Enemy] = field(default_factory=dict)
    allies: dict[str, Enemy] = field(default_factory=dict)
    """The creatures that fight for the party."""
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
        return self.enemies.get(name) or self.allies.get(name) or self.players[Seat(name)]

    def find(self, name: str) -> Fighter | None:
        return self.enemies.get(name) or self.allies.get(name) or self.players.get(Seat(name))

    def everyone(self) -> list[Fighter]:
        return [*self.players.values(), *self.allies.values(), *self.enemies.values()]

    def foes(self, fighter: Fighter) -> list[Fighter]:
        """Those still fighting on the other side."""
        return self._side(party=not fighter.in_party)

    def friends(self, fighter: Fighter) -> list[Fighter]:
        return self._side(party=fighter.in_party)

    def _side(self, *, party: bool) -> list[Fighter]:
        side = [*self.players.values(), *self.allies.values()] if party else self.enemies.values()
        return [other for other in side if other.fighting]

    def taggers(self, fighter: Fighter) -> list[Enemy]:
        return [foe for foe in self.enemies.values() if foe.tag == fighter.name]

    def break_tags(self, fighter: Fighter) -> None:
        for foe in self.enemies.values():
            if foe is fighter or foe.tag == fighter.name:
                foe.tag = None
