"""What the GM writes."""

from typing import Any, Self

from pydantic import Field

import rulewright
from rulewright import MOST_PLAYERS, fold, name_in

from . import rows
from .catalogue import Catalogue

LIBRARY = (
    "races",
    "conditions",
    "mods",
    "kinds",
    "weapons",
    "armors",
    "items",
    "skills",
    "enemies",
)
"""The tables that other rows point into."""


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
    conditions: tuple[rows.ConditionRow, ...]
    races: tuple[rows.RaceRow, ...]

    @classmethod
    def complete(cls, given: dict[str, Any], shipped: dict[str, Any]) -> dict[str, Any]:
        """The library keeps each shipped row that the GM has not written again by name.

        The GM's enemies replace the shipped ones, unless a fight calls for any of those.
        """
        tables = shipped | given
        for table in LIBRARY:
            if isinstance(listed := given.get(table), list):
                extended = set(map(id, shipped[table]))
                own = [row for row in listed if id(row) not in extended]
                names = set(map(name_in, own))
                kept = [row for row in shipped[table] if name_in(row) not in names]
                if table == "enemies" and own == listed:
                    campaign = fold(str(tables["fights"]))
                    if not any(name_in(row) in campaign for row in kept):
                        kept = []
                tables[table] = own + kept
        return tables

    def for_players(self, count: int) -> Self:
        return self.with_copies(count)

    def catalogue(self) -> Catalogue:
        tables = {table: {row.name: row for row in getattr(self, table)} for table in LIBRARY}
        return Catalogue(bestiary=tables.pop("enemies"), fights=self.fights, **tables)
