"""Where a setup came from, so that a fault can be placed in it."""

from typing import Any, TypeAlias

MOST_MB = 10
MOST_BYTES = MOST_MB * 1_000_000
CSV_SUFFIXES = (".csv", ".tsv")

Place: TypeAlias = tuple[str | int, ...]
"""`(table, row from 0, column)`, `(table, option)`, or the beginning of either."""


class SetupSource:
    def __init__(
        self, name: str, tables: dict[str, Any], lines: dict[Place, int] | None = None
    ) -> None:
        self.name = name
        self.tables = tables
        self.lines = lines or {}

    def describe(self, place: Place) -> str:
        """Such as `arena.toml, line 61, table "skills", row 3 (Flame Arc), column "kind"`."""
        line = self.lines.get(place[:3]) or self.lines.get(place[:2]) or self.lines.get(place[:1])
        words = [self.name, f"line {line}" if line else "", f'table "{place[0]}"' if place else ""]
        if len(place) > 1 and isinstance(place[1], int):
            words.append(f"row {place[1] + 1}{self._row_name(str(place[0]), place[1])}")
            words += [f'column "{column}"' for column in place[2:3]]
        else:
            words += [f'key "{key}"' for key in place[1:2]]
        return ", ".join(filter(None, words))

    def _row_name(self, table: str, row: int) -> str:
        try:
            cells = {heading.lower(): value for heading, value in self.tables[table][row].items()}
            return f" ({cells['name']})"
        except (LookupError, AttributeError):
            return ""
