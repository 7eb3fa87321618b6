"""A run at rest."""

from copy import deepcopy
from dataclasses import dataclass, field, fields
from itertools import count
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rulewright import EVERYONE, Dice, Fixed, Message, Names, Seat, Table
from rulewright.toolkit.effects import Status
from rulewright.toolkit.references import Refers
from rulewright_mas_arena import (
    IN_ROUNDS,
    Aim,
    Battlefield,
    Count,
    Fighter,
    Positive,
)

from .notation.abilities import Ability, AbilityText, ability_in
from .notation.consequences import Consequences
from .notation.stats import Stat

PARTY, DUNGEON = "party", "dungeon"
"""The sides."""
FLOOR, ROUND, FIGHT_TURN, FORK = "floor", "round", "fight turn", "fork"
"""The kinds of turn. A round is one pass through a fight's order."""
MOST_ALLIES = 20

Phase: TypeAlias = Literal["stats", "event", "fight", "checkpoint", "fork", "won", "lost"]
Rollers: TypeAlias = Literal["all", "best", "random"]
Player: TypeAlias = Annotated[Seat, Refers("players", "player")]
FloorName: TypeAlias = Annotated[str, Refers("floors", "floor")]
EventName: TypeAlias = Annotated[str, Refers("events", "event")]
EnemyName: TypeAlias = Annotated[str, Refers("bestiary", "enemy")]


@dataclass(frozen=True, slots=True)
class Floor(Fixed):
    hint: str
    text: str
    events: tuple[EventName, ...]
    enemies: tuple[EnemyName, ...]
    checkpoint: bool
    exits: tuple[FloorName, ...]


@dataclass(frozen=True, slots=True)
class Band:
    at_least: int | None
    text: str
    effect: Consequences


@dataclass(frozen=True, slots=True)
class Scene(Fixed):
    """A Dice-Logic event."""

    text: str
    dice: Dice
    stats: tuple[Stat, ...]
    who: Rollers
    against: EnemyName | None
    optional: bool
    bands: tuple[Band, ...]
    """From the highest to the lowest."""


@dataclass(slots=True, kw_only=True)
class Delver(Fighter):
    """Anybody in the Dungeon."""

    language = IN_ROUNDS


@dataclass(slots=True, kw_only=True)
class Hero(Delver):
    companion: Seat
    stats: dict[Stat, Count] = field(default_factory=dict)
    saved: int = 0
    blessed: list[Stat] = field(default_factory=list)
    """The stats whose next use has a checkpoint's +1."""
    blacked_out: bool = False


@dataclass(slots=True, kw_only=True)
class Companion(Delver):
    ability: AbilityText
    owner: Seat
    keeper: Player
    """Its owner, or whoever protects it while they are blacked out."""
    lost: bool = False


@dataclass(slots=True, kw_only=True)
class Enemy(Delver):
    text: str
    script: tuple[str, ...]
    aim: Aim
    bonus: int
    reward: Count
    line: Count = 0
    """Where it is in its script."""


@dataclass(slots=True, kw_only=True)
class Ally(Enemy):
    """A row of the enemies that the party has summoned. It stays for this fight at most."""

    master: Seat
    until: int | None
    """The last round that it stays for."""


@dataclass(slots=True)
class Trial:
    """An event that is being rolled."""

    event: EventName
    waiting: list[Player]
    totals: dict[Player, int] = field(default_factory=dict)
    """Those that wait for the enemy's roll."""


@dataclass(slots=True)
class Attempt:
    """The check whose dice are in the air, for the roll hooks."""

    player: Seat
    stat: Stat | None = None
    enemy: str | None = None
    """Set where the enemy rolls, against the player."""


@dataclass(slots=True)
class Fight:
    enemies: dict[Seat, Enemy]
    """Those still standing, in order of appearance."""
    order: list[Seat]
    """The players' places."""
    reward: Count
    round: Count = 0
    acted: list[Seat] = field(default_factory=list)
    guards: dict[Seat, list[str]] = field(default_factory=dict)
    offers: dict[Player, Player] = field(default_factory=dict)
    """Who would swap places with whom."""
    defeated: list[Seat] = field(default_factory=list)
    allies: dict[Seat, Ally] = field(default_factory=dict)


@dataclass(slots=True)
class Camp:
    """The party as it was at the last checkpoint."""

    floor: str
    players: dict[Seat, Hero]
    companions: dict[Seat, Companion]


@dataclass(slots=True)
class Limits:
    retries: Annotated[int, Field(ge=0, le=100)]
    written_for: Positive


