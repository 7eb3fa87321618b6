"""A setup's tables by name, and the gear that their rows describe."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from rulewright import Fixed, Unclear
from rulewright.toolkit.effects import Status, StatusRow

from ..gear import Armor, Gear, Mod, Thing, Weapon
from ..language import LANGUAGE, as_passive, number_in
from ..sheets import Fighter
from ..vocabulary import (
    ATTRIBUTE_SPELLINGS,
    DAMAGE_TYPES,
    MOD_COUNTS,
    Attribute,
    DamageType,
    Spellings,
    named,
)
from . import rows
from .aims import Aim, aim_of

_NUMBERED = re.compile(
    r"(?:(\d{1,6})\s*[x×]?\s+)?(.+?)(?:\s+\(?[x×]?\s*(\d{1,6})%?\)?)?", re.I | re.S
)
_MOD = re.compile(r"(.+?)(?:[\s(:+]+(\d{1,6})\s*(?:to\s+)?([^)]*)\)?)?", re.S)


def numbered(typed: str, names: Spellings, what: str) -> tuple[str, int]:
    """Reads `Vita capsule x2`, `2 Vita capsule` or `Mend 2`. With no number, it is 1."""
    match = _NUMBERED.fullmatch(typed)
    assert match
    if match[2] == typed or typed in names or (match[2] not in names and names.names.exact(typed)):
        return named(names, what, typed), 1
    return named(names, what, match[2]), int(match[1] or match[3] or 1)


def _plurals(*tables: Iterable[str]) -> dict[str, str]:
    names = {name: name for table in tables for name in table}
    return {f"{name}s": name for name in names} | names


@dataclass(frozen=True)
class Catalogue(Fixed):
    """It is never changed, so copies of a game share it."""

    races: dict[str, rows.RaceRow]
    conditions: dict[str, rows.ConditionRow]
    mods: dict[str, rows.ModRow]
    kinds: dict[str, rows.KindRow]
    weapons: dict[str, rows.WeaponRow]
    armors: dict[str, rows.ArmorRow]
    items: dict[str, rows.ItemRow]
    skills: dict[str, rows.SkillRow]
    bestiary: dict[str, rows.EnemyRow]
    fights: tuple[rows.FightRow, ...]
    statuses: dict[str, StatusRow] = field(default_factory=dict)

    @cached_property
    def all_statuses(self) -> dict[str, Status]:
        """The book's status effects, and the setup's own."""
        both: list[rows.ConditionRow | StatusRow] = [
            *self.conditions.values(),
            *self.statuses.values(),
        ]
        return {row.name: row.status() for row in both}

    @cached_property
    def verbs(self) -> dict[str, set[str]]:
        """The verbs in the cells of each skill and item."""
        cells = {name: row.effects for name, row in self.items.items()}
        for name, skill in self.skills.items():
            cells[name] = (skill.effect, "heal 1") if skill.kind == "heal" else (skill.effect,)
        return {
            name: {effect.verb.name for cell in each for effect in LANGUAGE.read(cell).effects}
            for name, each in cells.items()
        }

    @cached_property
    def aims(self) -> dict[str, Aim]:
        """Whom each skill and item is used on."""
        aims = {name: aim_of(row.effects, self.all_statuses) for name, row in self.items.items()}
        for name, skill in self.skills.items():
            if skill.strikes or skill.kind == "heal" or skill.inflicts:
                aims[name] = "friend" if skill.kind == "heal" else "foe"
            else:
                aims[name] = aim_of([skill.effect], self.all_statuses)
        return aims

    @cached_property
    def spellings(self) -> dict[str, Spellings]:
        """For each table, every way to name a row."""
        kinds = {name: kind.noun for kind in self.kinds.values() for name in (kind.name, kind.noun)}
        aliases = {alias: row.name for row in self.races.values() for alias in row.aliases}
        ranged = [kind for kind in self.kinds.values() if kind.ranged]
        specialities = {name: kind.name for kind in ranged for name in (kind.name, kind.noun)}
        tables = {
            "training": specialities | _plurals(self.items),
            **{t: _plurals(getattr(self, t)) for t in ("armors", "items", "skills", "bestiary")},
            "races": aliases | _plurals(self.races),
            "kinds": kinds,
            "weapons": kinds | _plurals(self.weapons),
            "things": kinds | _plurals(self.weapons, self.armors, self.items),
        }
        for on in ("weapon", "armor"):
            short = {name.removesuffix(f" ({on})"): name for name in self.mods}
            tables[f"{on} mods"] = short | _plurals(self.mods)
        return {table: Spellings(names) for table, names in tables.items()}

    @property
    def things(self) -> Spellings:
        """Every way to name a weapon, an armor or an item."""
        return self.spellings["things"]

    @cached_property
    def prices(self) -> dict[str, int]:
        """What the tables put on sale."""
        plain = {kind.noun: kind.price for kind in self.kinds.values() if kind.price}
        listed: list[rows.ItemRow | rows.GearRow] = [
            *self.items.values(),
            *self.weapons.values(),
            *self.armors.values(),
        ]
        return {row.name: row.price for row in listed if row.price} | plain

    def race(self, typed: str) -> str:
        return named(self.spellings["races"], "race", typed)

    def thing(self, name: str) -> Thing:
        """A new one, by a name from `things`."""
        if name in self.items:
            return name
        return self.armor(name) if name in self.armors else self.weapon(name)

    def things_in(self, typed: str) -> Iterator[tuple[Thing, int]]:
        """What an entry such as `Knife x2` lists. Gear comes piece by piece."""
        name, count = numbered(typed, self.things, "weapon, armor or item")
        if name in self.items:
            yield name, count
        else:
            check_pieces(count)
            yield from ((self.thing(name), 1) for _ in range(count))

    def weapon(self, typed: str) -> Weapon:
        name = named(self.spellings["weapons"], "weapon", typed)
        row = self.weapons.get(name) or rows.WeaponRow(name=name, kind=name)
        kind = self.kind(row.kind)
        return Weapon(
            name=row.name,
            kind=kind.name,
            ranged=kind.ranged,
            damage=row.damage or kind.damage,
            type=row.type or kind.type,
            miss=row.miss,
            weight=kind.weight if row.weight is None else row.weight,
            mods=self.mods_of(row),
            effect=as_passive(row.effect, "weapon"),
        )

    def kind(self, typed: str) -> rows.KindRow:
        noun = named(self.spellings["kinds"], "kind of weapon", typed)
        return next(kind for kind in self.kinds.values() if kind.noun == noun)

    def armor(self, typed: str) -> Armor:
        row = self.armors[named(self.spellings["armors"], "armor", typed)]
        defence = {kind: getattr(row, kind) for kind in DAMAGE_TYPES}
        mods = self.mods_of(row)
        return Armor(
            name=row.name,
            weight=row.weight,
            defence=defence,
            slots=row.slots,
            mods=mods,
            effect=as_passive(row.effect, "armor"),
        )

    def mods_of(self, row: rows.GearRow) -> list[Mod]:
        """Item Qualities: as many as the quality has, and none twice."""
        on = "armor" if isinstance(row, rows.ArmorRow) else "weapon"
        mods = [self._mod(typed, on) for typed in row.mods]
        if len({mod.name for mod in mods}) < len(mods):
            raise Unclear("an item cannot have a mod twice. Keep one.")
        quality = row.quality or "Legendary"
        allowed = MOD_COUNTS[quality]
        if len(mods) > allowed[-1] or (row.quality and len(mods) not in allowed):
            counts = " or ".join(map(str, allowed))
            raise Unclear(f"{quality} items have {counts} mods, and this has {len(mods)}.")
        return mods

    def cells_of(self, gear: Gear | None) -> list[tuple[str, str]]:
        """What a piece of gear does, by the name of the piece or of each mod."""
        if gear is None:
            return []
        cells = [(mod.name, self.mods[mod.name].passive) for mod in gear.mods]
        return [*cells, (gear.name, gear.effect)] if gear.effect else cells

    def stretch_of(self, armor: Armor | None) -> int | None:
        """Were armor: the percent of its worth that it keeps in were form. None for any other."""
        kept = (number_in(cell, "stretch") for _, cell in self.cells_of(armor))
        return max((percent for percent in kept if percent is not None), default=None)

    def armor_against(self, fighter: Fighter, damage_type: DamageType) -> int:
        """The armor's percent and the Hit Points bonus. In were form, only were armor stays on."""
        percent = fighter.armor.defence.get(damage_type, 0) if fighter.armor else 0
        if fighter.shifted:
            percent = percent * (self.stretch_of(fighter.armor) or 0) // 100
        return min(100, percent + fighter.resistances.get(damage_type, 0))

    def _mod(self, typed: str, on: str) -> Mod:
        match = _MOD.fullmatch(typed)
        assert match
        row = self.mods[named(self.spellings[f"{on} mods"], "mod", match[1])]
        if row.on != on:
            raise Unclear(f"{row.name} is a mod for {row.on}s, not for {on}s.")
        mod = Mod(row.name, int(match[2] or row.least))
        if not row.least <= mod.amount <= row.most:
            amounts = f"{row.least} to {row.most}" if row.most else "no number"
            raise Unclear(f"{row.name} takes {amounts}, not {mod.amount}.")
        if LANGUAGE.read(row.effect).says("enhance"):
            if not match[3]:
                raise Unclear(f'say what {row.name} adds, as in "{row.name} {row.most} strength".')
            mod.attribute = cast(Attribute, named(ATTRIBUTE_SPELLINGS, "attribute", match[3]))
        return mod


MOST_PIECES = 100


def check_pieces(count: int) -> None:
    if count > MOST_PIECES:
        raise Unclear(f"Weapons and armors come {MOST_PIECES} at a time at most, not {count}.")
