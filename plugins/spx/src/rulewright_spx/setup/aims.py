"""Whom a skill or an item is used on, which follows from what its cells do."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Literal

from rulewright.toolkit.effects import Effect, Status

from ..language import LANGUAGE, in_words

Aim = Literal["foe", "friend", "anyone", "nobody"]
"""With `friend`, the target is the user unless another is named. `anyone` is for a note."""


def aim_of(cells: Iterable[str], statuses: Mapping[str, Status]) -> Aim:
    aims = {_aim(cell, statuses) for cell in cells}
    first: tuple[Aim, ...] = ("foe", "friend", "anyone")
    return next((aim for aim in first if aim in aims), "nobody")


@lru_cache(maxsize=1024)  # Without it, play with bots is a fifth slower.
def names_nobody(cell: str) -> bool:
    """Such a cell, like `heal 20%` or `-5 quickness`, lands on whoever it is used on."""
    if any(rule.on_target for rule in LANGUAGE.read(cell).rules):
        return False
    if any(LANGUAGE.read(cell).says(verb) for verb in ("summon", "note")):
        return False
    return all(effect.who.implied for effect in effects_at_once(cell))


def used_words(cell: str) -> str:
    """The cell of a skill or an item, in plain words."""
    return in_words(cell, me="the target" if names_nobody(cell) else "you")


def effects_at_once(cell: str) -> Iterator[Effect]:
    """Those whose who-word is settled as the cell is used, and not by a later trigger."""
    for rule in LANGUAGE.read(cell).rules:
        if rule.on_target or rule.trigger is None or rule.trigger.name.startswith("round"):
            yield from rule.effects


def harms(effect: Effect, statuses: Mapping[str, Status]) -> bool:
    """A status harms by what its row does, whichever verb gives it."""
    gives = effect.verb.name in ("inflict", "gain") and not LANGUAGE.is_meter(effect.name)
    status = LANGUAGE.status_named(effect.name, statuses) if gives else None
    if status is None:
        return effect.hostile
    own = [each for each in LANGUAGE.read(status.effect).effects if each.verb.name != "cure"]
    on_bearer = [each for each in own if each.who.group == "self" or each.who.implied]
    return not own or (bool(on_bearer) and all(each.hostile for each in on_bearer))


def _aim(cell: str, statuses: Mapping[str, Status]) -> Aim:
    effects = list(effects_at_once(cell))
    if names_nobody(cell):
        return "foe" if effects and all(harms(each, statuses) for each in effects) else "friend"
    aimed = [each for each in effects if each.who.group in ("target", "row")]
    if aimed:
        return "foe" if any(harms(each, statuses) for each in aimed) else "friend"
    return "anyone" if LANGUAGE.read(cell).says("note") else "nobody"
