"""The board of a ruleset that has no `show`, drawn from the shape of its view."""

from collections.abc import Iterator
from typing import Any

from ..blocks import Block, Grid, Lineup, Meter, StatBlock, Text

_Record = dict[str, Any]
_NOTHING: tuple[Any, ...] = (None, "", [], {})


def default_board(view: Any, title: str = "") -> Iterator[Block]:
    """`view` is JSON. Each record gets one line, and so does each plain value."""
    if records := _records_in(view):
        yield _drawn(records, title)
    elif isinstance(view, dict):
        yield from _parts(view, title)
    elif _all_are(list, view):
        yield Grid((), [[_cell(item) for item in row] for row in view], title)
    else:
        yield Text(str(_cell(view)))


def _parts(view: _Record, title: str) -> Iterator[Block]:
    plain, nested = [], {}
    for key, value in view.items():
        if value in _NOTHING:
            continue
        if isinstance(value, dict) or _all_are(dict, value) or _all_are(list, value):
            nested[key] = value
        else:
            plain.append([_label(key), _cell(value)])
    if plain:
        yield Grid((), plain, title)
    while nested:
        key = next(iter(nested))
        columns = _columns_like(nested[key], nested)
        if len(columns) > 1:
            # Such as {"hp": {"Ana": 9}, "gold": {"Ana": 2}}: one line for each name.
            names = nested[key]
            yield _drawn([{"": n} | {c: nested[c].get(n) for c in columns} for n in names], "")
        else:
            yield from default_board(nested[key], _label(key))
        nested = {other: value for other, value in nested.items() if other not in (key, *columns)}


def _columns_like(first: Any, parts: _Record) -> list[str]:
    """The parts that have a value for names of the first, and for no others."""
    if not isinstance(first, dict) or _records_in(first):
        return []
    return [
        key
        for key, part in parts.items()
        if isinstance(part, dict) and part.keys() <= first.keys() and not _records_in(part)
    ]


def _records_in(value: Any) -> list[_Record]:
    """The records in a list of them, or in a dict of them by name. The name's column is ""."""
    if _all_are(dict, value):
        return list(value)
    if not isinstance(value, dict) or not _all_are(dict, list(value.values())):
        return []
    records = list(value.values())
    if any(_all_are(dict, list(record.values())) for record in records):
        return []
    if len(records) > 1 and not set.intersection(*map(set, records)):
        return []
    return [
        {"": name} | {key: item for key, item in record.items() if item != name}
        for name, record in value.items()
    ]


def _drawn(records: list[_Record], title: str) -> Block:
    keys = dict.fromkeys(key for record in records for key in record)
    columns = [key for key in keys if any(record.get(key) not in _NOTHING for record in records)]
    name = next((key for key in ("", "name") if key in columns), None)
    if name is not None and all(map(_meters, records)):
        return Lineup([_stat_block(record, name) for record in records], title)
    rows = [[_cell(record.get(key)) for key in columns] for record in records]
    return Grid([_label(key) for key in columns], rows, title)


def _meters(record: _Record) -> list[str]:
    """The numbers that have a maximum beside them, as `hp` has `max_hp`."""
    numbers = [key for key, value in record.items() if type(value) in (int, float)]
    return [key for key in numbers if f"max_{key}" in numbers]


def _stat_block(record: _Record, name: str) -> StatBlock:
    keys = _meters(record)
    meters = [Meter(_meter_label(key), record[key], record[f"max_{key}"]) for key in keys]
    drawn = (name, *keys, *(f"max_{key}" for key in keys))
    rest = {key: value for key, value in record.items() if key not in drawn}
    return StatBlock(
        str(record.get(name, "")),
        meters,
        tags=[_label(key) for key, value in rest.items() if value is True],
        stats=[
            (_label(key), _cell(value))
            for key, value in rest.items()
            if not isinstance(value, bool) and value not in _NOTHING
        ],
        fallen=keys[0] in ("hp", "health") and meters[0].value <= 0,
    )


def _all_are(kind: type, items: Any) -> bool:
    return bool(items) and isinstance(items, list) and all(isinstance(i, kind) for i in items)


def _label(key: str) -> str:
    return key.replace("_", " ") if key.islower() else key


def _meter_label(key: str) -> str:
    return key.upper() if len(key) == 2 else _label(key)


def _cell(value: Any) -> str | int:
    if isinstance(value, dict):
        shown = ((key, item) for key, item in value.items() if item not in _NOTHING)
        return ", ".join(f"{_label(key)} {_cell(item)}" for key, item in shown)
    if isinstance(value, list):
        return ("; " if _all_are(dict, value) else ", ").join(str(_cell(item)) for item in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int) else "" if value is None else str(value)
