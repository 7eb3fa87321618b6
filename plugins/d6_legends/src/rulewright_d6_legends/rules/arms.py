"""What a fighter can do from where they stand, and what stands in its way."""

from collections.abc import Sequence
from functools import lru_cache

from rulewright import fold
from rulewright.toolkit.effects import Modifier, changed

from ..sheets.catalogue import Catalogue
from ..sheets.codes import DieCode
from ..sheets.rows import CLOSE_COMBAT, REACH, TalentRow, WeaponRow
from ..sheets.sheet import MOVE, Sheet, armour_worn, code_for, defense, melee_damage, resistances
from ..state import Fighter, State

UNARMED = WeaponRow(name="Unarmed", skill="Brawling")


def weapons_of(state: State, fighter: Fighter) -> list[WeaponRow]:
    """A craft's own weapon, for whoever is aboard. Otherwise those carried, and bare hands."""
    book = state.catalogue
    if fighter.vehicle:
        mounted = book.vehicles[fighter.vehicle].weapon
        return [book.weapons[mounted]] if mounted else []
    gear = state.sheet_of(fighter).gear
    return [book.weapons[name] for name in gear if name in book.weapons] + [UNARMED]


def ready_talents(state: State, fighter: Fighter, round_: int) -> list[TalentRow]:
    book, sheet, ready = state.catalogue, state.sheet_of(fighter), []
    for name in sheet.talents:
        talent, cooled = book.talents[name], fighter.ready_in.get(name, 0) <= round_
        if talent.aim and cooled and sheet.dice(book.attribute_of[name]):
            ready.append(talent)
    return ready


def attack_dice(sheet: Sheet, book: Catalogue, weapon: WeaponRow) -> int:
    """The number before the D of `attack_code`, which is all that choosing a turn needs."""
    return sheet.dice(book.attribute_of[_skill_of(weapon, book)])


def _skill_of(weapon: WeaponRow, book: Catalogue) -> str:
    """Bare hands work even in a game whose list of skills has no Brawling."""
    return weapon.skill if weapon.skill in book.attribute_of else "Strength"


def attack_code(sheet: Sheet, book: Catalogue, weapon: WeaponRow) -> DieCode:
    """A specialization counts with the weapon, or the type of weapon, that it names."""
    trait, points = _skill_of(weapon, book), 0
    for name, level in sheet.specializations.items():
        if level > points and _fits(name, weapon.skill, weapon.name, weapon.type):
            trait, points = name, level
    return code_for(sheet, book, trait)


@lru_cache(maxsize=1024)  # It is asked at every attack. Without it, play is 8% slower.
def _fits(specialization: str, skill: str, *foci: str | None) -> bool:
    fitting = (fold(f"{skill}: {focus}{plural}") for focus in foci if focus for plural in ("", "s"))
    return fold(specialization) in fitting


def hardest_first(sheet: Sheet, weapons: list[WeaponRow]) -> list[WeaponRow]:
    return sorted(weapons, key=lambda weapon: -average_damage(sheet, weapon))


def average_damage(sheet: Sheet, weapon: WeaponRow) -> float:
    return weapon.average_roll + (melee_damage(sheet) if weapon.is_close else 0)


def defense_against(
    state: State, target: Fighter, skill: str, changes: Sequence[Modifier[Fighter]]
) -> tuple[str, int]:
    """The defense that matches an attack, after the effects' changes. A pilot has the craft's."""
    if target.vehicle:
        kind = state.catalogue.vehicles[target.vehicle].kind.title()
    else:
        kind = skill if skill in CLOSE_COMBAT else "Ranged"
    usual = defense(state.sheet_of(target), kind)
    return kind, max(0, changed(usual, changes))


def protection(
    state: State, target: Fighter, changes: Sequence[Modifier[Fighter]], *, piercing: bool = False
) -> list[tuple[int, str]]:
    """Damage Resistance in its parts, with the effects' changes. Piercing ignores armour."""
    book, sheet = state.catalogue, state.sheet_of(target)
    if not target.vehicle:
        parts = resistances(sheet, book)
    else:
        parts = [(book.vehicles[target.vehicle].resistance, target.vehicle)]
    for change in changes:
        usual = sum(amount for amount, _ in parts)
        parts.append((changed(usual, [change]) - usual, change.label))
    if piercing:
        parts.remove(parts[0] if target.vehicle else armour_worn(sheet, book))
    return [(amount, label) for amount, label in parts if amount]


def moved(state: State, fighter: Fighter, start: int, other: Fighter, *, away: bool = False) -> int:
    """Where one move from `start` ends. A move toward somebody stops within reach of them."""
    speed = state.catalogue.vehicles[fighter.vehicle].move if fighter.vehicle else MOVE
    gap = other.position - start
    # Where the two stand together, each side goes the way that it faced at the start.
    is_ahead = gap > 0 if gap else fighter.side == 0
    toward = 1 if is_ahead else -1
    return start + toward * (-speed if away else min(speed, max(0, abs(gap) - REACH)))


def gap_after_move(state: State, fighter: Fighter, other: Fighter) -> int:
    """How far apart they are, after one move toward the other."""
    return abs(other.position - moved(state, fighter, fighter.position, other))
