"""Sheets made from rows, and the rules that every character's sheet must keep."""

from typing import Any, cast

from rulewright import Refused

from ..gear import Armor, Pack
from ..sheets import Character, Enemy, Fighter
from ..vocabulary import ATTRIBUTES, TYPE_SPELLINGS, DamageType
from .catalogue import Catalogue, numbered
from .rows import EnemyRow, Options, PlayerRow, SheetRow

POINTS_PER_RESISTANCE = 50
MOST_RESISTANCE = 30
METERS = ("credits", "experience", "attribute_points", "training_points", "skill_points")
_ENEMY_COLUMNS = ("boss", "leaps", "follows", "attribute_points", "skill_points")


def character(row: PlayerRow, name: str, catalogue: Catalogue, options: Options) -> Character:
    training = training_of(row, catalogue)
    player = Character(
        name=name,
        **_sheet(row, catalogue, options),
        **{meter: getattr(row, meter) for meter in METERS},
        pack=pack_of(row.items, catalogue),
        training=[item for item in training if item in catalogue.items],
        specialisations={
            kind: rank for kind, rank in training.items() if rank and kind in catalogue.kinds
        },
        resistances=resistances_of(row),
    )
    _make_ready(player)
    return player


def enemy(row: EnemyRow, catalogue: Catalogue, options: Options, level: int | None = None) -> Enemy:
    """As written, or at another level: its numbers keep pace with level + 4, but for its legs."""
    level = level or row.level

    def scaled(number: int) -> int:
        return number * (level + 4) // (row.level + 4)

    foe = Enemy(
        name=row.name,
        **_sheet(row, catalogue, options),
        level=level,
        **{column: getattr(row, column) for column in _ENEMY_COLUMNS},
    )
    foe.base_health = max(1, scaled(row.health or options.base_health))
    for attribute in ATTRIBUTES:
        if attribute not in ("speed", "jump"):
            foe.attributes[attribute] = scaled(foe.attributes[attribute])
    if foe.weapon:
        foe.weapon.damage = max(5, scaled(foe.weapon.damage))
    foe.skills = {s: max(1, rank + (level - row.level) // 2) for s, rank in foe.skills.items()}
    _make_ready(foe)
    return foe


def pack_of(entries: tuple[str, ...], catalogue: Catalogue) -> Pack:
    pack = Pack()
    for typed in entries:
        for thing, count in catalogue.things_in(typed):
            pack.add(thing, count)
    return pack


def skills_of(row: SheetRow, catalogue: Catalogue) -> dict[str, int]:
    ranks = dict(numbered(typed, catalogue.spellings["skills"], "skill") for typed in row.skills)
    for name, rank in ranks.items():
        if not rank:
            raise Refused(f"{name} has rank 0, and ranks begin at 1.")
        if catalogue.skills[name].boss and isinstance(row, PlayerRow):
            raise Refused(f"{name} is a boss's skill, which no character can have.")
    return ranks


def training_of(row: PlayerRow, catalogue: Catalogue) -> dict[str, int]:
    """The items and the kinds of weapon that they are trained with, and the rank of each."""
    names, what = catalogue.spellings["training"], "item or kind of ranged weapon"
    return dict(numbered(typed, names, what) for typed in row.training)


def resistances_of(row: PlayerRow) -> dict[DamageType, int]:
    chosen: dict[str, int] = {}
    for typed in row.resistances:
        kind, percent = numbered(typed, TYPE_SPELLINGS, "damage type")
        chosen[kind] = chosen.get(kind, 0) + percent
    return cast(dict[DamageType, int], chosen)


def resistance_left(fighter: Fighter) -> int:
    """Hit Points: each 50 buy 1% against a type of one's choice."""
    earned = fighter.attributes["hit_points"] // POINTS_PER_RESISTANCE
    return earned - sum(fighter.resistances.values())


def check_resistances(fighter: Fighter) -> None:
    for kind, percent in fighter.resistances.items():
        if percent > MOST_RESISTANCE:
            raise Refused(
                f"Hit Points buy {MOST_RESISTANCE}% against {kind} at most, not {percent}%.",
                public=True,
            )
    if resistance_left(fighter) < 0:
        points, chosen = fighter.attributes["hit_points"], sum(fighter.resistances.values())
        raise Refused(
            f"Each {POINTS_PER_RESISTANCE} Hit Points buy 1% of resistance. {fighter.name} has "
            f"{points}, which buy {points // POINTS_PER_RESISTANCE}%, not {chosen}%.",
            public=True,
        )


def check_armor(fighter: Fighter, catalogue: Catalogue, armor: Armor | None = None) -> None:
    """Item Mods: only a were can wear were armor. By default, it is the one that they wear."""
    is_were_armor = catalogue.stretch_of(armor or fighter.armor) is not None
    if is_were_armor and not catalogue.races[fighter.race].shifts:
        raise Refused(
            f"Only a were can wear Were armor, and {fighter.name} is a {fighter.race}.", public=True
        )


def _sheet(row: SheetRow, catalogue: Catalogue, options: Options) -> dict[str, Any]:
    weapon = catalogue.weapon(row.weapon) if row.weapon else None
    return {
        "race": catalogue.race(row.race),
        "height": row.height,
        "attributes": {attribute: getattr(row, attribute) for attribute in ATTRIBUTES},
        "base_health": options.base_health,
        "base_energy": options.base_energy,
        "weapon": weapon,
        "armor": catalogue.armor(row.armor) if row.armor else None,
        "passive": row.passive,
        "skills": skills_of(row, catalogue),
        "row": row.row or ("back" if weapon and weapon.ranged else "front"),
    }


def _make_ready(fighter: Fighter) -> None:
    fighter.health, fighter.energy = fighter.max_health, fighter.max_energy
    fighter.line_up()
