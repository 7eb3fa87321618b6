"""What a GM writes before the game: options, and flat tables of rows."""

from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ..blocks import Grid
from .columns import Name, Several, TimeZone
from .errors import Refused
from .names import Names, fold
from .roster import Roster

MOST_PLAYERS = 500


def column_name(heading: str) -> str:
    """`Guard Seconds` is the column `guard_seconds`."""
    return "_".join(heading.lower().replace("-", " ").split())


def name_in(row: Any, column: str = "name") -> str:
    """For `Setup.complete`: the folded name in a row that is not yet checked."""
    cells = row.items() if isinstance(row, dict) else ()
    return next((fold(str(value)) for key, value in cells if column_name(key) == column), "")


class Row(BaseModel):
    """One row of a table. Each field's description becomes a comment in the template."""

    model_config = ConfigDict(
        extra="forbid", defer_build=True, str_strip_whitespace=True, coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, cells: Any) -> Any:
        if not isinstance(cells, dict):
            return cells
        row = cells
        if not cells.keys() <= cls.__pydantic_fields__.keys():  # A saved row needs no respelling.
            row = {column_name(heading): value for heading, value in cells.items()}
        if len(row) < len(cells):
            raise ValueError("a column is there twice, in two spellings. Keep one.")
        # As text, `true` suits a yes-or-no column and is no longer the number 1.
        return {c: str(v).lower() if isinstance(v, bool) else v for c, v in row.items() if v != ""}


class Options(Row):
    timezone: TimeZone = Field(default="UTC", description="The zone of times that name none.")
    day_first: bool | None = Field(
        default=None,
        description="Whether 04/01/2027 is 4 January, where a thread does not show it.",
    )
    proxies: bool = Field(
        default=False,
        description="Whether a post through Tupperbox or PluralKit counts by the name on it.",
    )


class PlayerRow(Row):
    name: Name = Field(description="What the player is called in the game.")
    aliases: Several[Name] = Field(
        default=(), description="Other names and account ids of the player."
    )


class Fault(NamedTuple):
    """Something wrong in a setup. The place is `(table, row from 0, column)`, or its beginning."""

    place: tuple[str | int, ...]
    message: str

    @classmethod
    def unknown(
        cls, place: tuple[str | int, ...], typed: Iterable[str | None], names: Names, what: str
    ) -> Iterator[Self]:
        """One for each name in a cell that is none of `names`."""
        return (cls(place, names.missing(t, what)) for t in typed if t and not names.same(t))


class Setup(Row):
    """A ruleset's subclass adds its tables, and may narrow `options` and `players`."""

    options: Options = Field(default_factory=Options)
    players: tuple[PlayerRow, ...] = Field(default=(), max_length=MOST_PLAYERS)

    @classmethod
    def complete(cls, given: dict[str, Any], shipped: dict[str, Any]) -> dict[str, Any]:
        """The GM's tables, with the shipped ones in place of those left out."""
        return shipped | given

    @classmethod
    def example_sheets(cls) -> Iterable[Grid]:
        """Help for the GM, which `template` writes after the tables. It is never read back."""
        return ()

    def for_players(self, count: int) -> Self:
        """The setup for `--players`: the first so many, and numbered ones if they are too few."""
        return self._seating(count, lambda name: PlayerRow(name=name))

    def with_copies(self, count: int) -> Self:
        """For `for_players`, where players have sheets: the numbered ones take those again."""
        sheets = cycle(self.players or [PlayerRow(name="Player")])
        return self._seating(
            count, lambda name: next(sheets).model_copy(update={"name": name, "aliases": ()})
        )

    def _seating(self, count: int, row_for: Callable[[str], PlayerRow]) -> Self:
        more = (row_for(f"Player {n + 1}") for n in range(len(self.players), count))
        return self.model_copy(update={"players": (*self.players[:count], *more)})

    def twice_named(self, table: str) -> Iterator[Fault]:
        seen = set()
        for number, row in enumerate(getattr(self, table)):
            if fold(row.name) in seen:
                yield Fault((table, number, "name"), f"two {table} have this name. Rename one.")
            seen.add(fold(row.name))

    def faults(self) -> Iterator[Fault]:
        """What is wrong between rows. An override begins with `yield from super().faults()`."""
        roster = Roster({})
        for row, player in enumerate(self.players):
            try:
                roster.add(player.name, player.aliases)
            except Refused as clash:
                yield Fault(("players", row), roster.named(clash.reason))
