"""A fighter's sheet, and the values derived from it (Character Advancement; Meters)."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import NonNegativeInt as Count
from pydantic import PositiveInt

from rulewright.toolkit.effects import Held, Load
from rulewright.toolkit.references import AtMost, Health, Refers, SameAsKey

from .gear import Armor, Gear, Pack, Weapon
from .language import Cell
from .vocabulary import Attribute, DamageType

Place = Literal["party back", "middle", "enemy back"]
"""Both front rows stand in the middle. Fighters in one place are at melee range."""
PLACES: tuple[Place, ...] = ("party back", "middle", "enemy back")

HEALTH_PER_POINT = 5


def lift_of(strength: int) -> int:
    """In pounds (Strength and item weights)."""
    return 100 + 10 * strength


def mph_of(speed: int) -> int:
    return 15 + speed // 4


def jump_of(points: int) -> int:
    """In inches."""
    return 2 + 12 * (points // 5)


def carry_of(strength: int) -> int:
    return lift_of(strength) // 2


@dataclass(slots=True, kw_only=True)
class Fighter:
    name: Annotated[str, SameAsKey()]
    race: Annotated[str, Refers("catalogue.races", "race")]
    height: PositiveInt
    attributes: dict[Attribute, Count]
    base_health: PositiveInt
    base_energy: Count
    health: Annotated[Count, Health("max_health")] = 0
    energy: Annotated[Count, AtMost("max_energy")] = 0
    weapon: Weapon | None = None
    armor: Armor | None = None
    pack: Pack = field(default_factory=Pack)
    skills: Annotated[dict[str, PositiveInt], Refers("catalogue.skills", "skill")] = field(
        default_factory=dict
    )
    """The rank of each."""
    specialisations: Annotated[dict[str, PositiveInt], Refers("catalogue.kinds", "kind")] = field(
        default_factory=dict
    )
    """The rank of training with each kind of ranged weapon."""
    resistances: dict[DamageType, Count] = field(default_factory=dict)
    row: Literal["front", "back"] = "front"
    """Where they begin a fight."""
    place: Place = "middle"
    passive: Cell = ""
    load: Load = field(default_factory=Load)
    """Status effects, and all else that lasts on them."""
    cooldowns: dict[str, Count] = field(default_factory=dict)
    """For how many more of their turns each skill must wait."""
    extra: dict[Literal["hp", "energy"], int] = field(default_factory=dict)
    """What effects have added to the maximum of each meter, until the fight ends."""
    shifted: bool = False
    dead: bool = False
    retreated: bool = False

    def stat(self, attribute: Attribute) -> int:
        """An attribute, with what the armor's mods and chips add."""
        points = self.attributes[attribute]
        if (armor := self.armor) and (armor.mods or armor.chips):
            for boost in armor.mods + armor.chips:
                if boost.attribute == attribute:
                    points += boost.amount
        return points

    @property
    def max_health(self) -> int:
        own = self.base_health + HEALTH_PER_POINT * self.stat("hit_points")
        return own + self.extra.get("hp", 0)

    @property
    def max_energy(self) -> int:
        return self.base_energy + self.stat("energy") + self.extra.get("energy", 0)

    @property
    def lift(self) -> int:
        return lift_of(self.stat("strength"))

    @property
    def carry(self) -> int:
        return carry_of(self.stat("strength"))

    @property
    def mph(self) -> int:
        return mph_of(self.stat("speed"))

    @property
    def jump_inches(self) -> int:
        return jump_of(self.stat("jump"))

    @property
    def conditions(self) -> dict[str, Held]:
        """The statuses that they bear, by name."""
        return {held.name: held for held in self.load.held if held.kind == "status"}

    @property
    def in_party(self) -> bool:
        return True

    @property
    def fighting(self) -> bool:
        return self.health > 0 and not self.retreated

    @property
    def present(self) -> bool:
        """They are there to be helped or rewarded, if only as somebody knocked out."""
        return not (self.dead or self.retreated)

    @property
    def worn(self) -> list[Gear]:
        return [piece for piece in (self.weapon, self.armor) if piece]

    @property
    def weapons(self) -> list[Weapon]:
        return [piece for piece in (self.weapon, *self.pack.gear) if isinstance(piece, Weapon)]

    @property
    def own_back(self) -> Place:
        return "party back" if self.in_party else "enemy back"

    @property
    def far_back(self) -> Place:
        return "enemy back" if self.in_party else "party back"

    def line_up(self) -> None:
        self.place = "middle" if self.row == "front" else self.own_back

    def change_health(self, amount: int, *, healing: bool) -> int:
        """Returns by how much it really changed."""
        moved = min(amount, self.max_health - self.health if healing else self.health)
        self.health += moved if healing else -moved
        return moved

    def cap_meters(self) -> None:
        self.health = min(self.health, self.max_health)
        self.energy = min(self.energy, self.max_energy)


@dataclass(slots=True, kw_only=True)
class Character(Fighter):
    training: list[str] = field(default_factory=list)
    credits: Count = 0
    experience: Count = 0
    attribute_points: Count = 0
    training_points: Count = 0
    skill_points: Count = 0
    ready: bool = True
    """They have done with spending and looting."""
    away: bool = False
    """They sit out: the game does not wait for them, and fights begin without them."""
    moved: bool = False
    """They have made the one move of this turn."""
    by_body: bool = False
    """Their last blow felled somebody at melee range."""


@dataclass(slots=True, kw_only=True)
class Enemy(Fighter):
    """Any creature that follows a script. One with an owner fights for the party."""

    level: PositiveInt = 1
    boss: bool = False
    leaps: bool = False
    follows: bool = False
    attribute_points: Count = 0
    skill_points: Count = 0
    tag: Annotated[str | None, Refers("players", "player")] = None
    owner: Annotated[str | None, Refers("players", "player")] = None
    turns_left: Count | None = None
    """For one that was summoned for a time."""
    summoned: bool = False
    """An effect brought it in, so it gives no reward."""

    @property
    def in_party(self) -> bool:
        return self.owner is not None


def same_side(one: Fighter, other: Fighter) -> bool:
    return one.in_party == other.in_party
