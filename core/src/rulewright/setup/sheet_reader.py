"""One sheet as people keep it, read as one table."""

import re
from collections.abc import Iterator
from typing import Any

from ..kernel.errors import InputError
from ..kernel.names import Names, letters, listed
from ..kernel.setup import Fault
from .cells import read_cell
from .columns import Layout
from .sheet import Sheet, SheetCell
from .sheet_source import SheetSource
from .source import Place

HEADER_ROWS = 30
"""The header is among the first so many rows that hold anything."""

_NOTES = re.compile(r"^\s*(#|//)|(\b|_)(note|comment|remark|memo)s?\b", re.I)
_ASIDE = re.compile(r"\s*(#(\s|$)|//|```)")
_SUMS = ("total", "totals", "grandtotal", "sum", "average")


class SheetReader:
    """Reads one sheet into its source."""

    def __init__(self, source: SheetSource, sheet: Sheet, layout: Layout) -> None:
        self.source, self.sheet, self.layout = source, sheet, layout
        self.columns = layout.sheet_columns
        self.names = Names(list(self.columns))
        self.lines = sheet.lines()

    def read(self, *, keep_empty: bool) -> None:
        table, tables = self.layout.name, self.source.tables
        if not self.layout.single:
            if (rows := list(self.rows())) or keep_empty:
                tables[table] = rows
            return
        tables[table] = self.once_each(self.across() if self.runs_across() else self.downwards())
        if extended := tables[table].pop("extend", None):
            tables["extend"] = [name for name in re.split(r"\s*[,;/]\s*", str(extended)) if name]

    def rows(self) -> Iterator[dict[str, Any]]:
        if not self.lines:
            return
        table, count = self.layout.name, 0
        header, body = self.split()
        columns = self.columns_under(header, body)
        headings = [cell.value for cell in header]
        for line in body:
            cells = {columns[cell.column]: cell for cell in line if cell.column in columns}
            if not cells or [cell.value for cell in line] == headings:
                continue
            if _is_aside(list(cells.values())):
                self.leave_out(f'row {line[0].row + 1}, which begins "{line[0].value!s:.30}"')
            else:
                self.source.cells[table, count] = line[0]
                yield self.values((table, count), cells)
                count += 1
        missing = [name for name in self.layout.required if name not in columns.values()]
        if count and not self.source.faults:
            for name in missing:
                problem = (
                    f'the header, in row {header[0].row + 1}, needs a column "{name}". Add it.'
                )
                self.source.faults.append(Fault((table,), problem))

    def across(self) -> Iterator[tuple[str, SheetCell]]:
        """The options as a header over one row."""
        header, body = self.split()
        columns = self.columns_under(header, body)
        return ((columns[c.column], c) for line in body for c in line if c.column in columns)

    def downwards(self) -> Iterator[tuple[str, SheetCell]]:
        """The options as names down one column, with their values beside them."""
        header = next((c for line in self.lines for c in line[1:] if _says(c, "value")), None)
        for first, *rest in self.lines:
            typed = str(first.value).strip()
            beside = header.column if header else first.column + 1
            value = next((cell for cell in rest if cell.column == beside), None)
            if self.is_heading(first):
                self.source.cells[self.layout.name, self.names.exact(typed)[0]] = first
                yield from [(self.names.exact(typed)[0], value)] if value else ()
            elif (header and first.row <= header.row) or _NOTES.search(typed):
                continue
            elif value or first.column == beside:
                problem = self.names.missing(typed, "option")
                self.source.fault((self.layout.name, typed), first, problem)

    def runs_across(self) -> bool:
        named = [line for line in self.lines if any(map(self.is_heading, line))]
        if len(named) != 1 or any(_says(cell, "value") for line in self.lines for cell in line):
            return False
        return len(named[0]) == 1 or sum(map(self.is_heading, named[0])) > 1

    def once_each(self, pairs: Iterator[tuple[str, SheetCell]]) -> dict[str, Any]:
        cells: dict[str, SheetCell] = {}
        for name, cell in pairs:
            if cells.setdefault(name, cell) is not cell:
                self.source.fault((self.layout.name, name), cell, "this is set twice. Keep one.")
                return {}
        return self.values((self.layout.name,), cells)

    def values(self, place: Place, cells: dict[str, SheetCell]) -> dict[str, Any]:
        row = {}
        for name, cell in cells.items():
            self.source.cells[(*place, name)] = cell
            try:
                row[name] = read_cell(cell.value, self.columns[name])
            except ValueError as error:
                self.source.fault((*place, name), cell, str(error))
        return row

    def split(self) -> tuple[list[SheetCell], list[list[SheetCell]]]:
        """The header is the row with the most names of columns. Above it are titles."""
        scores = [
            sum(2 if self.is_heading(c) else bool(self.names.near(str(c.value))) for c in line)
            for line in self.lines[:HEADER_ROWS]
        ]
        if not max(scores):
            wanted = listed([f'"{name}"' for name in self.layout.required or self.columns])
            raise InputError(f"{self.sheet.place}: it has no header. Add a row with {wanted}.")
        at = scores.index(max(scores))
        for line in self.lines[:at]:
            if len(line) > 1:
                self.leave_out(f"row {line[0].row + 1}, which is above the header")
        return self.lines[at], self.lines[at + 1 :]

    def columns_under(self, header: list[SheetCell], body: list[list[SheetCell]]) -> dict[int, str]:
        columns: dict[int, str] = {}
        first_cells = {cell.column: cell for line in reversed(body) for cell in line}
        for cell in header:
            heading = " ".join(str(cell.value).split())
            used = first_cells.pop(cell.column, None)
            place = (self.layout.name, heading)
            if self.is_heading(cell):
                name = self.names.exact(heading)[0]
                if name in columns.values():
                    self.source.fault(place, cell, "this column is there twice. Keep one.")
                columns[cell.column] = name
            elif not _NOTES.search(heading):
                advice = "To keep a column of your own, begin its heading with #."
                self.source.fault(place, cell, f"{self.names.missing(heading, 'column')} {advice}")
            elif used and "#" not in heading:
                self.leave_out(f'column "{heading}"')
        for cell in first_cells.values():
            self.leave_out(f"cell {cell.address} and those below it, which have no heading")
        return columns

    def is_heading(self, cell: SheetCell) -> bool:
        text = cell.value
        return isinstance(text, str) and text.strip()[0] != "#" and bool(self.names.exact(text))

    def leave_out(self, what: str) -> None:
        self.source.left_out.append(f"{self.sheet.place}, {what}")


def _is_aside(cells: list[SheetCell]) -> bool:
    """A comment, or a row of totals."""
    first, *rest = (str(cell.value) for cell in cells)
    if letters(first) in _SUMS:
        return bool(rest) and not any(map(str.isalpha, "".join(rest)))
    return bool(_ASIDE.match(first))


def _says(cell: SheetCell, word: str) -> bool:
    return letters(str(cell.value)) == word
