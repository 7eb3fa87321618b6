"""A setup as plain tables: what a setup format reads, and what it needs to write a template."""

from .setup.cells import Unreadable, as_cell, broken_formula, percent
from .setup.columns import Column, Layout
from .setup.load import tables_of
from .setup.sheet import Sheet, check_size
from .setup.source import MOST_BYTES
from .setup.template import Template
from .setup.variant import with_cell

__all__ = [
    "MOST_BYTES",
    "Column",
    "Layout",
    "Sheet",
    "Template",
    "Unreadable",
    "as_cell",
    "broken_formula",
    "check_size",
    "percent",
    "tables_of",
    "with_cell",
]
