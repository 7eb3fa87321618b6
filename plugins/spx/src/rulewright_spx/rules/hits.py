"""The book's arithmetic, which the game and the calculators share."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rulewright import GM, Audience, Term

from ..vocabulary import AttackKind, Attribute

ATTRIBUTE_FOR: dict[AttackKind, Attribute] = {
    "melee": "strength",
    "unarmed": "strength",
    "ranged": "aim",
    "spell": "spirit",
}


class Chances(NamedTuple):
    """In percent. One d100 settles both: the lowest faces miss, and the highest are critical."""

    miss: int
    critical: int


@lru_cache(maxsize=4096)
def chances(quickness: int, dexterity: int, ranged_miss: int | None = None) -> Chances:
    """To hit. A ranged attack misses only by its weapon's own percent."""
    lead = max(-100, min(100, quickness - dexterity))
    miss = max(0, -lead) if ranged_miss is None else ranged_miss
    return Chances(miss, min(max(0, lead), 100 - miss))


@lru_cache(maxsize=4096)
def attribute_term(kind: AttackKind, points: int, to: Audience = GM) -> Term:
    """Attributes: all of aim, half of strength or spirit. Bare hands do at least 1."""
    bonus = points if kind == "ranged" else points // 2
    return Term.plus(max(1, bonus) if kind == "unarmed" else bonus, ATTRIBUTE_FOR[kind], to=to)


@lru_cache(maxsize=256)
def armor_term(percent: int, to: Audience = GM) -> Term:
    """Armor: its percent comes off, up to all of it."""
    percent = min(100, percent)
    return Term.times(Fraction(100 - percent, 100), f"{percent}% armor", to=to)


def spirit_cost(spirit: int) -> int:
    """Attributes: a spell with spirit in it costs 1 more energy for each 5."""
    return spirit // 5


def share(maximum: int, percent: int) -> int:
    """A percent of a meter's maximum: rounded down, but never to nothing."""
    return max(maximum * percent // 100, int(maximum > 0 and percent > 0))
