"""The four kinds of thing that a sheet rates, and how they are written."""

import re
from typing import Literal, NamedTuple, TypeAlias, get_args

from rulewright import Unclear

from .codes import as_code, pips_in

ATTRIBUTES = (
    "Dexterity",
    "Strength",
    "Mechanical",
    "Knowledge",
    "Perception",
    "Technical",
    "Biotic",
)
SHORT_FORMS = {
    "Dex": "Dexterity",
    "Str": "Strength",
    "Mech": "Mechanical",
    "Know": "Knowledge",
    "Per": "Perception",
    "Tech": "Technical",
    "Biotics": "Biotic",
}

Kind: TypeAlias = Literal["attribute", "skill", "specialization", "talent"]
KINDS: tuple[Kind, ...] = get_args(Kind)

RATING = r"\d{1,9}\s*[dD]6?(?:\s*\+\s*\d{1,6})?|\+?\s*\d{1,6}"
_RATED = re.compile(rf"(.*?\S)(?:\s+(?:to|at)\s+|\s*[:=]\s*|\s+|(?=\+))\(?({RATING})\)?")


class Trait(NamedTuple):
    kind: Kind
    name: str
    """A specialization's is its skill and its focus: `Repair: APC`."""

    def at(self, level: int) -> str:
        """Such as `Strength 2D+1` or `Dodge +5`."""
        return f"{self.name} {written(self.kind, level)}"


def base_skill(name: str) -> str:
    return name.partition(":")[0]


def written(kind: Kind, level: int) -> str:
    return as_code(level) if kind == "attribute" else f"+{level}"


def level_in(kind: Kind, rating: str) -> int:
    """An attribute's level is its pips. Any other's is its points."""
    if kind == "attribute":
        return pips_in(rating)
    if not (points := re.fullmatch(r"\s*\+?\s*([0-9]{1,6})\s*", rating)):
        raise Unclear(
            f'A {kind} is rated in points, such as +3, and not as "{rating}".', public=True
        )
    return int(points[1])


def rated(text: str) -> tuple[str, str]:
    """`Dodge +5` as a name and a rating. The rating may be empty."""
    text = " ".join(text.split())
    match = _RATED.fullmatch(text)
    return (match[1], match[2]) if match else (text, "")
