"""A party made of the Arena's characters, for the rulesets in which players fight side by side."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from random import Random
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import AfterValidator, Field

import rulewright
from rulewright import (
    Fault,
    Grid,
    InputError,
    Name,
    Names,
    PlayerRow,
    Seat,
    Viewer,
    fold,
    listed,
)
from rulewright.toolkit.effects import StatusRow

from ..combat.properties import Properties
from ..combat.publicity import known_load
from ..combat.rows import (
    FighterRow,
    OwnEffects,
    SheetRow,
    SkillRow,
    effect_faults,
    skill_faults,
    skills_by_owner,
)
from ..combat.sheets import Count, Fighter, Positive
from .arena import CONTENT, Setup


class Character(NamedTuple):
    row: FighterRow
    kit: list[SkillRow]

    def sheet(self, seat: Seat) -> dict[str, Any]:
        return self.row.sheet(seat, self.kit)


@cache
def characters() -> dict[str, Character]:
    """The Arena's own, by name."""
    stock = Setup.model_validate(tomllib.loads(CONTENT.read_text(encoding="utf-8")))
    kits = skills_by_owner(stock.players, stock.skills)
    return {row.name: Character(row, kits[row.name]) for row in stock.players}


def dealt_again(real: Fighter, rng: Random, viewer: Viewer = None) -> dict[str, Any]:
    """For `guess`: the fields of a random character's sheet, but for what is public of this one."""
    sheet = rng.choice(list(characters().values())).sheet(real.id)
    for part in real.revealed:
        if part == "properties":
            sheet["properties"] = real.properties
        elif part == "overdrive":
            sheet["overdrive_effect"] = real.overdrive_effect
        elif part in real.passives:
            sheet["passives"][part] = real.passives[part]
        else:
            sheet["skills"][part] = real.skills[part]
    sheet["load"] = known_load(real, viewer)
    return sheet | {"hp": real.hp, "max_hp": real.max_hp, "revealed": list(real.revealed)}


@cache
def _character_names() -> Names:
    return Names(list(characters()))


def _character_named(name: str) -> str:
    return _character_names().find(name, "character of the Arena")


class MemberRow(PlayerRow):
    character: Annotated[Name, AfterValidator(_character_named)] | None = Field(
        default=None,
        description="The Arena character whose sheet they take; by default, one of their own name. "
        "The columns below change it, and rows of skills replace its skills.",
    )
    hp: Positive | None = Field(default=None, description="Full HP.")
    vp: Count | None = Field(default=None, description="The VP cap.")
    properties: Properties | None = Field(default=None, description="One to three.")
    dodge_units: Annotated[int, Field(ge=0, le=100)] | None = Field(
        default=None, description="Each is a 50% chance to avoid a hit."
    )
    overdrive: OwnEffects | None = Field(default=None, description="Their own Overdrive effect.")
    passive: OwnEffects | None = Field(default=None, description="What is always true of them.")

    @property
    def stock(self) -> Character | None:
        name = self.character or _character_names().same(self.name)
        return characters()[name] if name else None

    def filled_in(self) -> FighterRow:
        columns = set(FighterRow.model_fields)
        given = self.stock.row.model_dump(include=columns) if self.stock else {}
        own = self.model_dump(include=columns, exclude_none=True)
        return FighterRow.model_validate(given | own)


class PartySetup(rulewright.Setup):
    """A subclass adds the tables of its other fighters, and lists their rows in `others`."""

    seats: ClassVar[int]
    """The largest party."""
    players: tuple[MemberRow, ...]
    skills: tuple[SkillRow, ...] = ()
    statuses: tuple[StatusRow, ...] = ()

    @classmethod
    def example_sheets(cls) -> list[Grid]:
        from .examples import example_sheet

        return [example_sheet()]

    def names_in_effects(self) -> dict[str, list[str]]:
        """What cells may name besides skills and statuses: each `creature`, and each `tag`."""
        return {}

    def cells(self) -> Iterable[tuple[tuple[str | int, ...], str]]:
        """Cells of effects besides those of sheets, each with its place."""
        return ()

    def others(self) -> dict[str, Sequence[SheetRow]]:
        """The rows that may own skills besides the players', by table."""
        raise NotImplementedError

    def kits(self) -> dict[str, list[SkillRow]]:
        """Everybody's skills, by their name."""
        kits = skills_by_owner(self._owners(), self.skills)
        for row in self.players:
            if not kits[row.name] and (stock := row.stock):
                kits[row.name] = stock.kit
        return kits

    def party(self) -> list[Character]:
        kits = self.kits()
        return [Character(row.filled_in(), kits[row.name]) for row in self.players]

    def sheet_for(self, seat: Seat, row: MemberRow) -> dict[str, Any]:
        return row.filled_in().sheet(seat, self.kits()[row.name])

    def for_players(self, count: int) -> Self:
        """The first so many. If they are too few, the Arena's other characters join them."""
        if count > self.seats:
            raise InputError(f"--players {count}: this game seats 1 to {self.seats}.")
        names = ((row.name, *row.aliases, row.character or "") for row in self.players)
        taken = {fold(name) for each in names for name in each}
        model = type(self.players[0])
        more = [
            model(name=name, aliases=row.aliases)
            for name, (row, _) in characters().items()
            if taken.isdisjoint(map(fold, (name, *row.aliases)))
        ]
        players = (*self.players, *more)[:count]
        gone = Names(name for row in self.players[count:] for name in (row.name, *row.aliases))
        skills = tuple(skill for skill in self.skills if not gone.same(skill.owner))
        return self.model_copy(update={"players": players, "skills": skills})

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if not 0 < len(self.players) <= self.seats:
            yield Fault(("players",), f"a party is 1 to {self.seats}, not {len(self.players)}.")
        yield from skill_faults(self._owners(), self.skills)
        yield from self.twice_named("statuses")
        yield from effect_faults(
            self, self.skills, self.statuses, self.cells(), **self.names_in_effects()
        )
        kits = self.kits()
        for number, row in enumerate(self.players):
            whole = row.hp and row.vp is not None and row.properties and kits[row.name]
            if row.properties == () or not (row.stock or whole):
                choice = listed(list(characters()), "or")
                advice = f"give a character ({choice}), or else hp, vp, properties and skills."
                yield Fault(("players", number), advice)
        seen = {fold(name) for row in self.players for name in (row.name, *row.aliases)} | {"gm"}
        for table, rows in self.others().items():
            for number, other in enumerate(rows):
                if fold(other.name) in seen:
                    yield Fault((table, number, "name"), "somebody else has this name. Rename one.")
                seen.add(fold(other.name))

    def _owners(self) -> list[PlayerRow | SheetRow]:
        return [*self.players, *(row for rows in self.others().values() for row in rows)]
