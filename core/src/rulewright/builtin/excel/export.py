"""A game as a workbook: the board, the view's tables and the log."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from rulewright import Chronicle
from rulewright.drawing import Bars, Graph, Grid, Linked, Series, Text, Timeline, simplified

from .book import Book, width_for, write_row

_Records: TypeAlias = list[dict[str, Any]]


def render(export: Chronicle, stamp: str) -> bytes:
    book = Book(export.title, "Rulewright export")
    _board(book, export)
    for name, records in _tables("game", [export.game.view(export.viewer)]):
        header = list(dict.fromkeys(key for record in records for key in record))
        _table(book, name, header, [list(map(record.get, header)) for record in records])
    named = export.game.roster.named
    log = [
        (one.title, item.step, named(item.entry.read_by(export.viewer)))
        for one in export.rounds
        for item in one.log
    ]
    _table(book, "log", ("round", "step", "event"), log)
    return book.close(stamp)


def _board(book: Book, export: Chronicle) -> None:
    sheet, bold = book.sheet("board"), book.style(bold=True)
    write_row(sheet, 0, [export.title], book.style(bold=True, font_size=16))
    write_row(sheet, 1, [export.audience], book.style(italic=True))
    row = 3
    for block in simplified([export.whats_next, *export.board]):
        if isinstance(block, Linked):
            block = block.as_text()
        if isinstance(block, Text):
            write_row(sheet, row, [block.text], None if block.style in ("plain", "item") else bold)
            row += 1
            continue
        grid = _as_grid(block)
        write_row(sheet, row + 1, [grid.title], bold)
        write_row(sheet, row + 2, grid.header, book.header)
        row += 3 if grid.header else 2
        for values in grid.rows:
            write_row(sheet, row, values)
            row += 1
        row += 1
    sheet.set_column(0, 0, 24)
    sheet.set_column(1, 12, 14)


def _as_grid(block: Grid | Bars | Timeline | Graph | Series) -> Grid:
    rows: list[Any]
    match block:
        case Bars():
            rows = [(*row[:3], *row[3].split("\t")) for row in block.rows]
            return Grid(("", block.measure or "now", "of"), rows, block.title)
        case Timeline():
            rows = list(block.rows)
            return Grid(("", "from", "to", ""), rows, block.title)
        case Series():
            rows = [(label, *values) for label, values in block.lines]
            return Grid(("", *block.ticks), rows, block.title)
        case Graph():
            rows = [
                (label, after, [end for start, end in block.edges if start == label])
                for label, _, after in block.nodes
            ]
            return Grid(("", "", "leads to"), rows, block.title)
    assert isinstance(block, Grid)
    return block


def _tables(name: str, records: list[Any]) -> Iterator[tuple[str, _Records]]:
    """A list of records inside a record becomes a table of its own, which names their owners."""
    flat: _Records = []
    inner: dict[str, _Records] = {}
    for record in records:
        record = record if isinstance(record, dict) else {name: record}
        owner = {"of": record["name"]} if "name" in record else {}
        flat.append({})
        for key, value in record.items():
            if nested := _records(value):
                inner.setdefault(key, []).extend(owner | one for one in nested)
            else:
                flat[-1][key] = value
    flat = [{k: v for k, v in record.items() if k not in inner or v} for record in flat]
    if any(flat):
        yield name, flat
    for key, nested in inner.items():
        yield from _tables(key, nested)


def _records(value: Any) -> _Records:
    """A list of records, or records by name, or one record that holds such; else nothing."""
    if isinstance(value, dict):
        if value and all(isinstance(item, dict) for item in value.values()):
            return [{"name": key} | item for key, item in value.items()]
        return [value] if any(map(_records, value.values())) else []
    is_table = isinstance(value, list) and all(isinstance(item, dict) for item in value)
    return value if is_table else []


def _table(book: Book, name: str, header: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    sheet = book.sheet(name)
    write_row(sheet, 0, header, book.header)
    for number, values in enumerate(rows, 1):
        write_row(sheet, number, values)
    for number, heading in enumerate(header):
        sheet.set_column(number, number, width_for([heading, *(row[number] for row in rows[:200])]))
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(rows), len(header) - 1)
