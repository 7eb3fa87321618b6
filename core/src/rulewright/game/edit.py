"""The words of the GM's `edit`: which value is meant, and what it is to become."""

import json
from collections.abc import Callable, Iterator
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

    def as_seat(text: str) -> str:
        return roster.holder_of(text) or text

    plain = list(_plain_values(typed, old))
    seated = [each for value in plain if (each := with_texts(value, as_seat)) != value]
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


def with_texts(value: Any, change: Callable[[str], str]) -> Any:
    """A copy of plain dicts, lists and tuples, with `change` made to each text in them."""
    if type(value) is dict:
        return {with_texts(key, change): with_texts(item, change) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(with_texts(item, change) for item in value)
    return change(value) if isinstance(value, str) else value
