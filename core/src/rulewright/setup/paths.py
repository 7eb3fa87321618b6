"""Finding one value of a setup or a game, as JSON, by a path such as `players.Dan.hp`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..kernel.errors import InputError
from ..kernel.names import Names, listed
from ..kernel.roster import Roster


class JsonCell(NamedTuple):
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


def find_cell(roots: list[JsonCell], path: str, roster: Roster) -> JsonCell:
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


def _walk(cell: JsonCell, steps: list[str], roster: Roster) -> tuple[JsonCell, list[str]]:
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


def _children(cell: JsonCell, roster: Roster) -> Iterator[JsonCell]:
    holder = cell.value
    if isinstance(holder, dict):
        names: dict[Any, Any] = {key: key for key in holder}
    elif isinstance(holder, list):
        names = {n: v.get("name", n) if isinstance(v, dict) else n for n, v in enumerate(holder)}
    else:
        return
    for key, name in names.items():
        yield JsonCell(
            holder, (*cell.keys, key), f"{cell.path}.{roster.named(str(name))}".removeprefix(".")
        )
