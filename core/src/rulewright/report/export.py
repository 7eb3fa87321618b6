"""Telling an export from other files."""

from pathlib import Path
from zipfile import BadZipFile, ZipFile

from ..save.chronicle import Chronicle as Export
from ..save.chronicle import Round

__all__ = ["MARK", "Export", "Round", "is_export"]

MARK = "Rulewright export"
"""Every export says this of itself."""


def is_export(path: Path) -> bool:
    """Whether a file can be replaced with nothing lost: an earlier export, or an empty one."""
    try:
        if path.suffix.lower() == ".xlsx" and path.stat().st_size:
            with ZipFile(path) as book, book.open("docProps/core.xml") as properties:
                return MARK.encode() in properties.read(10_000)
        with path.open("rb") as file:
            head = file.read(1000)
    except (OSError, BadZipFile, KeyError):
        return False
    return not head or MARK.encode() in head
