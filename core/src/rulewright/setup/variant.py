"""A setup with one cell changed."""

from typing import Any

from ..kernel.roster import Roster
from ..kernel.setup import Setup
from .load import tables_of
from .paths import JsonCell, find_cell


def with_cell(setup: Setup, path: str, value: str) -> tuple[str, dict[str, Any]]:
    """The full path of a cell such as `skills.Slash.damage`, and the tables with its new value."""
    whole = setup.model_dump(mode="json", serialize_as_any=True)
    cell = find_cell([JsonCell({0: whole}, (0,), "")], path, Roster({}))
    tables = tables_of(setup)
    holder: Any = tables
    for key in cell.keys[1:-1]:
        holder = holder.setdefault(key, {}) if isinstance(holder, dict) else holder[key]
    holder[cell.key] = value
    return cell.path, tables
