"""The words that talents add to the shared language of effects, and how a talent's cell is used."""

import re
from typing import Any, Literal, NamedTuple

from rulewright import Unclear, dice
from rulewright.toolkit.effects import Effect, Entry, Language, Rule, Verb

from .codes import DieCode

_WITHOUT_SIDES = re.compile(r"(\d+)[dD]\b")


def _read_dice(notation: str) -> dice.Expression:
    """A die code has its Wild Die. In any longer sum, `2D` is two plain dice."""
    try:
        return DieCode.read(notation)
    except Unclear:
        return dice.parse(_WITHOUT_SIDES.sub(r"\1d6", notation))


LANGUAGE = Language(
    verbs=(
        Verb(
            "resistance",
            "damage? resistance",
            "{who} {has} {change} Damage Resistance",
            "stat",
            "needed",
        ),
        Verb("defense", "defense", "{who} {has} {change} in every defense", "stat", "needed"),
        Verb("initiative", "initiative", "{who} {has} {change} Initiative", "stat", "needed"),
        Verb(
            "skill rolls",
            "skill roll",
            "{who} {adds} {name} rolls",
            "stat",
            "needed",
            "needed",
            "skill",
        ),
    ),
    tags={
        "piercing": Entry("piercing", "piercing"),
        "melee": Entry("melee|close", "close combat"),
        "ranged": Entry("ranged", "ranged attacks"),
    },
    shorthands={
        "expose {number}": "target {number} less defense until end of next round",
        "shield {number}": "{number} more resistance until end of next round",
        "resist {number}": "{number} more resistance",
        "initiative {number}": "{number} more initiative",
        "bonus {number} {name}": '{number} more skill roll "{name}"',
    },
    without=(
        *("blocks", "dodges", "cannot block", "cannot dodge", "undodgeable", "pierce"),
        *("enters", "defence rolls", "initiative rolls"),
    ),
    read_dice=_read_dice,
)

ON_THE_SHEET = ("resistance", "initiative", "skill rolls")
_SHORT_FORMS = ("damage", "stun", "expose", "heal", "shield", "resist", "initiative", "bonus")


def as_cell(typed: Any) -> Any:
    """A list is one cell. So is `damage 3D, stun`, in which each short form stands by itself."""
    if isinstance(typed, list | tuple):
        typed = "; ".join(map(str, typed))
    if not isinstance(typed, str):
        return typed
    # The book also writes skill points in brackets: 2D+1 (+3).
    typed = re.sub(r"\((\s*[+-]\s*\d+\s*)\)", r"\1", typed)
    parts = [part.strip() for part in re.split("[,;/]", typed) if part.strip()]
    is_short = all(part.split()[0].lower() in _SHORT_FORMS for part in parts)
    return "; ".join(parts) if is_short else typed


class TalentEffects(NamedTuple):
    """A talent's cell, sorted by when its parts count."""

    on_sheet: tuple[Effect, ...]
    """Fixed numbers that are part of the sheet, such as `resist 2`."""
    passive: str
    """What holds, or waits for a trigger, throughout a fight."""
    used: str
    """What it does when it is used, and its roll succeeds."""
    aim: Literal["enemy", "ally"] | None


def sorted_out(cell: str) -> TalentEffects:
    """Each passage between semicolons goes by itself. Raises `Unclear`."""
    on_sheet: list[Effect] = []
    passive: list[str] = []
    used: list[str] = []
    for passage in filter(None, map(str.strip, cell.split(";"))):
        if passage.lower().startswith(("otherwise", "else")) and used:
            used.append(passage)
            continue
        rules = LANGUAGE.read(passage).rules
        effects = LANGUAGE.read(passage).effects
        if all(map(_is_on_the_sheet, rules)):
            on_sheet += effects
        elif any(effect.verb.name in ("initiative", "skill rolls") for effect in effects):
            raise Unclear(
                f'"{passage}": Initiative and a skill take only a fixed bonus that is always on. '
                "For any other, write one as in: +2 attack rolls for 2"
            )
        elif all(map(_is_passive, rules)):
            passive.append(passage)
        else:
            used.append(passage)
    active = "; ".join(used)
    return TalentEffects(tuple(on_sheet), "; ".join(passive), active, _aim(active))


def _is_on_the_sheet(rule: Rule) -> bool:
    is_plain = rule.stands and not (rule.conditions or rule.chance or rule.limit or rule.span)
    return is_plain and all(
        effect.verb.name in ON_THE_SHEET
        and effect.who.group == "self"
        and effect.how == "plus"
        and effect.amount is not None
        and effect.amount.number is not None
        for effect in rule.effects
    )


def _is_passive(rule: Rule) -> bool:
    """It has no duration and no target, so there is no moment at which it could be used."""
    return not rule.span and not rule.on_target and (rule.stands or rule.trigger is not None)


def _aim(cell: str) -> Literal["enemy", "ally"] | None:
    effects = LANGUAGE.read(cell).effects
    if any(effect.hostile and effect.who.group != "self" for effect in effects):
        return "enemy"
    return "ally" if effects else None


def bonus_of(effect: Effect) -> int:
    """The size of an effect that is on the sheet."""
    return effect.sign * ((effect.amount and effect.amount.number) or 0)


def in_words(cell: str) -> str:
    """On an ally, an effect that names nobody is for that ally."""
    parts, said = sorted_out(cell), []
    always = [p for p in map(str.strip, cell.split(";")) if p and p not in parts.used.split("; ")]
    if parts.used:
        effects = LANGUAGE.read(parts.used).effects
        names_the_user = any(e.who.group == "self" and not e.who.implied for e in effects)
        me = "the target" if parts.aim == "ally" and not names_the_user else "you"
        said.append(f"Use on an {parts.aim}: {LANGUAGE.describe(parts.used, me=me)}")
    if always:
        said.append(f"Always: {LANGUAGE.describe('; '.join(always), passive=True)}")
    return " ".join(said)
