"""What the GM writes."""

from typing import Any, Self

from pydantic import Field

import rulewright
from rulewright import MOST_PLAYERS, Grid, fold, name_in
from rulewright.toolkit.effects import StatusRow

from . import rows
from .catalogue import Catalogue
from .examples import example_sheet

LIBRARY = (
    "races",
    "conditions",
    "statuses",
    "mods",
    "kinds",
    "weapons",
    "armors",
    "items",
    "skills",
    "enemies",
)
"""The tables that other rows point into."""
NAMESPACES = (
    ("weapons", "armors", "items", "skills"),
    ("players", "enemies"),
    ("conditions", "statuses"),
)
"""Tables whose names can stand in one place in an action, so that no two rows may share one."""


def _own_rows(listed: Any, shipped: list[Any]) -> list[Any]:
    """The GM's rows, without the shipped ones that `extend` has put after them."""
    extended = set(map(id, shipped))
    return [row for row in listed if id(row) not in extended] if isinstance(listed, list) else []


class Tables(rulewright.Setup):
    """`Setup` adds the checks between rows."""

    options: rows.Options = Field(default_factory=rows.Options)
    players: tuple[rows.PlayerRow, ...] = Field(min_length=1, max_length=MOST_PLAYERS)
    fights: tuple[rows.FightRow, ...] = ()
    enemies: tuple[rows.EnemyRow, ...]
    weapons: tuple[rows.WeaponRow, ...]
    armors: tuple[rows.ArmorRow, ...]
    items: tuple[rows.ItemRow, ...]
    skills: tuple[rows.SkillRow, ...]
    kinds: tuple[rows.KindRow, ...]
    mods: tuple[rows.ModRow, ...]
    statuses: tuple[StatusRow, ...] = ()
    conditions: tuple[rows.ConditionRow, ...]
    races: tuple[rows.RaceRow, ...]

    @classmethod
    def complete(cls, given: dict[str, Any], shipped: dict[str, Any]) -> dict[str, Any]:
        """The library keeps each shipped row that the GM has not written again by name.

        The GM's enemies replace the shipped ones, unless a fight calls for any of those.
        The creatures that shipped skills summon always stay.
        """
        tables = shipped | given
        own = {table: _own_rows(given.get(table), shipped[table]) for table in LIBRARY}
        for table in LIBRARY:
            if not isinstance(tables[table], list):
                continue
            rivals = next((group for group in NAMESPACES if table in group), (table,))
            taken = {name_in(row) for rival in rivals for row in own.get(rival, ())}
            kept = [row for row in shipped[table] if name_in(row) not in taken]
            if table == "enemies" and own[table] == given.get(table):
                campaign = fold(str(tables["fights"]))
                if not any(name_in(row) in campaign for row in kept):
                    kept = [row for row in kept if row.get("spawns") is False]
            tables[table] = own[table] + kept
        return tables

    @classmethod
    def example_sheets(cls) -> list[Grid]:
        return [example_sheet()]

    def for_players(self, count: int) -> Self:
        return self.with_copies(count)

    def catalogue(self) -> Catalogue:
        tables = {table: {row.name: row for row in getattr(self, table)} for table in LIBRARY}
        return Catalogue(bestiary=tables.pop("enemies"), fights=self.fights, **tables)
