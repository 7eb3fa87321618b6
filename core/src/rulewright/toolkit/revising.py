"""Taking a changed setup into a running game, by the difference that it makes."""

from collections.abc import Collection, Iterator
from copy import deepcopy
from dataclasses import is_dataclass
from typing import Any

from ..kernel.errors import Refused
from ..kernel.names import listed
from ..kernel.ruleset import Fixed
from ..kernel.seats import Seat
from ..kernel.setup import Setup
from ..kernel.table import Table
from .marks import annotations_of, marks_in
from .references import AtMost, Health


def take_changes(live: Any, was: Any, now: Any, *, skip: Collection[str] = ()) -> bool:
    """Changes the dataclass `live` as much as `now` differs from `was`. Returns whether it does.

    `was` and `now` are what `live` would have begun as, under the old setup and under the new.
    So what has been won, lost or edited in play is kept. The fields in `skip` are left alone.
    """
    changed = [
        name
        for name in annotations_of(now)
        if name not in skip and getattr(was, name) != getattr(now, name)
    ]
    before = {name: getattr(live, name) for name in annotations_of(live)}
    for name in changed:
        setattr(live, name, merged(before[name], getattr(was, name), getattr(now, name)))
    for name, annotation in annotations_of(live).items():
        for mark in marks_in(annotation, AtMost):
            value = min(getattr(live, name), getattr(live, mark.limit))
            if isinstance(mark, Health):
                value = max(1, value) if before[name] > 0 else before[name]
            setattr(live, name, value)
    return bool(changed)


def merged(live: Any, was: Any, now: Any) -> Any:
    """`live`, with the change from `was` to `now` made to it.

    A number moves by the difference, and stops at zero. A list loses the items that were taken
    out and gains those that were added. Dicts and dataclasses are merged part by part. Anything
    else, such as a text, a tuple, a row or `Fixed` content, is replaced.
    """
    if was == now or (live is None and _changes_in_play(was)):
        return live
    if not type(live) is type(was) is type(now):
        return deepcopy(now)
    if type(now) is int:
        moved = live + now - was
        return max(0, moved) if min(live, was, now) >= 0 else moved
    if isinstance(now, dict):
        return _merged_dict(live, was, now)
    if isinstance(now, list) and live != was:
        return _without(live, _without(was, now)) + deepcopy(_without(now, was))
    if _changes_in_play(now):
        take_changes(live, was, now)
        return live
    return deepcopy(now)


def _merged_dict(live: dict[Any, Any], was: dict[Any, Any], now: dict[Any, Any]) -> dict[Any, Any]:
    """A missing number counts as zero. Any other entry that play has removed stays removed."""
    result = dict(live)
    for key in was | now:
        if key in was and key in now and was[key] == now[key]:
            continue
        if type((was | now)[key]) is int:
            result[key] = merged(live.get(key, 0), was.get(key, 0), now.get(key, 0))
            if not result[key] and not (key in now and (key in live or key not in was)):
                del result[key]
        elif key not in now:
            result.pop(key, None)
        elif key not in was:
            result[key] = deepcopy(now[key])
        elif key in live:
            result[key] = merged(live[key], was[key], now[key])
    return result


def _without(items: list[Any], unwanted: list[Any]) -> list[Any]:
    rest = list(items)
    for item in unwanted:
        if item in rest:
            rest.remove(item)
    return rest


def _changes_in_play(value: Any) -> bool:
    if not is_dataclass(value) or isinstance(value, Fixed):
        return False
    return not vars(type(value))["__dataclass_params__"].frozen


def player_rows(
    old: Setup, new: Setup, table: Table, *, joining: bool = False
) -> Iterator[tuple[Seat, Any, Any]]:
    """Each seat of the new setup, with its old row and its new one.

    A row may name any holder that the seat has had. A change of players is refused, unless
    `joining`. Then a newcomer is given a seat and has None as their old row, and the others may
    be left out, so that a file can hold just the newcomer.
    """
    before = {table.roster.players.same(row.name): row for row in old.players}
    seats = [table.roster.players.same(row.name) for row in new.players]
    for seat, row in zip(seats, new.players, strict=True):
        if (seat not in before and not joining) or (seat and seats.count(seat) > 1):
            raise Refused(
                f"{row.name} cannot join a running game. To take over a seat, use: replace"
            )
    gone = [seat for seat in before if seat and seat not in seats]
    if gone and not joining:
        raise Refused(f"{listed(gone)} must stay in the setup. To hand over a seat, use: replace")
    for seat, row in zip(seats, new.players, strict=True):
        yield Seat(seat or table.seat(row.name, row.aliases)), before.get(seat), row
