"""The book's fixed lists, and how people spell them."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from rulewright import Names, Refused, Unclear

DamageType = Literal[
    "fire", "cold", "lightning", "earth", "shadow", "blunt", "cutting", "piercing", "blood", "holy"
]
Attribute = Literal[
    "hit_points", "energy", "aim", "strength", "spirit", "quickness", "dexterity", "speed", "jump"
]
Quality = Literal["Normal", "Exemplar", "Legendary"]
AttackKind = Literal["melee", "ranged", "unarmed", "spell"]

DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
MOD_COUNTS: dict[Quality, range] = {
    "Normal": range(1),
    "Exemplar": range(1, 3),
    "Legendary": range(3, 5),
}
"""Item Qualities."""


class Spellings(dict[str, str]):
    """Names by their spellings. It keeps its index, so it must not change."""

    @cached_property
    def names(self) -> Names:
        return Names(self)


TYPE_SPELLINGS = Spellings({name: name for name in DAMAGE_TYPES} | {"ice": "cold"})
ATTRIBUTE_SPELLINGS = Spellings(
    {name: name for name in ATTRIBUTES}
    | {
        "hp": "hit_points",
        "en": "energy",
        "str": "strength",
        "dex": "dexterity",
        "jump height": "jump",
    }
)

HIGHEST = 1_000_000
HIGHEST_LEVEL = 1000
Amount = Annotated[int, Field(ge=0, le=HIGHEST)]
Positive = Annotated[int, Field(ge=1, le=HIGHEST)]
Level = Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)]
Pounds = Annotated[float, Field(ge=0, le=HIGHEST)]
Percent = Annotated[
    int,
    Field(ge=0, le=100),
    BeforeValidator(lambda typed: typed.rstrip("% ") if isinstance(typed, str) else typed),
]


def named(spellings: Spellings, what: str, typed: str) -> str:
    """The name that `typed` spells in full, whatever its case and punctuation."""
    if typed in spellings:
        return spellings[typed]
    if found := spellings.names.exact(typed):
        return found[0]
    raise Unclear(spellings.names.missing(typed, what))


def refuse(reason: str) -> None:
    """Takes the answer of a `why_no...` function, which is empty if nothing is wrong."""
    if reason:
        raise Refused(reason, public=True)


def spaced(name: str) -> str:
    return name.replace("_", " ")


def feet(inches: int) -> str:
    whole, rest = divmod(inches, 12)
    if whole and rest:
        return f"{whole} ft {rest} in"
    return f"{whole} ft" if whole else f"{rest} in"
