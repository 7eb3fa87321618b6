"""The book's arithmetic, which the game and the calculators share."""

from fractions import Fraction
from typing import NamedTuple

from rulewright import EVERYONE, GM, Audience, Term

from ..sheets import Enemy, Fighter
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


def chances(quickness: int, dexterity: int, ranged: int | None = None) -> Chances:
    """To hit. A ranged attack misses only by its own percent, `ranged`."""
    lead = max(-100, min(100, quickness - dexterity))
    miss = max(0, -lead) if ranged is None else ranged
    return Chances(miss, min(max(0, lead), 100 - miss))


def ranged_miss(weapon_miss: int, rank: int, per_rank: int) -> int:
    """To hit: training with a kind of weapon, its specialisation, lowers its misses."""
    return max(0, weapon_miss - rank * per_rank)


def attribute_term(
    kind: AttackKind, points: int, to: Audience = GM, bare_hands: str = "full"
) -> Term:
    """Attributes: all of aim, half of strength or spirit. Bare hands do all of strength."""
    if kind == "unarmed":
        bonus = points if bare_hands == "full" else max(1, points // 2)
    else:
        bonus = points if kind == "ranged" else points // 2
    return Term.plus(bonus, ATTRIBUTE_FOR[kind], to=to)


def armor_term(percent: int, to: Audience = GM) -> Term:
    """Armor: its percent comes off, up to all of it."""
    percent = min(100, percent)
    return Term.times(Fraction(100 - percent, 100), f"{percent}% armor", to=to)


def spirit_cost(spirit: int) -> int:
    """Attributes: a spell with spirit in it costs 1 more energy for each 5."""
    return spirit // 5


def share(maximum: int, percent: int) -> int:
    """A percent of a meter's maximum: rounded down, but never to nothing."""
    return max(1, maximum * percent // 100) if maximum and percent else 0


def readers_of(fighter: Fighter) -> Audience:
    """Who may see a term from this sheet."""
    return GM if isinstance(fighter, Enemy) else EVERYONE
