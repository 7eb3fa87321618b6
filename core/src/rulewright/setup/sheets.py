"""Sheets as people keep them, read as a setup's tables.

What might be a part of the game is an error if it cannot be read. What is plainly the GM's own,
such as a column of notes, is left out with a warning.
"""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..kernel.errors import InputError
from ..kernel.names import Names, letters, listed
from ..kernel.setup import Setup
from .columns import Layout, layouts
from .faults import refusal
from .sheet import Sheet
from .sheet_reader import HEADER_ROWS, SheetReader
from .sheet_source import SheetSource
from .source import SetupSource

_log = logging.getLogger("rulewright")


def read_tables(
    path: Path, sheets: Iterable[Sheet], model: type[Setup], shipped: Mapping[str, Any]
) -> SetupSource:
    source, tables = SheetSource(path), layouts(model)
    names = Names({name.removesuffix("s"): name for name in tables} | {n: n for n in tables})
    strangers = []
    for sheet in sheets:
        if not (found := names.exact(sheet.name)):
            strangers.append(sheet)
        elif twin := source.sheets.get(found[0]):
            raise InputError(f'{sheet.place}: "{found[0]}" is also in {twin.place}. Keep one.')
        else:
            source.sheets[found[0]] = sheet
            SheetReader(source, sheet, tables[found[0]]).read(keep_empty=found[0] in shipped)
    lacking = [layout for name, layout in tables.items() if name not in source.sheets]
    for sheet in strangers:
        _pass_over(source, sheet, lacking)
    if source.faults:
        raise refusal(source, source.faults)
    if not source.sheets:
        raise InputError(f"{path}: no sheet is named {listed(list(tables), 'or')}. Rename them.")
    for what in source.left_out:
        _log.warning("".join(filter(str.isprintable, f"Left out: {what}.")))
    return source


def _pass_over(source: SheetSource, sheet: Sheet, lacking: list[Layout]) -> None:
    """Leaves out a sheet that is no table, unless it looks like one that the setup lacks."""
    lines = sheet.lines()
    if not lines or sheet.name.startswith("#"):
        return
    meant = Names(layout.name for layout in lacking).near(sheet.name)
    for layout in sorted(lacking, key=lambda layout: -len(layout.required)):
        required = set(map(letters, layout.required))
        headers = ({letters(str(cell.value)) for cell in line} for line in lines[:HEADER_ROWS])
        if not meant and required and any(required <= header for header in headers):
            meant = layout.name
    if meant:
        raise InputError(
            f'{sheet.place}: no table has this name. Did you mean "{meant}"? '
            "Rename it, or begin its name with # to keep it as your own."
        )
    source.left_out.append(f"{sheet.place}, which is not a table of this ruleset")
