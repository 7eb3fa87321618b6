"""What the GM writes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field

import rulewright
from rulewright import Fault, Grid, InputError, Name, Names, Row, fold, read_by
from rulewright.toolkit.effects import StatusRow

from ..combat.rows import FighterRow, SkillRow, effect_faults, skill_faults, skills_by_owner
from ..combat.sheets import Count, Positive
from ..rules.areas import frequency
from ..state import Limits
from .creatures import CreatureRow, creature_faults
from .tables import with_shipped

CONTENT = Path(__file__).parent / "arena.toml"


class Options(rulewright.Options):
    penalties: Positive = Field(default=3, description="How many penalties put a player out.")
    longest_guard: Count = Field(
        default=30,
        description="The most seconds that a player may choose for a block or a dodge. "
        "With 0, it always lasts as long as their sheet says.",
    )

    def limits(self) -> Limits:
        return Limits(self.penalties, self.longest_guard)


class AreaRow(Row):
    name: Name = Field(description="The areas stand on a ring, at first in this order.")


class PlayerRow(FighterRow):
    area: Name | None = Field(
        default=None, description="Where they start: by default, the first area."
    )
    colour: Annotated[str, read_by(frequency)] | None = Field(
        default=None,
        description='Hex ("#ff8800") or 400 to 789 THz, for Connection Duels; else drawn.',
    )


class Setup(rulewright.Setup):
    options: Options = Field(default_factory=Options)
    players: tuple[PlayerRow, ...] = Field(min_length=2, max_length=rulewright.MOST_PLAYERS)
    skills: tuple[SkillRow, ...]
    areas: tuple[AreaRow, ...] = Field(min_length=1)
    statuses: tuple[StatusRow, ...] = ()
    creatures: tuple[CreatureRow, ...] = ()

    @classmethod
    def example_sheets(cls) -> list[Grid]:
        from .examples import example_sheet

        return [example_sheet()]

    @classmethod
    def complete(cls, given: dict[str, Any], shipped: dict[str, Any]) -> dict[str, Any]:
        """Shipped characters fit into the GM's areas, and keep their skills unless given any."""
        tables = shipped | given
        if "players" not in given and isinstance(areas := given.get("areas"), list):
            names = [area.get("name") if isinstance(area, dict) else None for area in areas]
            tables["players"] = [
                row | {"area": names[number // 2 % len(names)] if names else None}
                for number, row in enumerate(shipped["players"])
            ]
        return tables | {"skills": with_shipped(given, shipped, "skills", "owner", ["players"])}

    def for_players(self, count: int) -> Self:
        if not 2 <= count <= len(self.players):
            raise InputError(
                f"--players {count}: this setup seats 2 to {len(self.players)}. "
                "For more, add characters to a setup of your own: see `rulewright template`."
            )
        players = self.players[:count]
        owned = skills_by_owner([*players, *self.creatures], self.skills).values()
        skills = tuple(skill for kit in owned for skill in kit)
        return self.model_copy(update={"players": players, "skills": skills})

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from skill_faults([*self.players, *self.creatures], self.skills)
        yield from creature_faults(self.creatures, self.skills)
        creatures, places = [row.name for row in self.creatures], [a.name for a in self.areas]
        yield from effect_faults(
            self, self.skills, self.statuses, creature=creatures, tag=places, area=places
        )
        taken = {fold(name) for row in self.players for name in (row.name, *row.aliases)}
        for row, name in enumerate(creatures):
            if fold(name) in {*taken, "gm"}:
                yield Fault(("creatures", row, "name"), "a player has this name. Rename one.")
        if not self.skills:
            yield Fault(("skills",), "nobody has a skill. Add [[skills]] rows with an owner.")
        for table in ("areas", "statuses", "creatures"):
            yield from self.twice_named(table)
        areas = Names(area.name for area in self.areas)
        for row, player in enumerate(self.players):
            yield from Fault.unknown(("players", row, "area"), [player.area], areas, "area")
