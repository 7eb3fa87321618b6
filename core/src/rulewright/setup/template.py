"""The shipped content as a commented TOML file, for a GM to edit."""

import textwrap

import tomlkit

from ..kernel.setup import Setup
from ..plugins.discovery import Plugin
from .columns import Column, layouts
from .load import shipped_source


def toml_template(ruleset: Plugin) -> str:
    model: type[Setup] = ruleset.loaded.Setup
    shipped = shipped_source(type(ruleset.loaded)).tables
    parts = [
        f"# {ruleset.summary}\n"
        f"# Edit this file, then run: rulewright new {ruleset.id} my.game --setup FILE\n"
        "# A table that you leave out is the shipped one. To add your rows to a shipped table,\n"
        '# name it in a line at the top of the file: extend = ["players"]\n'
    ]
    for table, layout in layouts(model).items():
        content = shipped.get(table, {} if layout.single else [])
        notes = [line for column in layout.columns.values() for line in _notes(column)]
        rows = tomlkit.dumps({table: content}) if content != [] else ""
        parts.append("\n".join([f"# {f' {table} ':-^96}", *notes, "", rows]))
    for grid in model.example_sheets():
        rows = (" | ".join(map(str, row)) for row in (grid.header, *grid.rows))
        notes = [f"# {line}" for row in rows for line in row.splitlines()]
        parts.append("\n".join([f"# {f' {grid.title} ':-^96}", *notes, ""]))
    return "\n".join(parts)


def _notes(column: Column) -> list[str]:
    note = f"{column.name} ({column.need}): {column.field.description or ''}"
    return textwrap.wrap(note, 98, initial_indent="# ", subsequent_indent="#     ")
