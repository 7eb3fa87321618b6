"""What a workbook says about its cells besides their values, which is all that calamine reads.

Without it, 100% would be read as 1, and a formula that was never worked out as an empty cell.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from rulewright.tables import Unreadable, broken_formula

MOST_CELLS = 5_000_000
"""In the boxes from A1 to each sheet's last row and column, all of which is held in memory."""

_NOT_WORKED_OUT = Unreadable(
    "its formula has never been worked out. Open the workbook in a spreadsheet program, "
    "recalculate it and save it."
)
_BUILT_IN_PERCENTS = ("9", "10")
_LITERALS = re.compile(r'"[^"]*"|\\.')


@dataclass
class SheetMarks:
    """Of one sheet. A place is a row and a column, each from 0."""

    height: int = 0
    width: int = 0
    text: int = 0
    """The characters in cells whose text is stored once, and may be used many times."""
    percents: list[tuple[int, int]] = field(default_factory=list)
    lost: dict[tuple[int, int], Unreadable] = field(default_factory=dict)
    merged_down: dict[tuple[int, int], int] = field(default_factory=dict)
    """How many rows a cell covers."""

    def reach(self, row: int, column: int) -> None:
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)

    @property
    def cells(self) -> int:
        return self.height * self.width


def marks_in(book: ZipFile) -> Iterator[tuple[str, SheetMarks]]:
    """Each with the name of its sheet."""
    if "content.xml" in book.namelist():
        tables = fromstring(book.read("content.xml")).iterfind(".//{*}table")
        yield from ((_attribute(table, "name"), _ods_marks(table)) for table in tables)
        return
    workbook = fromstring(book.read("xl/workbook.xml"))
    links = fromstring(book.read("xl/_rels/workbook.xml.rels"))
    parts = {a.get("Id"): posixpath.join("/xl", a.get("Target", ""))[1:] for a in links}
    percents = set(_percent_styles(book))
    # A library that writes formulas asks for this, and puts 0 where their values belong.
    unopened = workbook.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    shared = [name for name in book.namelist() if name.lower() == "xl/sharedstrings.xml"]
    texts = [len("".join(one.itertext())) for name in shared for one in fromstring(book.read(name))]
    for sheet in workbook.iterfind("{*}sheets/{*}sheet"):
        cells = fromstring(book.read(parts.pop(_attribute(sheet, "id"))))
        yield _attribute(sheet, "name"), _xlsx_marks(cells, percents, texts, unopened)


def _percent_styles(book: ZipFile) -> Iterator[str]:
    if "xl/styles.xml" not in book.namelist():
        return
    styles = fromstring(book.read("xl/styles.xml"))
    formats = [*_BUILT_IN_PERCENTS] + [
        _attribute(own, "numFmtId")
        for own in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in _LITERALS.sub("", _attribute(own, "formatCode"))
    ]
    for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        if style.get("numFmtId") in formats:
            yield str(number)


def _xlsx_marks(
    sheet: Element, percent_styles: set[str], texts: list[int], unopened: bool
) -> SheetMarks:
    marks = SheetMarks()
    space = sheet.tag.removesuffix("worksheet")
    for place, cell in _filled(sheet, space):
        marks.reach(*place)
        if cell.get("s") in percent_styles:
            marks.percents.append(place)
        if cell.get("t") == "s":
            marks.text += texts[int(cell.findtext(f"{space}v") or 0)]
        elif cell.get("t") == "e":
            marks.lost[place] = broken_formula(cell.findtext(f"{space}v", ""))
        elif cell.find(f"{space}f") is not None:
            value = cell.findtext(f"{space}v")
            if (not value and cell.get("t") != "str") or (value == "0" and unopened):
                marks.lost[place] = _NOT_WORKED_OUT
    for merged in sheet.iter(f"{space}mergeCell"):
        first, _, last = merged.get("ref", "").partition(":")
        marks.merged_down[_place(first)] = _place(last or first)[0] - _place(first)[0] + 1
    return marks


def _filled(sheet: Element, space: str) -> Iterator[tuple[tuple[int, int], Element]]:
    """A row or a cell that gives no address follows the one before."""
    number = 0
    for row in sheet.iter(f"{space}row"):
        number = int(row.get("r") or number + 1)
        place = number - 1, -1
        for cell in row:
            address = cell.get("r")
            place = _place(address) if address else (place[0], place[1] + 1)
            if len(cell):
                yield place, cell


def _place(address: str) -> tuple[int, int]:
    """`C14` is row 13, column 2."""
    letters = address.rstrip("0123456789")
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(address[len(letters) :]) - 1, column - 1


def _ods_marks(table: Element) -> SheetMarks:
    marks = SheetMarks()
    rows = range(0)
    for row in table.iterfind(".//{*}table-row"):
        rows = range(rows.stop, rows.stop + int(_attribute(row, "number-rows-repeated") or 1))
        columns = range(0)
        for cell in row:
            repeats = int(_attribute(cell, "number-columns-repeated") or 1)
            columns = range(columns.stop, columns.stop + repeats)
            kinds = {value for key, value in cell.items() if key.endswith("}value-type")}
            if not kinds and not _attribute(cell, "formula"):
                continue
            marks.reach(rows[-1], columns[-1])
            marks.text += len("".join(cell.itertext())) * len(rows) * len(columns)
            if marks.cells > MOST_CELLS:
                return marks
            for place in product(rows, columns):
                if "percentage" in kinds:
                    marks.percents.append(place)
                elif "error" in kinds:
                    marks.lost[place] = broken_formula("".join(cell.itertext()))
                elif not kinds and not len(cell):
                    marks.lost[place] = _NOT_WORKED_OUT
            if covered := _attribute(cell, "number-rows-spanned"):
                marks.merged_down[rows[0], columns[0]] = int(covered)
    return marks


def _attribute(element: Element, name: str) -> str:
    """In whichever namespace."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")
