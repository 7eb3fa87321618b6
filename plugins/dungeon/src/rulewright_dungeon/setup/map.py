"""The shape of a map: floors that branch and rejoin, from one entrance to one end."""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import TypeAlias

Exits: TypeAlias = Mapping[str, Sequence[str]]
"""Where each floor leads. The first is the entrance."""


def downward(exits: Exits) -> list[str]:
    """The floors, each before those that it leads to. Raises `CycleError`."""
    sorter = TopologicalSorter[str](dict.fromkeys(exits, ()))
    for floor, ways in exits.items():
        for way in ways:
            sorter.add(way, floor)
    return list(sorter.static_order())


def flaws(exits: Exits) -> Iterator[tuple[str, str]]:
    """Each floor at fault, and what is wrong there."""
    try:
        order = downward(exits)
    except CycleError as error:
        loop = error.args[1]
        yield loop[-2], f"this makes a loop: {' → '.join(loop)}. Take out one of these exits."
        return
    entrance = next(iter(exits))
    reachable = {entrance}
    for floor in order:
        if floor in reachable:
            reachable.update(exits[floor])
    *dead_ends, end = [floor for floor, ways in exits.items() if not ways]
    for floor in dead_ends:
        yield floor, f"this is a dead end: only the last floor, {end}, has no exit. Give it one."
    for floor in exits:
        if floor not in reachable:
            yield floor, f"no path leads here from the entrance, {entrance}. Add an exit to it."
