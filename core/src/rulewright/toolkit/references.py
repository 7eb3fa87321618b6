"""Values that must agree with others: a column that names a row, or a meter and its maximum."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Self, get_args

from pydantic import model_validator

from ..kernel.errors import Refused
from ..kernel.names import Names, require_known
from ..kernel.setup import Fault, Row, Setup
from .marks import marked


@dataclass(frozen=True)
class Refers:
    """Marks a name, or a list of names, as those of rows in another table."""

    table: str | Callable[[Any], Collection[str]]
    """A field of the setup or state, such as `floors` or `catalogue.races`; or a function from
    the setup or state to the names."""
    what: str
    """What one row is called in an error: `"Atic" is not a floor.`"""

    def names(self, whole: Any) -> list[str]:
        rows = self.table(whole) if callable(self.table) else attrgetter(self.table)(whole)
        return [getattr(row, "name", row) for row in rows]


@dataclass(frozen=True)
class SameAsKey:
    """Marks the field that repeats the key under which its dataclass is kept in a dict."""


@dataclass(frozen=True)
class AtMost:
    """Marks a number that may not pass another field or property of its dataclass."""

    limit: str


@dataclass(frozen=True)
class Health(AtMost):
    """An `AtMost` that a changed setup never brings to zero, and never lifts from zero."""


def check_marks(state: Any) -> None:
    """For `Ruleset.edited`: raises `Refused` if a marked value does not agree with the rest."""
    tables: dict[Refers, list[str]] = {}
    for refers, place in marked(state, Refers):
        if refers not in tables:
            tables[refers] = refers.names(state)
        require_known(_names_in(place.value), tables[refers], refers.what)
    for _, place in marked(state, SameAsKey):
        if isinstance(key := place.path[-2], str) and place.value != key:
            raise Refused("a name is fixed here. For a player, use: act GAME gm replace OLD NEW")
    for at_most, place in marked(state, AtMost):
        if place.value > (limit := getattr(place.holder, at_most.limit)):
            raise Refused(
                f"{'.'.join(map(str, place.path))} would be {place.value}, which is above the "
                f"maximum of {limit}. Raise {at_most.limit} first."
            )


def refuse_first(problems: Iterable[str]) -> None:
    """For what no mark can say: raises `Refused` with the first problem, if there is one."""
    if problem := next(iter(problems), None):
        raise Refused(problem)


class LinkedSetup(Setup):
    """A setup with columns marked `Refers`.

    Each name in such a column is spelt as its own row spells it. A name that has no row is a
    fault, and so are two rows of one name in a table that is referred to.
    """

    @model_validator(mode="after")
    def _respell(self) -> Self:
        for table, column, refers in self._references():
            names = Names(refers.names(self))
            rows = tuple(_respelt(row, column, names) for row in self._rows(table))
            if rows != self._rows(table):
                setattr(self, table, rows[0] if table == "options" else rows)
        return self

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        references = list(self._references())
        for table in type(self).model_fields:
            if table != "players" and any(refers.table == table for *_, refers in references):
                yield from self.twice_named(table)
        for table, column, refers in references:
            names = Names(refers.names(self))
            for number, row in enumerate(self._rows(table)):
                place = (table, column) if table == "options" else (table, number, column)
                yield from Fault.unknown(place, _names_in(getattr(row, column)), names, refers.what)

    def _rows(self, table: str) -> tuple[Row, ...]:
        rows = getattr(self, table)
        return (rows,) if isinstance(rows, Row) else rows

    def _references(self) -> Iterator[tuple[str, str, Refers]]:
        for table in type(self).model_fields:
            for row in self._rows(table)[:1]:
                for column, field in type(row).model_fields.items():
                    for refers in _refers_among([*field.metadata, field.annotation]):
                        yield table, column, refers


def _refers_among(annotations: Collection[Any]) -> Iterator[Refers]:
    for annotation in annotations:
        if isinstance(annotation, Refers):
            yield annotation
        yield from _refers_among(get_args(annotation))


def _names_in(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value] if value else []
    return list(value or ())


def _respelt(row: Row, column: str, names: Names) -> Row:
    typed = _names_in(cell := getattr(row, column))
    spelt = [names.same(name) or name for name in typed]
    if spelt == typed:
        return row
    return row.model_copy(update={column: spelt[0] if isinstance(cell, str) else tuple(spelt)})
