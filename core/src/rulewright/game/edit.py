"""Finding one value of a game by a path such as `players.Dan.hp`, for the GM to override."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..kernel.errors import InputError
from ..kernel.names import Names, listed
from ..kernel.roster import Roster


class Cell(NamedTuple):
    """A place in a game's JSON."""

    holder: Any
    keys: tuple[str | int, ...]
    """The way to it. The last is its key in `holder`."""
    path: str

    @property
    def key(self) -> str | int:
        return self.keys[-1]

    @property
    def value(self) -> Any:
        return self.holder[self.key]


def cell_in(snapshot: dict[str, Any], path: str, roster: Roster) -> Cell:
    """A value of the ruleset's state, or one of the options that every game has."""
    state = Cell(snapshot, ("state",), "")
    options = Cell({0: {"options": snapshot["record"]["options"]}}, (0,), "")
    return find_cell([state, options], path, roster)


def find_cell(roots: list[Cell], path: str, roster: Roster) -> Cell:
    """The value that a path names. Its first step may be left out where that leaves no doubt."""
    steps = [step for step in re.split(r"[./\[\]]", path) if step.strip()]
    walks = [_walk(root, steps, roster) for root in roots]
    walks += [_walk(cell, steps, roster) for root in roots for cell in _children(root, roster)]
    found = [cell for cell, left in walks if steps and not left]
    if found and (not walks[0][1] or len({cell.path for cell in found}) == 1):
        return found[0]
    if found:
        raise InputError(f'"{path}" could be {listed([cell.path for cell in found], "or")}.')
    cell, left = min(walks, key=lambda walk: len(walk[1]))
    inside = Names([child.path.removeprefix(f"{cell.path}.") for child in _children(cell, roster)])
    raise InputError(inside.missing(".".join(left[:1]), f"part of {cell.path or 'the game'}"))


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


def _walk(cell: Cell, steps: list[str], roster: Roster) -> tuple[Cell, list[str]]:
    """Goes down as far as the steps lead. Returns where it got to, and the steps left."""
    children = {c.path.removeprefix(f"{cell.path}."): c for c in _children(cell, roster)}
    numbered = {str(number): name for number, name in enumerate(children)}
    names = Names(numbered | {name: name for name in children})
    # A name may have a dot in it, and so take up more than one step.
    for count in range(1, len(steps) + 1):
        typed = ".".join(steps[:count])
        seat = roster.holder_of(typed)
        if found := names.exact(typed) or (seat and names.exact(roster.named(seat))):
            return _walk(children[found[0]], steps[count:], roster)
    return cell, steps


def _children(cell: Cell, roster: Roster) -> Iterator[Cell]:
    holder = cell.value
    if isinstance(holder, dict):
        names: dict[Any, Any] = {key: key for key in holder}
    elif isinstance(holder, list):
        names = {n: v.get("name", n) if isinstance(v, dict) else n for n, v in enumerate(holder)}
    else:
        return
    for key, name in names.items():
        yield Cell(
            holder, (*cell.keys, key), f"{cell.path}.{roster.named(str(name))}".removeprefix(".")
        )
