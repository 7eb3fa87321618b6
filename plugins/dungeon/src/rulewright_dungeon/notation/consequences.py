"""What a band of an event does: the Arena's effects on `self`, the `party` or a `companion`, and
three of the Dungeon's own."""

import re
from typing import Annotated, NamedTuple

from pydantic import Field

from rulewright import Action, FreeText, Unclear, parse_action, read_by
from rulewright.toolkit.effects import Who
from rulewright_mas_arena import LANGUAGE


class Ambush(Action):
    """The enemy joins this floor's fight, or starts one."""

    enemy: FreeText


class Rout(Action):
    """One such enemy leaves this floor's fight before it starts."""

    enemy: FreeText


class Train(Action):
    """Whoever rolled earns DP."""

    points: Annotated[int, Field(ge=1, le=10**6)]


class Consequence(NamedTuple):
    what: Ambush | Rout | Train | str
    """Text is in the language of effects, and runs with each of `who` for its `self`."""
    who: str


_WHO = re.compile(r"\b(?:the )?(party|companion)\b", re.I)


def consequences_in(text: str) -> tuple[Consequence, ...]:
    """Those in a cell, parted by semicolons; raises `Unclear`."""
    return tuple(_read(part.strip()) for part in text.split(";") if part.strip())


def _read(text: str) -> Consequence:
    verb = text.split()[0].lower()
    if verb in (Ambush.verb, Rout.verb, Train.verb):
        kinds: tuple[type[Ambush | Rout | Train], ...] = (Ambush, Rout, Train)
        return Consequence(parse_action(text, kinds), "self")
    who = None if verb == "note" else _WHO.search(text)
    cell = _WHO.sub("self", text) if who else text
    for rule in LANGUAGE.read(cell).rules:
        if rule.trigger is None and any(effect.who == Who("target") for effect in rule.effects):
            raise Unclear("an event has no target. Write self, party or companion.")
    return Consequence(cell, who[1].lower() if who else "self")


Consequences = Annotated[str, read_by(consequences_in)]
