"""What a step costs in XP, requests to buy one, and their refunds."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from rulewright import Names, Seat, Table, Unclear

from ..actions import Cancel, Refund, Request
from ..events import refused
from ..sheets.catalogue import Catalogue, without_marks
from ..sheets.codes import PIPS_TO_A_DIE
from ..sheets.creation import Breach, lasting_breaches, over_caps
from ..sheets.traits import Kind, Trait, base_skill, level_in, rated
from ..state import Character, Purchase, State
from .ledger import post
from .membership import check_not_fighting
from .trade import part_with
from .weeks import remember, spoken, today, waits, week_of

NEW_TALENT = 5


def attribute_cost(pips: int) -> int:
    """Ten times the number before the D, for the next pip (Attribute Advancement)."""
    return 10 * (pips // PIPS_TO_A_DIE)


def new_skill_cost(attribute_dice: int) -> int:
    """Five less the attribute's whole dice, and one at least (Learning New Skills)."""
    return max(1, 5 - attribute_dice)


def specialization_cost(level: int) -> int:
    """Half the next level, rounded up (Improving Specializations)."""
    return (level + 2) // 2


def step_cost(kind: Kind, level: int, attribute_dice: int = 0) -> int:
    """From `level` to the next. A trained skill or a biotic talent costs its next level."""
    if kind == "attribute":
        return attribute_cost(level)
    if kind == "specialization":
        return specialization_cost(level)
    if level:
        return level + 1
    return new_skill_cost(attribute_dice) if kind == "skill" else NEW_TALENT


def named_in(words: str, sheet: Character, book: Catalogue) -> tuple[Trait, int | None]:
    """The trait in `Dodge` or `Dodge +6`, and the level if one is given."""
    name, rating = rated(without_marks(words))
    trait = book.trait(name, sheet.specializations)
    # A slip of the keys must not use up one of the only two specializations.
    new = trait.kind == "specialization" and not sheet.level(trait)
    if new and (meant := _misspelling_of(trait.name, sheet)):
        raise Unclear(f'"{trait.name}" is very like "{meant}". Did you mean that?')
    # "+1" is as often meant for one step as for the level.
    return trait, level_in(trait.kind, rating) if rating not in ("", "+1") else None


def price(sheet: Character, book: Catalogue, trait: Trait) -> int:
    dice = sheet.dice(book.skills[trait.name]) if trait.kind == "skill" else 0
    return step_cost(trait.kind, sheet.level(trait), dice)


def check_request(state: State, seat: Seat, request: Request) -> None:
    """The caps and prerequisites, which neither time nor XP will change."""
    sheet, book = state.players[seat], state.catalogue
    trait, wanted = named_in(request.what, sheet, book)
    level = sheet.level(trait)
    if level and not book.has_levels(trait):
        raise refused(f"{seat} has {trait.name}, and only biotic talents are raised.")
    if trait == ("attribute", "Biotic") and not level:
        raise refused(f"{seat} has no Biotic dice, and XP cannot buy the first.")
    if broken := _newly_broken(sheet, book, trait, +1):
        step = book.written(trait, level + 1)
        raise refused(f"{seat} cannot buy {step}. With it: {' '.join(broken)}")
    if wanted not in (None, level + 1):
        rule = f"{seat} has {trait.at(level)}, and it rises one step a week"
        raise refused(f"{rule}. Write: request {book.written(trait, level + 1)}")


def check_due(state: State, seat: Seat, words: str, day: date) -> None:
    """The weekly limits and the price, together, so that one refusal gives both."""
    sheet, book = state.players[seat], state.catalogue
    trait, _ = named_in(words, sheet, book)
    step, cost = book.written(trait, sheet.level(trait) + 1), price(sheet, book, trait)
    possible, rule = max(waits(sheet, book, trait), default=(day, ""))
    reasons = []
    if day < possible:
        reasons.append(f"{rule}. It is possible from {spoken(possible)}.")
    if cost > sheet.xp:
        reasons.append(f"It costs {cost} XP, and {seat} has {sheet.xp}.")
    if reasons:
        raise refused(f"{seat} cannot buy {step} yet. {' '.join(reasons)}")


def grant(state: State, seat: Seat, request: Request, table: Table) -> None:
    sheet, book = state.players[seat], state.catalogue
    trait, _ = named_in(request.what, sheet, book)
    level, cost = sheet.level(trait), price(sheet, book, trait)
    _shift(sheet.levels(trait.kind), trait.name, +1)
    _shift(sheet.bought, trait.name, +1)
    state.heeded = None
    if trait.kind == "skill" and not level:
        sheet.paid[trait.name] = cost
    remember(sheet, book, Purchase(today(table), trait.kind, trait.name, new=not level))
    post(seat, sheet, "xp", -cost, book.written(trait, level + 1), table)


