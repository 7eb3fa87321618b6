"""The six stats (Handbook 4.1)."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, TypeAlias, cast, get_args

from pydantic import BeforeValidator

from rulewright import Names, Refused, Unclear

StatName: TypeAlias = Literal[
    "Strength", "Agility", "Constitution", "Dexterity", "Intelligence", "Charisma"
]
STATS: tuple[StatName, ...] = get_args(StatName)
VALUES = (10, 9, 8, 7, 6, 5)
EXAMPLE = "stats str 10 agi 9 con 8 dex 7 int 6 cha 5"

_NAMES = Names(STATS)
_SPELT = "|".join(f"{stat}|{stat[:5]}|{stat[:3]}" for stat in STATS)
_STAT_OR_NUMBER = re.compile(rf"(?<![a-z])(?:{_SPELT})(?![a-z])|[0-9]+", re.I)
_NUMBERED = re.compile(r"^\s*[1-6][.)]\s(?=.*[0-9])")


def stat_named(typed: object) -> StatName:
    return cast(StatName, _NAMES.find(str(typed), "stat"))


Stat: TypeAlias = Annotated[StatName, BeforeValidator(stat_named)]


def read_stats(text: str) -> dict[StatName, int]:
    """Each stat with its number; or only the numbers, in the book's order; or only the stats, best
    first."""
    names: Sequence[StatName] = [stat_named(word) for word in re.findall(r"[^\W\d_]+", text)]
    numbers = [int(digits[:9]) for digits in re.findall(r"\d+", text)]
    names, values = names or STATS, numbers or (VALUES if names else ())
    if sorted(names) != sorted(STATS) or len(values) != len(STATS):
        raise Unclear(f"Give each of the six stats once, as in: {EXAMPLE}", public=True)
    if sorted(values, reverse=True) != list(VALUES):
        raise Refused("The stats take 5, 6, 7, 8, 9 and 10, once each.", public=True)
    chosen = dict(zip(names, values, strict=True))
    return {stat: chosen[stat] for stat in STATS}


def stats_among(lines: Iterable[str]) -> str | None:
    """The stats and their numbers, out of a post that has other words too. None: it has no list."""
    found: list[str] = []
    for line in lines:
        words = _STAT_OR_NUMBER.findall(_NUMBERED.sub("", line))
        numbers = sum(map(str.isdigit, words))
        if 0 < numbers < len(words) or (numbers == len(STATS) and not re.search("[a-z]", line)):
            found += words
    return " ".join(found) if len(found) >= len(STATS) else None


def written(stats: dict[StatName, int]) -> str:
    return " ".join(f"{stat[:3]} {value}" for stat, value in stats.items())
