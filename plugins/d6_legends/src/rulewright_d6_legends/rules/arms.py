"""What a fighter can do from where they stand, and what stands in its way."""

from functools import lru_cache

from rulewright import fold
from rulewright.toolkit.effects import changed

from ..sheets.catalogue import Catalogue
from ..sheets.codes import DieCode
from ..sheets.rows import TalentRow, WeaponRow
from ..sheets.sheet import MOVE, Sheet, armour_worn, code_for, defense, melee_damage, resistances
from ..state import Fighter, State
from .stage import FightStage

REACH = 2
CLOSE_COMBAT = ("Melee", "Brawling")
UNARMED = WeaponRow(name="Unarmed", skill="Brawling")
_NO_DICE = DieCode(0)


def weapons_of(state: State, fighter: Fighter) -> list[WeaponRow]:
    """A craft's own weapon, for whoever is aboard. Otherwise those carried, and bare hands."""
    book = state.catalogue
    if fighter.vehicle:
        mounted = book.vehicles[fighter.vehicle].weapon
        return [book.weapons[mounted]] if mounted else []
    gear = state.sheet_of(fighter).gear
    return [*filter(None, map(book.weapons.get, gear)), UNARMED]


def ready_talents(state: State, fighter: Fighter, round_: int) -> list[TalentRow]:
    book, sheet, ready = state.catalogue, state.sheet_of(fighter), []
    for name in sheet.talents:
        talent, cooled = book.talents[name], fighter.ready_in.get(name, 0) <= round_
        if talent.aim and cooled and code_for(sheet, book, name).count:
            ready.append(talent)
    return ready


def is_close(weapon: WeaponRow) -> bool:
    return weapon.skill in CLOSE_COMBAT


def range_of(weapon: WeaponRow) -> int:
    return REACH if is_close(weapon) else weapon.range


def attack_code(sheet: Sheet, book: Catalogue, weapon: WeaponRow) -> DieCode:
    """A specialization counts with the weapon, or the type of weapon, that it names."""
    # Bare hands work even in a game whose list of skills has no Brawling.
    trait, points = weapon.skill if weapon.skill in book.spellings else "Strength", 0
    for name, level in sheet.specializations.items():
        if level > points and _fits(name, weapon.skill, weapon.name, weapon.type):
            trait, points = name, level
    return code_for(sheet, book, trait)


@lru_cache(maxsize=1024)
def _fits(specialization: str, skill: str, *foci: str | None) -> bool:
    fitting = (fold(f"{skill}: {focus}{plural}") for focus in foci if focus for plural in ("", "s"))
    return fold(specialization) in fitting


def average(code: str | None) -> float:
    """Near enough to choose by."""
    dice = DieCode.read(code) if code else _NO_DICE
    return 3.5 * dice.count + sum(dice.adds)


def average_damage(sheet: Sheet, weapon: WeaponRow) -> float:
    return average(weapon.damage) + (melee_damage(sheet) if is_close(weapon) else 0)


def defense_against(state: State, target: Fighter, skill: str) -> tuple[str, int]:
    """The defense that matches an attack. Somebody aboard a craft has that craft's."""
    if target.vehicle:
        kind = state.catalogue.vehicles[target.vehicle].kind.title()
    else:
        kind = skill if skill in CLOSE_COMBAT else "Ranged"
    changes = FightStage(state).modifiers(target, "defense")
    usual = defense(state.sheet_of(target), kind)
    return kind, max(0, changed(usual, changes)) if changes else usual


def protection(state: State, target: Fighter, *, piercing: bool = False) -> list[tuple[int, str]]:
    """Damage Resistance in its parts, with any shields. Piercing damage ignores armour."""
    book, sheet = state.catalogue, state.sheet_of(target)
    if target.vehicle:
        armour = book.vehicles[target.vehicle].resistance, target.vehicle
        parts = [armour]
    else:
        armour, parts = armour_worn(sheet, book), resistances(sheet, book)
    for change in FightStage(state).modifiers(target, "resistance"):
        usual = sum(amount for amount, _ in parts)
        parts.append((changed(usual, [change]) - usual, change.label))
    return [part for part in parts if part[0] and not (piercing and part == armour)]


def moved(state: State, fighter: Fighter, start: int, other: Fighter, *, away: bool = False) -> int:
    """Where one move from `start` ends. A move toward somebody stops within reach of them."""
    speed = state.catalogue.vehicles[fighter.vehicle].move if fighter.vehicle else MOVE
    gap = other.position - start
    # Where the two stand together, each side goes the way that it faced at the start.
    is_ahead = gap > 0 if gap else fighter.side == 0
    toward = 1 if is_ahead else -1
    return start + toward * (-speed if away else min(speed, max(0, abs(gap) - REACH)))
