"""The words of the GM's `edit`: which value is meant, and what it is to become."""

import json
from collections.abc import Iterator
from typing import Any

from ..kernel.roster import Roster
from ..setup.paths import JsonCell, find_cell


def cell_in(snapshot: dict[str, Any], path: str, roster: Roster) -> JsonCell:
    """A value of the ruleset's state, or one of the options that every game has."""
    state = JsonCell(snapshot, ("state",), "")
    options = JsonCell({0: {"options": snapshot["record"]["options"]}}, (0,), "")
    return find_cell([state, options], path, roster)


def read_values(typed: str, old: Any, roster: Roster) -> list[Any]:
    """What the GM may mean by a typed value, the likeliest first.

    A player's name is first tried as their seat, unless it takes the place of ordinary text.
    """
    plain = list(_plain_values(typed, old))
    seated = [each for value in plain if (each := _with_seats(value, roster)) != value]
    old_words = json.dumps(old, ensure_ascii=False)
    held_seats = roster.named(old_words) != old_words
    return [*seated, *plain] if held_seats or old in (None, [], {}) else [*plain, *seated]


def _plain_values(typed: str, old: Any) -> Iterator[Any]:
    try:
        yield json.loads(typed)
    except ValueError:
        if isinstance(old, list):
            yield [item.strip() for item in typed.split(",")]
    yield typed


def _with_seats(value: Any, roster: Roster) -> Any:
    """The value, with a seat in place of each text in it that is a player's name."""
    if isinstance(value, str):
        return roster.holder_of(value) or value
    if isinstance(value, list):
        return [_with_seats(item, roster) for item in value]
    if isinstance(value, dict):
        return {_with_seats(key, roster): _with_seats(item, roster) for key, item in value.items()}
    return value
