"""Enemies and items, drawn from the tables for a level."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rulewright import Refused, Unclear

from ..gear import Armor, Gear, Mod, Thing, Weapon
from ..language import LANGUAGE
from ..sheets import Enemy
from ..vocabulary import ATTRIBUTES, DAMAGE_TYPES, MOD_COUNTS, DamageType, Quality
from . import recruits
from .catalogue import Catalogue, numbered
from .rows import MOST_ENEMIES, EnemyRow, Options

_T = TypeVar("_T")

BEST_DEFENCE = 75
DISK_POUNDS = 2
USUAL_PARTY = 4
_MAKES: dict[Quality, tuple[str, ...]] = {
    "Normal": ("Surplus", "Street", "Militia", "Salvaged", "Foundry", "Pawnshop"),
    "Exemplar": ("Tempered", "Guild", "Duelist", "Etched", "Officer", "Tuned"),
    "Legendary": ("Eclipse", "Firstborn", "Oathbound", "Comet", "Regent", "Doomsday"),
}
_HUES: dict[DamageType, str] = {
    "fire": "Amber",
    "cold": "Azure",
    "lightning": "Violet",
    "earth": "Ochre",
    "shadow": "Sable",
    "blunt": "Slate",
    "cutting": "Silver",
    "piercing": "Jade",
    "blood": "Crimson",
    "holy": "Ivory",
}


class Picker(Protocol):
    def __call__(self, choices: Sequence[_T], /) -> _T: ...


@dataclass(slots=True)
class Spawner:
    catalogue: Catalogue
    options: Options
    pick: Picker
    level: int

    def enemy(self, row: str | None = None) -> Enemy:
        """Any but a boss, of the row that is asked for if the table has one."""
        common = common_enemies(self.catalogue)
        written = self.pick([entry for entry in common if row and entry.row == row] or common)
        foe = recruits.enemy(written, self.catalogue, self.options, self.level)
        foe.base_health = max(1, self._about(foe.base_health))
        foe.health = foe.max_health
        return foe

    def party(self, count: int | None = None, against: int = USUAL_PARTY) -> list[Enemy]:
        """Unless told, as many as it is `against`, or one fewer. One is in the front row."""
        against = min(against, MOST_ENEMIES)
        size = count or self.pick((max(1, against - 1), against))
        return [self.enemy(None if number else "front") for number in range(size)]

    def weapon(self, quality: Quality | None = None) -> Weapon:
        quality = quality or self._quality()
        kind = self.pick(list(self.catalogue.kinds.values()))
        return Weapon(
            name=f"{self.pick(_MAKES[quality])} {kind.noun}",
            kind=kind.name,
            ranged=kind.ranged,
            damage=max(5, self._about(kind.damage * (self.level + 4) // 5)),
            type=kind.type,
            miss=kind.miss,
            weight=kind.weight,
            mods=self._mods("weapon", quality),
        )

    def armor(self, quality: Quality | None = None) -> Armor:
        """Its hue shows what it is best against (Armor)."""
        quality = quality or self._quality()
        best = min(BEST_DEFENCE, 20 + 5 * self.level)
        defence = {kind: self.pick(range(0, best + 1, 5)) for kind in DAMAGE_TYPES}
        name = f"{self.pick(_MAKES[quality])} {_HUES[max(defence, key=defence.__getitem__)]} Disk"
        return Armor(
            name=name, weight=DISK_POUNDS, defence=defence, mods=self._mods("armor", quality)
        )

    def gear(self, quality: Quality | None = None) -> Gear:
        return self.weapon(quality) if self.pick((True, False)) else self.armor(quality)

    def loot(self, quality: Quality | None = None) -> Thing:
        """Half is gear; all of it, if it must have mods."""
        items = [row.name for row in self.catalogue.items.values() for _ in range(row.found)]
        if items and quality in (None, "Normal") and self.pick((True, False)):
            return self.pick(items)
        return self.gear(quality)

    def _quality(self) -> Quality:
        luck = self.pick(range(100)) + min(2 * self.level, 30)
        return "Legendary" if luck >= 97 else "Exemplar" if luck >= 65 else "Normal"

    def _mods(self, on: str, quality: Quality) -> list[Mod]:
        left = [row for row in self.catalogue.mods.values() if row.on == on]
        mods = []
        for _ in range(min(len(left), self.pick(MOD_COUNTS[quality]))):
            row = left.pop(self.pick(range(len(left))))
            mods.append(Mod(row.name, self.pick(range(row.least, row.most + 1))))
            if LANGUAGE.read(row.effect).says("enhance"):
                mods[-1].attribute = self.pick(ATTRIBUTES)
        return mods

    def _about(self, number: int) -> int:
        return number * self.pick(range(90, 111)) // 100


def can_spawn(catalogue: Catalogue) -> bool:
    return any(row.spawns and not row.boss for row in catalogue.bestiary.values())


def common_enemies(catalogue: Catalogue) -> list[EnemyRow]:
    if common := [row for row in catalogue.bestiary.values() if row.spawns and not row.boss]:
        return common
    raise Unclear("No enemy can be spawned: the table needs one that is not a boss.")


def names_in(entries: Iterable[str], catalogue: Catalogue) -> list[str]:
    """The enemies in a list such as `Ash Hound x2, Hex Clerk`, one by one."""
    counts = [numbered(typed, catalogue.spellings["bestiary"], "enemy") for typed in entries]
    check_crowd(sum(count for _, count in counts))
    return [name for name, count in counts for _ in range(count)]


def check_crowd(count: int) -> None:
    if count > MOST_ENEMIES:
        raise Refused(f"A fight has {MOST_ENEMIES} enemies at most, not {count}.")


def tell_apart(enemies: Sequence[Enemy], taken: Collection[str] = ()) -> None:
    """Numbers the enemies that share a name, with each other or with those `taken`."""
    counts, last = Counter(foe.name for foe in enemies), Counter[str]()
    for foe in enemies:
        kind = foe.name
        if counts[kind] > 1 or kind in taken or f"{kind} 1" in taken:
            last[kind] = last[kind] or int(kind in taken)
            while foe.name == kind or foe.name in taken:
                last[kind] += 1
                foe.name = f"{kind} {last[kind]}"
