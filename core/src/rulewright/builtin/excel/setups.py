"""Setups as Excel or OpenDocument workbooks. Each half imports its library when it is used."""

from pathlib import Path

from rulewright.tables import Sheet, Template


class Readable:
    """A setup as a workbook."""

    def read(self, path: Path) -> list[Sheet]:
        from .reading import read_workbook

        return read_workbook(path)


class Xlsx(Readable):
    """A setup as an Excel workbook, with a template."""

    def write(self, template: Template) -> bytes:
        from .template import workbook_template

        return workbook_template(template)
