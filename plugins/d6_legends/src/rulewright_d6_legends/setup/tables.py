"""What the staff write."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Self

from pydantic import Field

import rulewright
from rulewright import MOST_PLAYERS, Fault, Unclear, fold
from rulewright.toolkit.effects import StatusRow, statuses_in
from rulewright.toolkit.references import LinkedSetup

from ..sheets.catalogue import Catalogue, foes_in, names_a_foe
from ..sheets.creation import review, sheet_from
from ..sheets.effects import LANGUAGE, sorted_out
from ..sheets.rows import (
    ArmourRow,
    PlayerRow,
    SceneRow,
    Settings,
    SheetRow,
    SkillRow,
    SpeciesRow,
    TalentRow,
    VehicleRow,
    WeaponRow,
)
from ..sheets.sheet import Sheet
from ..sheets.traits import ATTRIBUTES

_LISTS = ("species", "skills", "talents", "weapons", "armour", "vehicles", "foes")


class Options(Settings, rulewright.Options):
    pass


class Draft(LinkedSetup):
    """A setup whose lists are sound, and whose sheets are not yet checked."""

    options: Options = Field(default_factory=Options)
    players: tuple[PlayerRow, ...] = Field(default=(), max_length=MOST_PLAYERS)
    species: tuple[SpeciesRow, ...] = Field(min_length=1)
    skills: tuple[SkillRow, ...]
    talents: tuple[TalentRow, ...]
    weapons: tuple[WeaponRow, ...]
    armour: tuple[ArmourRow, ...]
    vehicles: tuple[VehicleRow, ...]
    foes: tuple[SheetRow, ...]
    statuses: tuple[StatusRow, ...] = ()
    mission: tuple[SceneRow, ...] = ()

    @classmethod
    def complete(cls, given: dict[str, Any], shipped: dict[str, Any]) -> dict[str, Any]:
        """A setup that names no mission has none. One that has a `name` is a single sheet."""
        if "name" in given:
            given = {"players": [given]}
        elif "characters" in given and "players" not in given:
            given = {"players" if name == "characters" else name: given[name] for name in given}
        return shipped | {"mission": []} | given

    def for_players(self, count: int) -> Self:
        return self.with_copies(count)

    @cached_property
    def catalogue(self) -> Catalogue:
        """The lists by name. Every game on this setup shares them, and the sheets below."""
        return Catalogue(
            Settings(**self.options.model_dump(include=set(Settings.model_fields))),
            {row.name: row for row in self.species},
            {row.name: row.attribute for row in self.skills},
            {row.name: row for row in self.talents},
            {row.name: row for row in self.weapons},
            {row.name: row for row in self.armour},
            {row.name: row for row in self.vehicles},
            statuses_in(self.statuses),
        )

    @cached_property
    def foe_sheets(self) -> dict[str, Sheet]:
        return {row.name: sheet_from(row, self.catalogue)[0] for row in self.foes}

    @cached_property
    def player_sheets(self) -> list[Sheet]:
        return [sheet_from(row, self.catalogue)[0] for row in self.players]

    def faults(self) -> Iterator[Fault]:
        faults = [*super().faults(), *self._name_faults()] or list(self._talent_faults())
        # Sheets cannot be judged by lists that are themselves at fault.
        yield from faults or self._sheet_faults(self.catalogue)

    def _name_faults(self) -> Iterator[Fault]:
        taken = {fold(name): "an attribute" for name in ATTRIBUTES}
        for table in _LISTS:
            for number, row in enumerate(getattr(self, table)):
                place = (table, number, "name")
                if other := taken.get(fold(row.name)):
                    yield Fault(place, f'"{row.name}" is already {other}. Rename one.')
                elif re.search("[:,;]", row.name):
                    yield Fault(place, "a name here has no colon, comma or semicolon. Rename it.")
                taken[fold(row.name)] = f"in the {table}"

    def _talent_faults(self) -> Iterator[Fault]:
        book = self.catalogue
        cells: list[tuple[tuple[str | int, ...], str]] = []
        for row, talent in enumerate(self.talents):
            try:
                book.prerequisites(talent.name)
            except Unclear as unclear:
                yield Fault(("talents", row, "requires"), unclear.reason)
            try:
                sorted_out(talent.effects)
                cells.append((("talents", row, "effects"), talent.effects))
            except ValueError as error:
                yield Fault(("talents", row, "effects"), str(error))
        skills = [*ATTRIBUTES, *book.skills, *book.talents, *book.weapons]
        names = {"skill": skills, "creature": [foe.name for foe in self.foes]}
        yield from self.twice_named("statuses")
        yield from LANGUAGE.faults(cells, self.statuses, names)

    def _sheet_faults(self, book: Catalogue) -> Iterator[Fault]:
        for row, foe in enumerate(self.foes):
            yield from (Fault(("foes", row, b.column), b.rule) for b in sheet_from(foe, book)[1])
        for row, scene in enumerate(self.mission):
            try:
                foes_in(scene.foes, [foe.name for foe in self.foes])
            except Unclear as unclear:
                yield Fault(("mission", row, "foes"), unclear.reason)


class Setup(Draft):
    def _sheet_faults(self, book: Catalogue) -> Iterator[Fault]:
        yield from super()._sheet_faults(book)
        for row, player in enumerate(self.players):
            if names_a_foe(player.name, [foe.name for foe in self.foes]):
                yield Fault(("players", row, "name"), "this is the name of a foe. Choose another.")
            # One fault for a sheet, so that no broken rule is cut from a long list.
            if breaches := review(player, book)[1]:
                rules = "".join(f"\n  - {breach.rule}" for breach in breaches)
                yield Fault(("players", row), f"{player.name} cannot be approved:{rules}")
