"""The shipped content as a workbook, for a GM to edit."""

from typing import Any

from xlsxwriter.utility import quote_sheetname, xl_range_abs
from xlsxwriter.worksheet import Worksheet

from rulewright import Grid
from rulewright.tables import Column, Layout, Template, as_cell

from .book import Book, width_for, write_row

LAST_ROW = 5000
"""Drop-downs reach this far."""
_LONGEST_LIST = 255
"""Excel's limit on a drop-down that is written out."""


def workbook_template(template: Template) -> bytes:
    writer = _WorkbookWriter(Book(template.summary, "Rulewright setup"), template)
    for layout in sorted(template.layouts.values(), key=lambda layout: layout.single):
        if layout.single:
            writer.downwards(layout)
        else:
            writer.across(layout)
    for grid in template.examples:
        writer.examples(grid)
    return writer.book.close()


class _WorkbookWriter:
    def __init__(self, book: Book, template: Template) -> None:
        self.book, self.tables, shipped = book, template.layouts, template.tables
        self.text = book.style(num_format="@")
        self.rows = {
            name: [shipped.get(name, {})] if layout.single else shipped.get(name, [])
            for name, layout in self.tables.items()
        }

    def across(self, layout: Layout) -> None:
        sheet = self.book.sheet(layout.name)
        for number, (name, column) in enumerate(layout.columns.items()):
            values = self.values(layout.name, name)
            sheet.set_column(number, number, width_for([name, *values]), self.style(column, values))
            header = self.book.header if name in layout.required else self.book.optional_header
            sheet.write_string(0, number, name, header)
            note = _note(column)
            sheet.write_comment(0, number, note, {"width": 320, "height": 50 + len(note) // 2})
            if rule := self.fixed_choices(column) or self.names_elsewhere(layout, column):
                sheet.data_validation(1, number, LAST_ROW, number, rule)
        for number, row in enumerate(self.rows[layout.name], 1):
            write_row(sheet, number, (as_cell(row.get(name)) for name in layout.columns))
        sheet.freeze_panes(1, 1)

    def downwards(self, layout: Layout) -> None:
        sheet: Worksheet = self.book.sheet(layout.name)
        (row,) = self.rows[layout.name]
        write_row(sheet, 0, ("option", "value", "notes"), self.book.header)
        sheet.write_comment(0, 1, "Leave a value empty for its default.")
        for number, (name, column) in enumerate(layout.sheet_columns.items(), 1):
            sheet.write_blank(number, 1, None, self.style(column, []))
            write_row(sheet, number, (name, as_cell(row.get(name)), _note(column)))
            if rule := self.fixed_choices(column):
                sheet.data_validation(number, 1, number, 1, rule)
        sheet.set_column(0, 0, width_for(list(layout.sheet_columns)))
        sheet.set_column(1, 1, max(18, width_for(list(row.values()))))
        sheet.set_column(2, 2, 110, self.book.style(font_color="#666666", text_wrap=True))
        sheet.freeze_panes(1, 1)

    def examples(self, grid: Grid) -> None:
        """The `#` makes `--setup` pass over the sheet."""
        sheet, wrapped = self.book.sheet(f"# {grid.title}"), self.book.style(text_wrap=True)
        write_row(sheet, 0, grid.header, self.book.header)
        for number, row in enumerate(grid.rows, 1):
            write_row(sheet, number, row, wrapped)
        for number, column in enumerate(zip(grid.header, *grid.rows, strict=False)):
            sheet.set_column(number, number, width_for(column))
        sheet.freeze_panes(1, 0)

    def values(self, table: str, column: str) -> list[Any]:
        return [row[column] for row in self.rows[table] if column in row]

    def style(self, column: Column, values: list[Any]) -> Any:
        """Text keeps 3-6 from becoming a date, and an id whole. Numbers may want formulas."""
        numbers = any(type(value) in (int, float) for value in values)
        return self.text if column.takes(str) and not numbers else None

    def fixed_choices(self, column: Column) -> dict[str, Any] | None:
        choices = ["yes", "no"] if column.types == {bool} else list(map(str, column.choices))
        if not choices or len(",".join(choices)) > _LONGEST_LIST:
            return None
        return {"validate": "list", "source": choices, "show_error": not column.several}

    def names_elsewhere(self, layout: Layout, column: Column) -> dict[str, Any] | None:
        """A column that names rows of another table in the shipped content offers that table."""
        values = self.values(layout.name, column.name)
        named = {str(one) for v in values for one in (v if isinstance(v, list) else [v])}
        for other in self.tables.values():
            if other.single or "name" not in other.columns or column.name == "name":
                continue
            known = set(map(str, self.values(other.name, "name")))
            if other.name in (column.name, f"{column.name}s") or (named and named <= known):
                at = list(other.columns).index("name")
                cells = f"={quote_sheetname(other.name)}!{xl_range_abs(1, at, LAST_ROW, at)}"
                return {"validate": "list", "source": cells, "show_error": False}
        return None


def _note(column: Column) -> str:
    several = " Separate several with commas." if column.several else ""
    need = column.need[0].upper() + column.need[1:]
    return f"{need}. {column.field.description or ''}{several}".strip()