def check_refund(state: State, gm: Seat, refund: Refund) -> None:
    sheet, gear = state.players[refund.name], _gear_in(refund.what, state.catalogue)
    if not gear:
        _check_step_back(state, refund.name, refund.what)
    elif gear not in sheet.paid or gear not in sheet.gear:
        raise refused(f"{refund.name} has no {gear} that was bought with credits.")


def give_refund(state: State, gm: Seat, refund: Refund, table: Table) -> None:
    if gear := _gear_in(refund.what, state.catalogue):
        sheet = state.players[refund.name]
        post(refund.name, sheet, "credits", sheet.paid[gear], f"refund of {gear}", table)
        part_with(state, refund.name, gear)
    else:
        _step_back(state, refund.name, refund.what, table)


def _check_step_back(state: State, seat: Seat, words: str) -> None:
    """A step can be taken back at any time, unless a later purchase stands on it."""
    sheet, book = state.players[seat], state.catalogue
    trait, wanted = named_in(words, sheet, book)
    level, bought = sheet.level(trait), sheet.bought.get(trait.name, 0)
    if rated(words)[1] == "+1" and trait.kind != "attribute":
        wanted = 1
    if not (level and bought) or (wanted is not None and not level - bought < wanted <= level):
        what = trait.name if wanted is None else book.written(trait, wanted)
        raise refused(f"{seat} has no {what} that was bought with XP.")
    if wanted not in (None, level):
        later = [f"{trait.at(level)} came after it."]
    else:
        later = [f"Without it: {rule}" for rule in _newly_broken(sheet, book, trait, -1)]
        later += _discounts(sheet, book, trait)
    if later:
        step = f"{seat}'s {book.written(trait, wanted or level)}"
        problem = f"{step} cannot be refunded before what depends on it."
        raise refused(f"{problem} {' '.join(later)}")


def _step_back(state: State, seat: Seat, words: str, table: Table) -> None:
    sheet, book = state.players[seat], state.catalogue
    trait, _ = named_in(words, sheet, book)
    step = book.written(trait, sheet.level(trait))
    _shift(sheet.levels(trait.kind), trait.name, -1)
    _shift(sheet.bought, trait.name, -1)
    cost = price(sheet, book, trait)
    if not sheet.level(trait):
        cost = sheet.paid.pop(trait.name, cost)
    if purchases := [old for old in sheet.recent if old.trait == trait.name]:
        sheet.recent.remove(purchases[-1])
    post(seat, sheet, "xp", cost, f"refund of {step}", table)


def request_to_cancel(state: State, seat: Seat, words: str, day: date) -> str:
    """The trait of the request that a player takes back. It must be one of this week's."""
    sheet, book = state.players[seat], state.catalogue
    check_not_fighting(state, seat)
    bought = [old.trait for old in sheet.recent if week_of(old.day, book) == week_of(day, book)]
    what = ""
    if words:
        name = named_in(words, sheet, book)[0].name
        bought, what = [trait for trait in bought if trait == name], f" for {name}"
    if not bought:
        problem = f"{seat} has made no request{what} this week."
        raise refused(f"{problem} The staff can refund an older one.")
    _check_step_back(state, seat, words or bought[-1])
    return bought[-1]


def cancel(state: State, seat: Seat, action: Cancel, table: Table) -> None:
    _step_back(state, seat, request_to_cancel(state, seat, action.what, today(table)), table)


def _misspelling_of(specialization: str, sheet: Character) -> str | None:
    skill, _, focus = specialization.partition(":")
    own = {old.partition(":")[2]: old for old in sheet.specializations if base_skill(old) == skill}
    return Names(own).near(focus)


def _gear_in(words: str, book: Catalogue) -> str | None:
    return next(iter(Names(book.gear_spellings).exact(words)), None)


def _shift(levels: dict[str, int], name: str, steps: int) -> None:
    levels[name] = levels.get(name, 0) + steps
    if not levels[name]:
        del levels[name]


def _newly_broken(sheet: Character, book: Catalogue, trait: Trait, steps: int) -> list[str]:
    """The rules that a step would break. What the staff have let stand is not held against it."""
    changed = replace(sheet)
    setattr(changed, f"{trait.kind}s", dict(sheet.levels(trait.kind)))
    _shift(changed.levels(trait.kind), trait.name, steps)

    after = _breaches(changed, book)
    before = {b.subject: b.excess for b in _breaches(sheet, book)} if after else {}
    return [b.rule for b in after if b.excess > before.get(b.subject, 0)]


def _breaches(sheet: Character, book: Catalogue) -> list[Breach]:
    return [*lasting_breaches(sheet, book), *over_caps(sheet, new=False)]


def _discounts(sheet: Character, book: Catalogue, trait: Trait) -> Iterator[str]:
    """The skills that were cheaper to learn for the die that a refund would take away."""
    full = new_skill_cost((sheet.level(trait) - 1) // PIPS_TO_A_DIE)
    for skill, paid in sheet.paid.items():
        if book.skills.get(skill) == trait.name and paid < full:
            yield f"{skill} was learned for {paid} XP, and would have cost {full}."
