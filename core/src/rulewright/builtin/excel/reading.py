"""A workbook as sheets of cells."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile
from zlib import error as BadCompression

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from rulewright import InputError
from rulewright.tables import MOST_BYTES, Sheet, check_size, percent

from .marks import MOST_CELLS, SheetMarks, marks_in

_BAD_ZIP = (BadZipFile, BadCompression, EOFError, RuntimeError)
_DAMAGE = (*_BAD_ZIP, CalamineError, ParseError, LookupError, ValueError)


def read_workbook(path: Path) -> list[Sheet]:
    try:
        return list(_workbook(path))
    except _DAMAGE as error:
        raise InputError(
            f"{path}: this workbook is damaged, has a password, or is of an old kind. "
            "Save it again as .xlsx or .ods, with no password."
        ) from error


def _workbook(path: Path) -> Iterator[Sheet]:
    # calamine trusts a file with its memory, so it gets a copy of just what was measured.
    unpacked = io.BytesIO()
    with ZipFile(path) as book, ZipFile(unpacked, "w") as copy:
        check_size(path, sum(part.file_size for part in book.infolist()))
        for name in dict.fromkeys(book.namelist()):
            with book.open(name) as part:
                copy.writestr(name, part.read(MOST_BYTES))
        marks = dict(_measured(path, marks_in(copy)))
    unpacked.seek(0)
    with CalamineWorkbook.from_filelike(unpacked) as workbook:
        for sheet in workbook.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                rows = cells.to_python(skip_empty_area=False)
                place = f'{path}, sheet "{sheet.name}"'
                yield Sheet(sheet.name, place, _marked(rows, marks[sheet.name]))


def _measured(
    path: Path, sheets: Iterator[tuple[str, SheetMarks]]
) -> Iterator[tuple[str, SheetMarks]]:
    cells = text = 0
    for name, marks in sheets:
        cells, text = cells + marks.cells, text + marks.text
        if cells > MOST_CELLS:
            raise InputError(
                f'{path}, sheet "{name}": it reaches row {marks.height:,} and column '
                f"{marks.width:,}, and all sheets may span {MOST_CELLS:,} cells. "
                "Delete the stray cells."
            )
        check_size(path, text)
        yield name, marks


def _marked(rows: list[list[Any]], marks: SheetMarks) -> list[list[Any]]:
    rows += [[] for _ in range(len(rows), marks.height)]
    for cells in rows:
        cells += [""] * (marks.width - len(cells))
    for row, column in marks.percents:
        if type(rows[row][column]) in (int, float):
            rows[row][column] = percent(rows[row][column])
    for (row, column), lost in marks.lost.items():
        rows[row][column] = lost
    for (row, column), height in marks.merged_down.items():
        for cells in rows[row + 1 : row + height]:
            # A row with nothing of its own stays empty.
            if column < marks.width and any(cell != "" for cell in cells):
                cells[column] = rows[row][column]
    return rows
