"""What mods and items do, as content writes it: `inflict burning`, `restore health 20`."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator

from rulewright import Action, Bare, Pick, parse_action

from ..vocabulary import ATTRIBUTE_SPELLINGS, TYPE_SPELLINGS, Percent, Positive

_E = TypeVar("_E", bound=Action)
Meter = Literal["health", "energy"]


class Kill(Action):
    """The weapon can kill this race."""

    race: str


class Bane(Action):
    """The weapon does so many percent more to this race."""

    race: str
    percent: Positive


class Inflict(Action):
    """A critical hit gives its target a status effect."""

    condition: str


class Steal(Action):
    """A critical hit takes a percent of its target's maximum, for the attacker."""

    meter: Meter
    percent: Percent


class Restore(Action):
    """Gives back a percent of the maximum; on armor, when the wearer takes a critical hit."""

    meter: Meter
    percent: Percent


class Enhance(Action):
    """The armor adds its mod's amount to one attribute."""


class Earn(Action):
    """Each enemy that the wearer fells gives the mod's amount."""

    meter: Literal["experience", "credits"]


class Phase(Action):
    """A critical hit teleports the wearer."""


class Stretch(Action):
    """Only a were can wear the armor, and it keeps this percent of its worth in were form."""

    percent: Percent


class Revive(Action):
    """Ends a knock-out, with a percent of maximum health."""

    percent: Percent


class Cure(Action):
    """Ends one status effect, or all."""

    condition: Annotated[str | None, Bare()] = None


class Gel(Action):
    """Changes a weapon's damage type."""

    type: Annotated[str, Pick("damage type", lambda state, seat: TYPE_SPELLINGS)]


class Unlock(Action):
    """Opens a locked chest."""


class Chip(Action):
    """Goes into an armor, where it adds to an attribute."""

    attribute: Annotated[str, Pick("attribute", lambda state, seat: ATTRIBUTE_SPELLINGS)]
    points: Positive


class Contain(Action):
    """Holds so many pounds, at a percent of their weight."""

    pounds: Positive
    percent: Percent


OF_MODS: dict[str, tuple[type[Action], ...]] = {
    "weapon": (Kill, Bane, Inflict, Steal),
    "armor": (Enhance, Earn, Restore, Phase, Stretch),
}
_OF_ITEMS: tuple[type[Action], ...] = (Restore, Revive, Cure, Gel, Unlock, Chip, Contain)
_ALL = tuple(dict.fromkeys((*OF_MODS["weapon"], *OF_MODS["armor"], *_OF_ITEMS)))


@lru_cache(maxsize=1024)
def effect(text: str) -> Action:
    return parse_action(text, _ALL)


def of_kind(kind: type[_E], texts: Iterable[str]) -> Iterator[_E]:
    return (found for found in map(effect, texts) if isinstance(found, kind))


@lru_cache(maxsize=1024)
def _of_an_item(text: str) -> str:
    return str(parse_action(text.lower(), _OF_ITEMS))


ModEffect = Annotated[str, AfterValidator(lambda text: str(effect(text.lower())))]
ItemEffect = Annotated[str, AfterValidator(_of_an_item)]
