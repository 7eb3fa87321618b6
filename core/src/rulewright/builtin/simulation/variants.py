"""The games to set side by side: a base, and what is changed in it."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from rulewright import InputError, Setup
from rulewright.tables import with_cell

from .batch import Experiment

MOST_VALUES = 50
_NUMBER = r"(-?\d{1,9}(?:\.\d{1,9})?)"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")


def sweep_values(sweep: str) -> tuple[str, list[str]]:
    """The path and values of `PATH=1..5`, `PATH=30..60:10` or `PATH=a,b,c`."""
    path, _, values = sweep.partition("=")
    if not values:
        raise InputError(f'--sweep "{sweep}": write PATH=FROM..TO:STEP or PATH=A,B,C')
    if not (match := _RANGE.fullmatch(values.strip())):
        return path, [value.strip() for value in values.split(",")][:MOST_VALUES]
    first, last, step = (Decimal(number or 1) for number in match.groups())
    if step <= 0 or not 0 <= (last - first) / step < MOST_VALUES:
        raise InputError(f'--sweep "{sweep}": a range goes up, in {MOST_VALUES} steps at most.')
    return path, [str(first + step * n) for n in range(int((last - first) / step) + 1)]


def swept(base: Experiment, setup: Setup, path: str, values: Sequence[str]) -> Iterator[Experiment]:
    """The base with one cell of its setup changed, such as `skills.Slash.damage`."""
    for value in values:
        cell, tables = with_cell(setup, path, value)
        yield base._replace(label=f"{cell} = {value}", setup=tables)
