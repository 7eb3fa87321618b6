"""What the GM writes."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from rulewright import Fault, Name, Names, Row, Several, fold

from ..combat.rows import OwnEffects, SheetRow, SkillRow
from ..combat.script import FoeRow, script_faults, script_of
from ..combat.sheets import Count, Positive
from ..setup import arena
from ..setup.creatures import CreatureRow, creature_faults
from ..setup.party import PartySetup
from ..setup.tables import with_shipped
from .state import ActionCount, Percent, Phase


class Options(arena.Options):
    boss: Name | None = Field(default=None, description="Which boss is fought: else the first.")


class BossRow(FoeRow):
    hp: Positive = Field(description="Its HP against one player.")
    hp_per_player: Count | None = Field(
        default=None, description="What each further player adds: by default, hp again."
    )
    limit: Positive = Field(default=12, description="The last chapter before it enrages.")

    def against(self, players: int) -> "BossRow":
        more = self.hp if self.hp_per_player is None else self.hp_per_player
        return self.model_copy(update={"hp": min(10**9, self.hp + more * (players - 1))})


class PhaseRow(Row):
    boss: Name = Field(description="Whose phase it is.")
    name: Name = Field(description="What the board calls it.")
    opens_at: Annotated[Percent, BeforeValidator(lambda cell: str(cell).rstrip("% "))] = Field(
        default=100, description="The percent of its HP at which it opens."
    )
    actions: ActionCount = Field(
        default=2,
        description="The boss's actions a chapter. It has one more for each player past the first "
        "within its reach.",
    )
    script: Several[Name] = Field(
        default=(),
        description="Its skills, block, dodge, regen or nothing, taken in turn; else every skill.",
    )
    area_attack: Name | None = Field(
        default=None, description="The skill that it announces against the fullest area."
    )
    every: Positive = Field(default=3, description="It announces in every so-manyth chapter.")
    effect: OwnEffects = Field(default="", description="What happens to it as the phase opens.")
    text: str = Field(default="", description="What the players are told as the phase opens.")

    def phase(self, kit: Sequence[SkillRow]) -> Phase:
        area_attack = _attacks(kit).same(self.area_attack or "")
        others = [row for row in kit if row.name != area_attack]
        script = script_of(self.script, kit if self.script else others or kit)
        cells = self.model_dump(exclude={"boss", "script", "area_attack"})
        return Phase(**cells, script=script, area_attack=area_attack)


class Setup(PartySetup):
    seats: ClassVar[int] = 8
    options: Options = Field(default_factory=Options)
    areas: tuple[arena.AreaRow, ...] = Field(min_length=1)
    bosses: tuple[BossRow, ...] = Field(min_length=1)
    phases: tuple[PhaseRow, ...] = ()
    creatures: tuple[CreatureRow, ...] = ()

    @classmethod
    def complete(cls, given: dict[str, Any], shipped: dict[str, Any]) -> dict[str, Any]:
        """A shipped boss keeps its skills and its phases, unless it is given any."""
        skills = with_shipped(given, shipped, "skills", "owner", ["bosses"])
        phases = with_shipped(given, shipped, "phases", "boss", ["bosses"])
        return shipped | given | {"skills": skills, "phases": phases}

    def others(self) -> dict[str, Sequence[SheetRow]]:
        return {"bosses": self.bosses, "creatures": self.creatures}

    def names_in_effects(self) -> dict[str, list[str]]:
        return {
            "creature": [row.name for row in self.creatures],
            "tag": [a.name for a in self.areas],
        }

    def chosen_boss(self) -> BossRow:
        """Raises `Unclear`."""
        rows = {row.name: row for row in self.bosses}
        return rows[Names(list(rows)).find(self.options.boss or self.bosses[0].name, "boss")]

    def phases_of(self, boss: BossRow) -> list[Phase]:
        """From the first to the last. A boss with no phase at full HP is given a plain one."""
        rows = [row for row in self.phases if fold(row.boss) == fold(boss.name)]
        if all(row.opens_at < 100 for row in rows):
            rows.append(PhaseRow(boss=boss.name, name="Opening"))
        kit = self.kits()[boss.name]
        return [row.phase(kit) for row in sorted(rows, key=lambda row: -row.opens_at)]

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self.twice_named("areas")
        yield from creature_faults(self.creatures, self.skills)
        try:
            self.chosen_boss()
        except ValueError as unclear:
            yield Fault(("options", "boss"), str(unclear))
        kits, bosses, shares = self.kits(), Names(row.name for row in self.bosses), set()
        for number, boss in enumerate(self.bosses):
            yield from script_faults((), kits[boss.name], ("bosses", number))
        for number, row in enumerate(self.phases):
            if not (name := bosses.same(row.boss)):
                yield Fault(("phases", number, "boss"), bosses.missing(row.boss, "boss"))
            elif kit := kits[name]:
                yield from script_faults(row.script, kit, ("phases", number, "script"))
                if row.area_attack and not _attacks(kit).same(row.area_attack):
                    missing = _attacks(kit).missing(row.area_attack, f"attack of {name}")
                    yield Fault(("phases", number, "area_attack"), missing)
            if (name, row.opens_at) in shares:
                yield Fault(("phases", number, "opens_at"), "another phase opens here. Change one.")
            shares.add((name, row.opens_at))


def _attacks(kit: Sequence[SkillRow]) -> Names:
    return Names(row.name for row in kit if row.kind != "passive" and row.skill().hostile)
