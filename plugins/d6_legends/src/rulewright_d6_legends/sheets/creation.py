"""From a row to a sheet, and every rule that a sheet can break."""

from collections.abc import Iterator
from typing import NamedTuple

from rulewright import Names, Unclear, counted, listed

from .catalogue import Catalogue, without_marks
from .codes import PIPS_TO_A_DIE, as_code, pips_in
from .rows import TALENT_ATTRIBUTES, PlayerRow, SheetRow
from .sheet import Sheet, talent_limit, talents_of
from .traits import ATTRIBUTES, Kind, Trait, level_in, rated

MOST_SPECIALIZATIONS = 2
CAP = 18
CREATION_CAPS: dict[Kind, int] = {"skill": 9, "specialization": 10, "talent": 6}


class Breach(NamedTuple):
    column: str
    rule: str
    subject: str = ""
    excess: int = 1
    """By how much the rule is broken for that subject."""


def review(row: PlayerRow, book: Catalogue) -> tuple[Sheet, list[Breach]]:
    """A character's sheet, with all that is wrong with it."""
    sheet, breaches = sheet_from(row, book)
    breaches += lasting_breaches(sheet, book)
    breaches += over_caps(sheet, new=not row.veteran)
    if not row.veteran:
        breaches += [*_over_budget(sheet, book), *_too_many_skills(sheet, book)]
    return sheet, breaches


def sheet_from(row: SheetRow, book: Catalogue) -> tuple[Sheet, list[Breach]]:
    """What cannot be read is left off the sheet, and listed."""
    sheet, breaches = Sheet(species=next(iter(book.species))), []
    try:
        sheet.species = Names(list(book.species)).find(row.species or sheet.species, "species")
    except Unclear as unclear:
        breaches.append(Breach("species", unclear.reason))
    for name in ATTRIBUTES:
        code = getattr(row, name.lower())
        sheet.attributes[name] = (
            pips_in(code) if code else book.species[sheet.species].spans[name][0]
        )
    for column in ("skills", "specializations", "talents", "gear"):
        for item in getattr(row, column):
            try:
                _add(sheet, book, column, item)
            except Unclear as unclear:
                breaches.append(Breach(column, unclear.reason))
    return sheet, breaches


def points_spent(sheet: Sheet) -> int:
    """A talent costs one point, and a biotic one a point for each level (Talents)."""
    return sum(sum(sheet.levels(kind).values()) for kind in CREATION_CAPS)


def trained_skill_limit(sheet: Sheet, attribute: str) -> int:
    """The attribute's dice and pips, and Knowledge's dice (Skills)."""
    return sum(divmod(sheet.attributes[attribute], PIPS_TO_A_DIE)) + sheet.dice("Knowledge")


def lasting_breaches(sheet: Sheet, book: Catalogue) -> Iterator[Breach]:
    """The rules that hold for a character's whole life."""
    for name, pips in sheet.attributes.items():
        least, most = book.species[sheet.species].spans[name]
        if not least <= pips <= most:
            limits = f"{sheet.species} allows {as_code(least)} to {as_code(most)}"
            rule = f"{name} is {as_code(pips)}, and {limits}."
            yield Breach(name.lower(), rule, name, max(least - pips, pips - most))
        elif 0 < pips < PIPS_TO_A_DIE or (not pips and name != "Biotic"):
            rule = "an attribute is 1D at least, and only Biotic may be 0D"
            yield Breach(name.lower(), f"{name} is {as_code(pips)}: {rule}.", name)
    if (count := len(sheet.specializations)) > MOST_SPECIALIZATIONS:
        rule = (
            f"{count} specializations, and a character may only ever have {MOST_SPECIALIZATIONS}."
        )
        yield Breach("specializations", rule, "specializations", count - MOST_SPECIALIZATIONS)
    for kind, attributes in TALENT_ATTRIBUTES.items():
        count, limit = len(talents_of(sheet, book, kind)), talent_limit(sheet, kind)
        if count > limit:
            codes = listed([f"{name} {as_code(sheet.attributes[name])}" for name in attributes])
            talents = counted(count, f"{kind} talent")
            rule = f"{talents}, and the limit is {limit} with {codes}."
            yield Breach("talents", rule, kind, count - limit)
    for talent in sheet.talents:
        for trait, least in book.prerequisites(talent):
            if (level := sheet.level(trait)) < least:
                has = f"has {trait.at(level)}" if level else "lacks it"
                needs = f"{talent} needs {book.written(trait, least)}"
                yield Breach("talents", f"{needs}, and the sheet {has}.", needs, least - level)


def _add(sheet: Sheet, book: Catalogue, column: str, item: str) -> None:
    if column == "gear":
        sheet.gear.append(
            Names(book.gear_spellings).find(item, "weapon, suit of armour or vehicle")
        )
        return
    name, rating = rated(without_marks(item))
    trait = book.trait(name, sheet.specializations)
    # A specialization is plain to see, so it may be listed among the skills.
    if f"{trait.kind}s" != column and trait.kind != "specialization":
        advice = 'Write one like "Repair: APC +2"' if column == "specializations" else "Move it"
        raise Unclear(f"{trait.name} is among the {trait.kind}s, not the {column}. {advice}.")
    if sheet.level(trait):
        raise Unclear(f"{trait.name} is there twice. Keep one.")
    if not rating and trait.kind != "talent":
        raise Unclear(f'{trait.name} has no points. Write it like "{trait.at(2)}".')
    level = level_in(trait.kind, rating or "1")
    if level > 1 and not book.has_levels(trait):
        raise Unclear(
            f"{trait.at(level)}: only biotic talents have levels. Leave out the +{level}."
        )
    if level:
        sheet.levels(trait.kind)[trait.name] = level


def over_caps(sheet: Sheet, *, new: bool) -> Iterator[Breach]:
    """Each cap is by itself (Skill Specialization; Talents)."""
    for kind, creation_cap in CREATION_CAPS.items():
        cap, whose = (creation_cap, "a new character's") if new else (CAP, "a")
        for name, level in sheet.levels(kind).items():
            if level > cap:
                rule = f"{Trait(kind, name).at(level)}, and {whose} {kind} may be +{cap} at most."
                yield Breach(f"{kind}s", rule, name, level - cap)


def _over_budget(sheet: Sheet, book: Catalogue) -> Iterator[Breach]:
    pips, allowed = sum(sheet.attributes.values()), book.options.attribute_dice
    if pips > pips_in(allowed):
        yield Breach("", f"The attributes come to {as_code(pips)}, and the budget is {allowed}.")
    if (points := points_spent(sheet)) > book.options.points:
        cost = f"Skills, specializations and talents cost {points} points"
        yield Breach("skills", f"{cost}, and the budget is {book.options.points}.")


def _too_many_skills(sheet: Sheet, book: Catalogue) -> Iterator[Breach]:
    for name, pips in sheet.attributes.items():
        count = len([skill for skill in sheet.skills if book.skills[skill] == name])
        if count > (limit := trained_skill_limit(sheet, name)):
            why = f"{name} {as_code(pips)} and {sheet.dice('Knowledge')} Knowledge dice"
            yield Breach("skills", f"{count} trained {name} skills, and {why} allow {limit}.")
