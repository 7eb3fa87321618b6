"""What a band of an event does: the Arena's effects on `self`, the `party` or a `companion`, and
three of the Dungeon's own."""

import re
from functools import cache
from typing import Annotated, NamedTuple

from pydantic import Field

from rulewright import Action, FreeText, Unclear, parse_action, read_by
from rulewright_mas_arena import EFFECTS, Effect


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
    what: Action
    who: str


_WHO = re.compile(r"^(\s*(?!note|ambush|rout)\w+\s+)(party|companion)\b", re.I)


@cache
def consequences_in(text: str) -> tuple[Consequence, ...]:
    """Those in a cell, parted by semicolons; raises `Unclear`."""
    return tuple(_read(part) for part in text.split(";") if part.strip())


def _read(text: str) -> Consequence:
    what = parse_action(_WHO.sub(r"\1self", text), (*EFFECTS, Ambush, Rout, Train))
    if isinstance(what, Effect) and what.on_target:
        raise Unclear("an event has no target. Write self, party or companion.")
    who = _WHO.match(text)
    return Consequence(what, who[2].lower() if who else "self")


Consequences = Annotated[str, read_by(consequences_in)]
