"""What differs between two setups."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple, TypeAlias

from ..kernel.setup import Setup

Cells: TypeAlias = dict[str, Any]


class Change(NamedTuple):
    table: str
    how: Literal["added", "removed", "changed", "reordered"]
    row: str = ""
    column: str = ""
    old: Any = None
    new: Any = None

    @property
    def words(self) -> str:
        place = ", ".join(filter(None, [self.table, self.row, self.column]))
        if self.how == "changed":
            return f"{place}: {_shown(self.old)} → {_shown(self.new)}"
        return f"{place}: {self.how}"


def _shown(value: object) -> str:
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    return "nothing" if value in (None, "") else str(value)


def changes(old: Setup, new: Setup) -> list[Change]:
    before, after = (setup.model_dump(mode="json", serialize_as_any=True) for setup in (old, new))
    return [change for table in after for change in _table(table, before[table], after[table])]


def _table(table: str, old: Any, new: Any) -> Iterator[Change]:
    if isinstance(new, dict):
        yield from _row(table, "", old, new)
        return
    before, after = _by_name(old, new)
    yield from (Change(table, "removed", name) for name in before if name not in after)
    for name, cells in after.items():
        if name in before:
            yield from _row(table, name, before[name], cells)
        else:
            yield Change(table, "added", name)
    if [name for name in before if name in after] != [name for name in after if name in before]:
        yield Change(table, "reordered")


def _row(table: str, name: str, old: Cells, new: Cells) -> Iterator[Change]:
    for column, value in new.items():
        if old.get(column) != value:
            yield Change(table, "changed", name, column, old.get(column), value)


def _by_name(*versions: Sequence[Cells]) -> list[dict[str, Cells]]:
    """Each row under the fewest of its first cells that tell it apart, or under its number."""
    columns = list(next(chain(*versions), {}))
    # A row with an owner before its name is known by both.
    shortest = columns.index("name") + 1 if "name" in columns[:2] else 1
    for size in range(shortest, 4):
        named = [
            {" / ".join(str(row.get(column)) for column in columns[:size]): row for row in rows}
            for rows in versions
        ]
        if list(map(len, named)) == list(map(len, versions)):
            return named
    return [{f"row {n}": row for n, row in enumerate(rows, 1)} for rows in versions]
