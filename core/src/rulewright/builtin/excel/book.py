"""Writing workbooks. Text stays text: it never becomes a formula, a number or a link."""

import io
from collections.abc import Iterable, Sequence
from typing import Any
from zipfile import ZipFile

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from rulewright.drawing import safe

LONGEST_CELL = 32_767
WIDEST_COLUMN = 60
_HEADER = {"bold": True, "font_color": "#ffffff", "bg_color": "#27445c"}


class Book:
    def __init__(self, title: str, category: str) -> None:
        self._file = io.BytesIO()
        self.workbook = Workbook(self._file, {"in_memory": True})
        self.workbook.set_properties({"title": safe(title), "category": category})
        self.header = self.style(**_HEADER)
        self.optional_header = self.style(**_HEADER | {"bg_color": "#5d7f9b", "bold": False})

    def style(self, **properties: object) -> Any:
        return self.workbook.add_format(properties)

    def sheet(self, name: str) -> Worksheet:
        """A name that Excel would refuse, or that is taken, is changed a little."""
        name = "".join(c if c.isalnum() or c in "_#" else " " for c in name).strip()[:28] or "sheet"
        taken = {sheet.name.lower() for sheet in self.workbook.worksheets()} | {"history"}
        numbered = (f"{name} {number}" for number in range(2, len(taken) + 2))
        free = next(one for one in (name, *numbered) if one.lower() not in taken)
        return self.workbook.add_worksheet(free)

    def close(self, stamp: str = "") -> bytes:
        """The stamp is the archive's comment, which no spreadsheet program shows or keeps."""
        self.workbook.close()
        if stamp:
            with ZipFile(self._file, "a") as archive:
                archive.comment = stamp.encode()
        return self._file.getvalue()


def write_row(sheet: Worksheet, row: int, values: Iterable[Any], style: Any = None) -> None:
    for column, value in enumerate(values):
        if isinstance(value, int | float) and not isinstance(value, bool):
            sheet.write_number(row, column, value, style)
        elif text := safe(as_text(value))[:LONGEST_CELL]:
            if text.startswith("<r>"):
                # XlsxWriter would take it for rich text of its own, and not escape it.
                sheet.write_rich_string(row, column, text[0], text[1], text[2:])
            else:
                sheet.write_string(row, column, text, style)


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{key}: {as_text(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value)


def width_for(values: Sequence[Any]) -> int:
    """Of a column that shows these, with room for a filter's button."""
    return min(WIDEST_COLUMN, max((len(as_text(value)) for value in values), default=0) + 4)