@dataclass(slots=True, kw_only=True)
class State(Battlefield):
    language = IN_ROUNDS

    options: Limits
    floors: dict[str, Floor]
    """Each comes before those that it leads to."""
    events: dict[str, Scene]
    bestiary: dict[str, Enemy]
    players: dict[Seat, Hero]
    companions: dict[Seat, Companion] = field(default_factory=dict)
    phase: Phase = "stats"
    path: list[FloorName]
    """From the entrance to the floor that the party is on."""
    abandoned: list[str] = field(default_factory=list)
    """Floors that were reached before a return to a checkpoint."""
    ahead: list[EventName] = field(default_factory=list)
    """This floor's events that are still to come."""
    lurking: list[EnemyName] = field(default_factory=list)
    """The enemies that come after them, or are about to join the fight."""
    trial: Trial | None = None
    attempt: Attempt | None = None
    fight: Fight | None = None
    falling: list[Player] = field(default_factory=list)
    """Those who must choose between their companion and blacking out. All else waits for them."""
    reviving: list[Player] = field(default_factory=list)
    """Those who have crossed this checkpoint, and may still revive somebody."""
    votes: dict[Player, str] = field(default_factory=dict)
    camp: Camp | None = None
    returns: Count = 0
    statuses: dict[str, Status] = field(default_factory=dict)

    @property
    def floor(self) -> str:
        return self.path[-1]

    @property
    def exits(self) -> tuple[str, ...]:
        return self.floors[self.floor].exits

    @property
    def party(self) -> list[Hero]:
        """Those who are not blacked out."""
        return [hero for hero in self.players.values() if not hero.blacked_out]

    @property
    def followers(self) -> list[Companion]:
        return [companion for companion in self.companions.values() if not companion.lost]

    @property
    def enemies(self) -> dict[Seat, Enemy]:
        return self.fight.enemies if self.fight else {}

    @property
    def allies(self) -> dict[Seat, Ally]:
        return self.fight.allies if self.fight else {}

    @property
    def targets(self) -> dict[str, str]:
        """The ways to name a fighter who is no player.

        A post may have waited for its turn, so a defeated enemy still has its full name. `Wasp`
        then means the only wasp that is left.
        """
        names = (*self.enemies, *self.companions, *self.allies)
        spellings: dict[str, str] = {name: name for name in names}
        if self.fight and self.fight.defeated:
            for kind in self.bestiary:
                left = [name for name in self.enemies if name.rpartition(" ")[0] == kind]
                if len(left) == 1:
                    spellings = dict.fromkeys((kind, kind.split()[-1]), left[0]) | spellings
            spellings = {name: name for name in self.fight.defeated} | spellings
        return spellings

    @property
    def now_and_at_camp(self) -> "list[State | Camp]":
        """Whatever holds the players and their companions."""
        return [self, self.camp] if self.camp else [self]

    def companion_of(self, hero: Hero) -> Companion | None:
        companion = self.companions[hero.companion]
        return None if companion.lost else companion

    def ability_of(self, hero: Hero) -> Ability | None:
        companion = self.companion_of(hero)
        return ability_in(companion.ability) if companion else None

    def fighter(self, name: Seat) -> Fighter | None:
        found = self.players.get(name) or self.enemies.get(name) or self.companions.get(name)
        return found or self.allies.get(name)

    # What the Arena's combat asks of a state.

    @property
    def standing(self) -> list[Fighter]:
        return [*self.party, *self.followers, *self.allies.values(), *self.enemies.values()]

    @property
    def everybody(self) -> list[Fighter]:
        sheets: list[Fighter] = [
            *self.enemies.values(),
            *self.allies.values(),
            *self.bestiary.values(),
        ]
        for holder in self.now_and_at_camp:
            sheets += [*holder.players.values(), *holder.companions.values()]
        return sheets

    def sheet_of(self, seat: Seat) -> Hero | None:
        return self.players.get(seat)

    def foes(self, seat: Seat) -> list[Seat]:
        return self.friends(seat) if seat in self.enemies else list(self.enemies)

    def friends(self, seat: Seat) -> list[Seat]:
        ours = (*self.party, *self.followers, *self.allies.values())
        return [each.id for each in ours if each.id != seat]

    def allied(self, one: Seat, other: Seat) -> bool:
        def is_ours(name: Seat) -> bool:
            return name in self.players or name in self.companions or name in self.allies

        return is_ours(one) == is_ours(other)

    @property
    def round_number(self) -> int:
        return self.fight.round if self.fight else 0

    def has_acted(self, seat: Seat) -> bool:
        return self.fight is not None and seat in self.fight.acted

    def summon(
        self, name: str, master: Seat | None, area: str, rounds: int | None, table: Table
    ) -> None:
        """An enemy's summons joins the fight for good. Outside a fight, the GM is reminded."""
        kind, fight = Names(list(self.bestiary)).same(name), self.fight
        if not (kind and fight and master):
            Battlefield.summon(self, name, master, area, rounds, table)
        elif master in self.enemies:
            self.lurking.append(kind)
        elif len(fight.allies) < MOST_ALLIES:
            names = (Seat(f"Allied {kind}{f' {n}' if n > 1 else ''}") for n in count(1))
            row = deepcopy(self.bestiary[kind])
            row.id = next(each for each in names if each not in fight.allies)
            sheet = {each.name: getattr(row, each.name) for each in fields(row)}
            until = rounds and fight.round + rounds - 1
            fight.allies[row.id] = Ally(**sheet, master=master, until=until)
            table.tell(Message(f"{row.id} joins the party."), to=EVERYONE)

    def is_creature(self, seat: Seat) -> bool:
        return seat not in self.players

    def master_of(self, seat: Seat) -> Seat | None:
        return self.allies[seat].master if seat in self.allies else None

    def tags_of(self, seat: Seat) -> list[str]:
        guards = self.fight.guards.get(seat, ()) if self.fight else ()
        return ["blocking" if guard == "block" else "dodging" for guard in guards]
