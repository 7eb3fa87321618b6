"""A sheet, and the values derived from it (Character Sheet Terms)."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer

from rulewright import fold
from rulewright.toolkit.references import Refers

from .catalogue import Catalogue
from .codes import PIPS_TO_A_DIE, DieCode, as_code, pips_in
from .effects import bonus_of
from .rows import TALENT_ATTRIBUTES, TalentKind
from .traits import Kind, Trait, base_skill

MOVE = 10
BASE_HIT_POINTS = 20
BASE_WAGE_DICE = 3
TRADE_SKILLS = ("Appraisal", "Bargain", "Business")
DEFENSES = {
    "Ranged": ("Dexterity", "Dodge"),
    "Melee": ("Strength", "Melee"),
    "Brawling": ("Strength", "Brawling"),
    "Vehicle": ("Mechanical", "Rover Operation"),
    "Starship": ("Mechanical", "Pilot"),
}
# Held as a number, but saved and edited as a die code.
Pips = Annotated[int, BeforeValidator(lambda code: pips_in(str(code))), PlainSerializer(as_code)]
Points = Annotated[int, Field(ge=0)]
_Skill = Annotated[str, Refers("catalogue.skills", "skill")]
_Talent = Annotated[str, Refers("catalogue.talents", "talent")]
_Gear = Annotated[str, Refers("catalogue.gear", "piece of gear")]


@dataclass(slots=True, kw_only=True)
class Sheet:
    species: Annotated[str, Refers("catalogue.species", "species")]
    attributes: dict[str, Pips] = field(default_factory=dict)
    skills: dict[_Skill, Points] = field(default_factory=dict)
    specializations: dict[str, Points] = field(default_factory=dict)
    talents: dict[_Talent, Points] = field(default_factory=dict)
    gear: list[_Gear] = field(default_factory=list)

    def levels(self, kind: Kind) -> dict[str, int]:
        levels: dict[str, int] = getattr(self, f"{kind}s")
        return levels

    def level(self, trait: Trait) -> int:
        return self.levels(trait.kind).get(trait.name, 0)

    def dice(self, attribute: str) -> int:
        """The number before the D."""
        return self.attributes[attribute] // PIPS_TO_A_DIE


def defense(sheet: Sheet, kind: str) -> int:
    """Three for each die of the attribute, its pips, and the points of the skill."""
    attribute, skill = DEFENSES[kind]
    return sheet.attributes[attribute] + sheet.skills.get(skill, 0)


def armour_worn(sheet: Sheet, book: Catalogue) -> tuple[int, str]:
    best = 0, ""
    for name in sheet.gear:
        if name in book.armour:
            best = max(best, (book.armour[name].resistance, name))
    return best


def resistances(sheet: Sheet, book: Catalogue) -> list[tuple[int, str]]:
    """The parts of Damage Resistance: Strength's dice, armour and talents."""
    talents = _bonuses(sheet, book, "resistance")
    return [(sheet.dice("Strength"), "Strength"), armour_worn(sheet, book), *talents]


def damage_resistance(sheet: Sheet, book: Catalogue) -> int:
    return sum(amount for amount, _ in resistances(sheet, book))


def melee_damage(sheet: Sheet) -> int:
    """Half of Strength's dice and Lift, rounded up."""
    return (sheet.dice("Strength") + sheet.skills.get("Lift", 0) + 1) // 2


def initiative(sheet: Sheet, book: Catalogue) -> int:
    """Three for each die of Perception, its pips, and what talents add."""
    talents = sum(amount for amount, _ in _bonuses(sheet, book, "initiative"))
    return sheet.attributes["Perception"] + talents


def hit_points(sheet: Sheet, book: Catalogue) -> int:
    """Three for each die of Strength, and twenty."""
    pips = sheet.attributes["Strength"] % PIPS_TO_A_DIE if book.options.hit_point_pips else 0
    return 3 * sheet.dice("Strength") + pips + BASE_HIT_POINTS


def wage_dice(sheet: Sheet) -> int:
    """3D, one more for Knowledge 4D, and one for every +3 in each trade skill (Credits)."""
    trade = sum(sheet.skills.get(skill, 0) // 3 for skill in TRADE_SKILLS)
    learning = 1 if sheet.dice("Knowledge") >= 4 else 0
    return BASE_WAGE_DICE + learning + trade


def talent_limit(sheet: Sheet, kind: TalentKind) -> int:
    """The whole dice of the attributes, with their pips pooled first (Talents)."""
    return sum(sheet.attributes[name] for name in TALENT_ATTRIBUTES[kind]) // PIPS_TO_A_DIE


def talents_of(sheet: Sheet, book: Catalogue, kind: TalentKind) -> list[str]:
    return [name for name in sheet.talents if book.talents[name].kind == kind]


def code_for(sheet: Sheet, book: Catalogue, name: str) -> DieCode:
    """The attribute's code, plus the points of the skill and of the specialization (Skills).

    An untrained skill is its attribute. A biotic talent is a skill of Biotic, and any other
    talent rolls the skill that it names.
    """
    talent, skill = book.talents.get(name), base_skill(name)
    if talent and talent.kind != "biotic":
        return code_for(sheet, book, talent.rolled_with)
    dice, pips = divmod(sheet.attributes[book.attribute_of[skill]], PIPS_TO_A_DIE)
    if talent:
        adds = [pips, sheet.talents.get(name, 0)]
    else:
        adds = [pips, sheet.skills.get(skill, 0), sheet.specializations.get(name, 0)]
        for amount, _ in _bonuses(sheet, book, "skill rolls", skill):
            adds.append(amount)
    return DieCode(dice, tuple(adds), book.options.wild_one)


def _bonuses(sheet: Sheet, book: Catalogue, verb: str, skill: str = "") -> list[tuple[int, str]]:
    """What talents always add to one number, each with the talent's name."""
    found = []
    for name in sheet.talents:
        for effect in book.talents[name].does.on_sheet:
            if effect.verb.name == verb and (not skill or fold(effect.name) == fold(skill)):
                found.append((bonus_of(effect), name))
    return found
