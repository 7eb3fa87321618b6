"""The calendar, and the weekly limits on advancement."""

from collections.abc import Iterator
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from rulewright import Table

from ..sheets.catalogue import Catalogue
from ..sheets.codes import PIPS_TO_A_DIE
from ..sheets.rows import TALENT_ATTRIBUTES, WEEKDAYS
from ..sheets.sheet import talents_of
from ..sheets.traits import Trait, base_skill
from ..state import Character, Purchase

WEEK = timedelta(days=7)


def today(table: Table) -> date:
    return table.now.astimezone(ZoneInfo(table.record.options.timezone)).date()


def week_of(day: date, book: Catalogue) -> date:
    """The day on which that week began."""
    return day - timedelta((day.weekday() - WEEKDAYS.index(book.options.week_starts)) % 7)


def spoken(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day}"


def remember(sheet: Character, book: Catalogue, purchase: Purchase) -> None:
    """Notes a purchase, and forgets those that can no longer hold up a request."""
    horizon = week_of(purchase.day, book) - WEEK
    sheet.recent = [*(old for old in sheet.recent if old.day > horizon), purchase]


def waits(sheet: Character, book: Catalogue, trait: Trait) -> Iterator[tuple[date, str]]:
    """The days before which the next step of a trait cannot be bought, each with its rule."""
    new = not sheet.level(trait)
    needed = _raised_for(sheet, book, trait.name) if new and trait.kind == "talent" else []
    for old in sheet.recent:
        week, bought = week_of(old.day, book), f"{old.trait} was bought on {old.day}"
        yield week, f"{bought}, and a request cannot be dated to a week before that"
        if rule := _weekly_rule(trait, new, old):
            yield week + WEEK, f"{bought}, and {rule}"
        if old in needed:
            yield old.day + WEEK, f"{bought}, and a talent waits seven days for its prerequisite"


def _weekly_rule(trait: Trait, new: bool, old: Purchase) -> str | None:
    """Why two purchases cannot share a week, in whichever order they come."""
    if old.trait == trait.name:
        return "it rises only one step a week"
    wanted = Purchase(old.day, trait.kind, trait.name, new)
    return _clash(wanted, old) or _clash(old, wanted)


def _clash(learnt: Purchase, other: Purchase) -> str | None:
    """What may not share a week with something that is newly learnt."""
    if not learnt.new:
        return None
    is_its_specialization = (
        other.kind == "specialization" and base_skill(other.trait) == learnt.trait
    )
    if learnt.kind == "skill" and is_its_specialization:
        return "a skill is not learned in the same week as a specialization in it"
    if learnt.kind == "talent" and other.kind in ("attribute", "skill"):
        return "a new talent does not share a week with an attribute or a skill"
    return None


def _raised_for(sheet: Character, book: Catalogue, talent: str) -> list[Purchase]:
    """The recent steps in a talent's prerequisites, and those that made room for it."""
    kind = book.talents[talent].kind
    prerequisites = {trait.name for trait, _ in book.prerequisites(talent)}
    attributes = TALENT_ATTRIBUTES[kind]
    needed_pips = PIPS_TO_A_DIE * (len(talents_of(sheet, book, kind)) + 1)
    spare_pips = sum(sheet.attributes[name] for name in attributes) - needed_pips
    newest_first = [old for old in reversed(sheet.recent) if old.trait in attributes]
    return [old for old in sheet.recent if old.trait in prerequisites] + newest_first[spare_pips:]
