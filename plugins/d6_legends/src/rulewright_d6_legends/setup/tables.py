"""What the staff write."""

import re
from collections.abc import Iterator
from typing import Any, Self

from pydantic import Field

import rulewright
from rulewright import MOST_PLAYERS, Fault, Names, Unclear, fold

from ..sheets.catalogue import Catalogue, foes_in, names_a_foe
from ..sheets.creation import review, sheet_from
from ..sheets.effects import Bonus, Effect
from ..sheets.rows import (
    ArmourRow,
    FrozenRow,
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
from ..sheets.traits import ATTRIBUTES

_LISTS = ("species", "skills", "talents", "weapons", "armour", "vehicles", "foes")


class Options(Settings, rulewright.Options):
    pass


class Draft(rulewright.Setup, FrozenRow):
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

    def catalogue(self) -> Catalogue:
        """The lists by name, with each mention of a skill or a weapon spelt as its own row is."""
        names = Names([*ATTRIBUTES, *(row.name for row in (*self.skills, *self.weapons))])

        def spelt(name: str | None) -> str | None:
            return name and (names.same(name) or name)

        def effect(done: Effect) -> str:
            respelt = isinstance(done, Bonus) and done.model_copy(
                update={"skill": spelt(done.skill)}
            )
            return str(respelt or done)

        def talent(row: TalentRow) -> TalentRow:
            cells = {"skill": spelt(row.skill), "effects": tuple(map(effect, row.does))}
            return TalentRow.model_validate(row.model_dump() | cells)

        return Catalogue(
            Settings(**self.options.model_dump(include=set(Settings.model_fields))),
            {row.name: row for row in self.species},
            {row.name: row.attribute for row in self.skills},
            {row.name: talent(row) for row in self.talents},
            {row.name: row.model_copy(update={"skill": spelt(row.skill)}) for row in self.weapons},
            {row.name: row for row in self.armour},
            {v.name: v.model_copy(update={"weapon": spelt(v.weapon)}) for v in self.vehicles},
        )

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        book = self.catalogue()
        # Sheets cannot be judged by lists that are themselves at fault.
        faults = list(self._name_faults()) or list(self._list_faults(book))
        yield from faults or self._sheet_faults(book)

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

    def _list_faults(self, book: Catalogue) -> Iterator[Fault]:
        skills, weapons = Names([*ATTRIBUTES, *book.skills]), Names(list(book.weapons))
        for row, talent in enumerate(book.talents.values()):
            yield from Fault.unknown(("talents", row, "skill"), [talent.skill], skills, "skill")
            for bonus in (effect for effect in talent.does if isinstance(effect, Bonus)):
                yield from Fault.unknown(
                    ("talents", row, "effects"), [bonus.skill], skills, "skill"
                )
            try:
                book.prerequisites(talent.name)
            except Unclear as unclear:
                yield Fault(("talents", row, "requires"), unclear.reason)
        for row, weapon in enumerate(book.weapons.values()):
            yield from Fault.unknown(("weapons", row, "skill"), [weapon.skill], skills, "skill")
        for row, craft in enumerate(book.vehicles.values()):
            yield from Fault.unknown(("vehicles", row, "weapon"), [craft.weapon], weapons, "weapon")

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
