"""The shipped content, as a file for a GM to edit."""

import textwrap
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from ..blocks import Grid
from ..kernel.setup import column_name
from ..plugins.discovery import Plugin
from .columns import Column, Layout, layouts
from .load import shipped_source


class Template(NamedTuple):
    """What a setup format is given to write."""

    ruleset: str
    summary: str
    layouts: Mapping[str, Layout]
    tables: Mapping[str, Any]
    """The shipped content: the options as one row, and each other table as a list of rows."""
    examples: list[Grid]

    @classmethod
    def of(cls, ruleset: Plugin) -> Self:
        model, shipped = ruleset.loaded.Setup, shipped_source(type(ruleset.loaded)).tables
        tables = {
            name: [_tidy(row) for row in rows] if isinstance(rows, list) else _tidy(rows)
            for name, rows in shipped.items()
        }
        return cls(ruleset.id, ruleset.summary, layouts(model), tables, [*model.example_sheets()])


def _tidy(row: Mapping[str, Any]) -> dict[str, Any]:
    return {column_name(heading): value for heading, value in row.items()}


def toml_template(template: Template) -> str:
    import tomlkit

    parts = [
        f"# {template.summary}\n"
        f"# Edit this file, then run: rulewright new {template.ruleset} my.game --setup FILE\n"
        "# A table that you leave out is the shipped one. To add your rows to a shipped table,\n"
        '# name it in a line at the top of the file: extend = ["players"]\n'
    ]
    for table, layout in template.layouts.items():
        content = template.tables.get(table, {} if layout.single else [])
        notes = [line for column in layout.columns.values() for line in _notes(column)]
        rows = tomlkit.dumps({table: content}) if content != [] else ""
        parts.append("\n".join([f"# {f' {table} ':-^96}", *notes, "", rows]))
    for grid in template.examples:
        lines = (" | ".join(map(str, row)) for row in (grid.header, *grid.rows))
        notes = [f"# {line}" for row in lines for line in row.splitlines()]
        parts.append("\n".join([f"# {f' {grid.title} ':-^96}", *notes, ""]))
    return "\n".join(parts)


def _notes(column: Column) -> list[str]:
    note = f"{column.name} ({column.need}): {column.field.description or ''}"
    return textwrap.wrap(note, 98, initial_indent="# ", subsequent_indent="#     ")
