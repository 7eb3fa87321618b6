"""A sheet of cells, whatever kind of file it came from."""

from pathlib import Path
from typing import Any, NamedTuple

from ..kernel.errors import InputError
from .source import MOST_BYTES, MOST_MB


class SheetCell(NamedTuple):
    row: int
    column: int
    value: Any

    @property
    def address(self) -> str:
        name, number = "", self.column + 1
        while number:
            number, letter = divmod(number - 1, 26)
            name = chr(ord("A") + letter) + name
        return f"{name}{self.row + 1}"


class Sheet(NamedTuple):
    name: str
    place: str
    """How a message names it."""
    rows: list[list[Any]]
    """From A1. An empty cell is the empty text."""

    def lines(self) -> list[list[SheetCell]]:
        """The cells that hold anything, row by row."""
        lines = (
            [
                SheetCell(row, column, value)
                for column, value in enumerate(values)
                if not isinstance(value, str) or value.strip()
            ]
            for row, values in enumerate(self.rows)
        )
        return [line for line in lines if line]


def check_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"{path}: a setup may be {MOST_MB} MB at most, unpacked. "
            "Copy its tables to a workbook of their own."
        )
