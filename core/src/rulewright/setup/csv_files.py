"""CSV files as sheets of cells."""

import csv
import io
import re
from pathlib import Path
from typing import Any

from ..files import read_text
from ..kernel.errors import InputError
from .sheet import Sheet, check_size
from .source import CSV_SUFFIXES, MOST_MB

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n')


def read_csv(path: Path) -> list[Sheet]:
    """One file, or a folder of them."""
    return _csv_folder(path) if path.is_dir() else [_csv_sheet(path)]


def _csv_folder(folder: Path) -> list[Sheet]:
    files = [
        file
        for file in sorted(folder.iterdir())
        if file.suffix.lower() in CSV_SUFFIXES and not file.name.startswith(".")
    ]
    if not files:
        raise InputError(f"{folder} holds no CSV files. Save each sheet there, as in players.csv.")
    for file in files:
        if file.is_symlink() or not file.is_file():
            raise InputError(f"{file} is a link or a folder. Put the CSV file itself there.")
    check_size(folder, sum(file.stat().st_size for file in files))
    return list(map(_csv_sheet, files))


def _csv_sheet(path: Path) -> Sheet:
    text = read_text(path, "setup", MOST_MB)
    if not text.strip():
        raise InputError(f"{path}: this file is empty. Save the sheet again, or leave it out.")
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = max(",;\t", key=lambda candidate: _lines_parted_by(candidate, text))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[list[Any]] = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        problem = f"{path}, row {len(rows) + 1}: this is not valid CSV ({error})."
        raise InputError(f"{problem} Check its double quotes.") from error
    # Google Sheets saves a sheet as "My game - players.csv", and LibreOffice as "game-players.csv".
    return Sheet(path.stem.rpartition("-")[2], str(path), rows)


def _lines_parted_by(separator: str, text: str) -> int:
    """The true separator is in the header and in every row; any other, in some rows at most."""
    unquoted = re.sub(r'"[^"]*"', "", text[:20_000])
    return sum(separator in line for line in unquoted.split("\n"))
