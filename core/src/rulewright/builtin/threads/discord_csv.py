"""A Discord channel, exported as CSV by DiscordChatExporter."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rulewright.threads import InputError, Person, ThreadFile, ThreadPost

from .discord import proxy, without_discriminator

_NEEDED = {"author", "content"}
_LINES_BEFORE_THE_HEADER = 10
"""A spreadsheet may add a title, or a line such as sep=;."""
_LONGEST_CELL = 1_000_000


class _Header(NamedTuple):
    line: int
    separator: str
    columns: list[str]


class _Row(NamedTuple):
    line: int
    account: str
    name: str
    time: str
    text: str


def recognises(file: ThreadFile) -> bool:
    return _header_of(file) is not None


def posts(file: ThreadFile) -> Iterator[ThreadPost]:
    webhooks = _webhooks(file)
    for line, account, name, time, text in _rows(file):
        author = proxy(name) if account in webhooks else Person(name, account=account)
        yield file.post(author, time, text, f"line {line}")


def _webhooks(file: ThreadFile) -> set[str]:
    """CSV does not mark them. A user has one name in an export, and a webhook may have many."""
    names = defaultdict(set)
    for row in _rows(file):
        names[row.account].add(row.name)
    return {account for account in names if account and len(names[account]) > 1}


def _header_of(file: ThreadFile) -> _Header | None:
    if file.page or file.start.startswith(("{", "[")):
        return None
    for number, line in enumerate(islice(file.lines(), _LINES_BEFORE_THE_HEADER + 1), 1):
        for separator in ",;\t":
            columns = ["".join(filter(str.isalnum, cell.lower())) for cell in line.split(separator)]
            if _NEEDED.issubset(columns):
                return _Header(number, separator, columns)
    return None


def _account(cell: str) -> str:
    """A spreadsheet may round an id to 1.23E+17, which is then that of several people."""
    return "" if "E+" in cell.upper() else cell.strip().removesuffix(".0")


def _rows(file: ThreadFile) -> Iterator[_Row]:
    header = _header_of(file)
    assert header is not None
    csv.field_size_limit(max(_LONGEST_CELL, csv.field_size_limit()))
    lines = (f"{line}\n" for line in islice(file.lines(), header.line, None))
    rows = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            if any(map(str.strip, row)):
                cells = dict(zip(header.columns, row, strict=False))
                name, _ = without_discriminator(cells["author"].strip())
                line, account = header.line + rows.line_num, _account(cells.get("authorid", ""))
                yield _Row(line, account, name, cells["date"], cells["content"])
    except (csv.Error, KeyError) as error:
        problem = f"it has no {error}" if isinstance(error, KeyError) else error
        place = f"{file.name}, line {header.line + rows.line_num}"
        raise InputError(f"{place}: {problem}. Export it again.") from error
