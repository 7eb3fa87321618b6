"""The nine properties, and what they do to each other (Handbook 2.2)."""

from collections.abc import Iterable, Mapping
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Annotated, NamedTuple, TypeAlias

from pydantic import AfterValidator, Field

from rulewright import Names, Several, Unclear

Chart: TypeAlias = Mapping[tuple[str, str], float]
"""What each pair of a move's property and a target's adds to the net."""

# In each, the later beats the earlier, and the first beats the last.
TRIANGLES = (
    ("Blade", "Firearm", "Blunt"),
    ("Fire", "Water", "Earth"),
    ("Magical", "Kinetical", "Physical"),
)
HYPER_TRIANGLE = ("Firearm", "Fire", "Kinetical")
PROPERTIES = tuple(name for triangle in TRIANGLES for name in triangle)

WEAK, HYPER_WEAK = 1.0, 1.5
IMMUNE = -HYPER_WEAK
WEAKNESS, RESISTANCE = Decimal("1.3"), Decimal("0.75")

_SPELLINGS = Names(
    {name: name for name in PROPERTIES}
    | dict(zip("🗡🔫🔨🔥🌊🌎✨🌌👊", PROPERTIES, strict=True))
    | {"Gun": "Firearm", "👊🏻": "Physical"}
)


def _both_ways(triangle: tuple[str, str, str], worth: float) -> dict[tuple[str, str], float]:
    beats = [(triangle[place], triangle[place - 1]) for place in range(3)]
    return dict.fromkeys(beats, worth) | {(loser, winner): -worth for winner, loser in beats}


CHART: Chart = _both_ways(HYPER_TRIANGLE, HYPER_WEAK) | {
    pair: worth for triangle in TRIANGLES for pair, worth in _both_ways(triangle, WEAK).items()
}


class Matchup(NamedTuple):
    net: float
    factor: Fraction
    pairs: tuple[tuple[str, str], ...]
    """The pairs that count."""


def matchup(move: Iterable[str], target: Iterable[str], chart: Chart = CHART) -> Matchup:
    pairs = tuple((own, other) for own in move for other in target if chart.get((own, other)))
    net = sum(chart[pair] for pair in pairs)
    immune = net <= -1 and any(chart[pair] == IMMUNE for pair in pairs)
    return Matchup(net, Fraction(0) if immune else _factor(net), pairs)


def _factor(net: float) -> Fraction:
    exact = (WEAKNESS if net >= 0 else RESISTANCE) ** Decimal(abs(net))
    return Fraction(exact.quantize(Decimal("0.0001"), ROUND_HALF_UP))


def properties_named(typed: Iterable[str]) -> tuple[str, ...]:
    """The book's names for these; raises `Unclear`."""
    names: list[str] = []
    for text in typed:
        found = _SPELLINGS.exact(text)
        if not found:
            raise Unclear(_SPELLINGS.missing(text, "property"))
        if found[0] in names:
            raise Unclear(f"{found[0]} is there twice. Keep one.")
        names += found
    return tuple(names)


Properties = Annotated[Several[str], Field(max_length=3), AfterValidator(properties_named)]
