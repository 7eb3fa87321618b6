"""Weapons, armors, and the pack that holds what is not in use."""

from dataclasses import dataclass, field
from typing import Annotated

from rulewright.toolkit.references import Refers

from .language import Cell
from .vocabulary import MOD_COUNTS, Amount, Attribute, DamageType, Percent, Pounds, Quality


@dataclass(slots=True)
class Mod:
    name: str
    amount: Amount = 0
    attribute: Attribute | None = None


@dataclass(slots=True, kw_only=True)
class Piece:
    name: str
    weight: Pounds
    mods: list[Mod] = field(default_factory=list)
    effect: Cell = ""

    @property
    def quality(self) -> Quality:
        fits = (quality for quality, counts in MOD_COUNTS.items() if len(self.mods) in counts)
        return next(fits, "Legendary")


@dataclass(slots=True, kw_only=True)
class Weapon(Piece):
    kind: Annotated[str, Refers("catalogue.kinds", "kind")]
    ranged: bool
    damage: int
    type: DamageType
    miss: Percent = 0
    gel: DamageType | None = None


@dataclass(slots=True, kw_only=True)
class Armor(Piece):
    defence: dict[DamageType, Percent]
    slots: Amount = 2
    chips: list[Mod] = field(default_factory=list)


Gear = Weapon | Armor
Thing = Gear | str
"""A piece of gear, or the name of a row in the table of items."""


@dataclass(slots=True)
class Pack:
    gear: list[Gear] = field(default_factory=list)
    items: Annotated[dict[str, Amount], Refers("catalogue.items", "item")] = field(
        default_factory=dict
    )

    @property
    def names(self) -> list[str]:
        return [*{piece.name: None for piece in self.gear}, *self.items]

    def count(self, name: str) -> int:
        return self.items.get(name) or [piece.name for piece in self.gear].count(name)

    def add(self, thing: Thing, count: int = 1) -> None:
        if not isinstance(thing, str):
            self.gear.append(thing)
        elif count:
            self.items[thing] = self.items.get(thing, 0) + count

    def remove(self, name: str) -> Thing:
        if name not in self.items:
            return self.gear.pop([piece.name for piece in self.gear].index(name))
        self.items[name] -= 1
        if not self.items[name]:
            del self.items[name]
        return name

    def find(self, name: str) -> Thing:
        for piece in self.gear:
            if piece.name == name:
                return piece
        return name

    def copy(self) -> "Pack":
        return Pack(list(self.gear), dict(self.items))
