"""What the GM writes, and what must hold between its tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from typing import Any, ClassVar

from pydantic import Field

from rulewright import Fault, Names, Seat, fold
from rulewright.toolkit.references import LinkedSetup
from rulewright_mas_arena import (
    PartySetup,
    SheetRow,
    SkillRow,
    script_faults,
    script_of,
    with_shipped,
)

from ..notation.consequences import Ambush, Rout, consequences_in
from ..state import Band, Enemy, Floor, Scene
from .map import downward, flaws
from .rows import BandRow, CompanionRow, EnemyRow, EventRow, FloorRow, Options, PlayerRow


class Setup(PartySetup, LinkedSetup):
    seats: ClassVar[int] = 6
    options: Options = Field(default_factory=Options)
    players: tuple[PlayerRow, ...]
    floors: tuple[FloorRow, ...] = Field(min_length=1)
    events: tuple[EventRow, ...] = ()
    bands: tuple[BandRow, ...] = ()
    enemies: tuple[EnemyRow, ...] = ()
    companions: tuple[CompanionRow, ...]

    @classmethod
    def complete(cls, given: dict[str, Any], shipped: dict[str, Any]) -> dict[str, Any]:
        """A shipped event or enemy is there if it is named, with its bands or its skills.

        The GM's own rows take the place of these.
        """
        tables: dict[str, Any] = shipped | {"bands": [], "skills": []} | given
        tables["events"] = _with_mentioned(tables, shipped, "events", tables["floors"])
        tables["bands"] = with_shipped(tables, shipped, "bands", "event", ["events"])
        callers = [tables[table] for table in ("floors", "events", "bands")]
        # First the enemies that are named, and then those that their skills summon.
        for _ in range(2):
            tables["enemies"] = _with_mentioned(tables, shipped, "enemies", callers)
            owners = ["enemies", "companions"]
            tables["skills"] = with_shipped(tables, shipped, "skills", "owner", owners)
            callers = [tables["skills"]]
        return tables

    def others(self) -> dict[str, Sequence[SheetRow]]:
        return {"enemies": self.enemies, "companions": self.companions}

    def names_in_effects(self) -> dict[str, list[str]]:
        return {"creature": [row.name for row in self.enemies]}

    def map(self) -> dict[str, Floor]:
        made = {
            row.name: Floor(
                hint=row.hint,
                text=row.text,
                events=row.events,
                enemies=row.enemies,
                checkpoint=row.checkpoint,
                exits=tuple(dict.fromkeys(row.exits)),
            )
            for row in self.floors
        }
        return {name: made[name] for name in downward({n: f.exits for n, f in made.items()})}

    def scenes(self) -> dict[str, Scene]:
        bands = defaultdict(list)
        for row in sorted(self.bands, key=lambda r: inf if r.at_least is None else -r.at_least):
            bands[row.event].append(Band(row.at_least, row.text, row.effect))
        return {
            row.name: Scene(
                text=row.text,
                dice=row.dice,
                stats=row.stat,
                who=row.who,
                against=row.against,
                optional=row.optional,
                bands=tuple(bands[row.name]),
            )
            for row in self.events
        }

    def kits(self) -> dict[str, list[SkillRow]]:
        """A fight has no timestamps, so no skill takes any seconds."""
        return {
            owner: [row.model_copy(update={"seconds": 0}) for row in kit]
            for owner, kit in super().kits().items()
        }

    def bestiary(self) -> dict[str, Enemy]:
        kits, party = self.kits(), (len(self.players), self.options.written_for)
        return {
            row.name: Enemy(
                **row.against(*party).sheet(Seat(row.name), kits[row.name]),
                text=row.text,
                script=script_of(row.script, kits[row.name]),
                aim=row.aim,
                bonus=row.bonus,
                reward=row.dp,
            )
            for row in self.enemies
        }

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self._floor_faults()
        yield from self._event_faults()
        yield from self._companion_faults()
        kits = self.kits()
        for number, row in enumerate(self.enemies):
            yield from script_faults(row.script, kits[row.name], ("enemies", number, "script"))

    def _floor_faults(self) -> Iterator[Fault]:
        exits = {row.name: row.exits for row in self.floors}
        named_well = len(exits) == len(self.floors) and set().union(*exits.values()) <= set(exits)
        if named_well:
            for floor, flaw in flaws(exits):
                yield Fault(("floors", list(exits).index(floor), "exits"), flaw)

    def _event_faults(self) -> Iterator[Fault]:
        enemies, starts = Names(row.name for row in self.enemies), set()
        for number, band in enumerate(self.bands):
            called = [
                c.enemy for c, _ in consequences_in(band.effect) if isinstance(c, Ambush | Rout)
            ]
            yield from Fault.unknown(("bands", number, "effect"), called, enemies, "enemy")
            if (band.event, band.at_least) in starts:
                yield Fault(("bands", number, "at_least"), "another band starts here. Change one.")
            starts.add((band.event, band.at_least))

    def cells(self) -> Iterator[tuple[tuple[str | int, ...], str]]:
        for number, band in enumerate(self.bands):
            for what, _ in consequences_in(band.effect):
                if isinstance(what, str):
                    yield ("bands", number, "effect"), what

    def _companion_faults(self) -> Iterator[Fault]:
        if len(self.companions) < len(self.players):
            yield Fault(("companions",), f"{len(self.players)} players need as many companions.")
        kits, taken = self.kits(), set()
        lent = {fold(skill.name): row.name for row in self.companions for skill in kits[row.name]}
        for number, row in enumerate(self.players):
            place = ("players", number, "companion")
            if row.companion and row.companion in taken:
                yield Fault(place, "another player has this companion. Change one.")
            taken.add(row.companion)
            for skill in kits[row.name]:
                if other := lent.get(fold(skill.name)):
                    yield Fault(
                        place[:2], f"{other} has a skill called {skill.name} too. Rename one."
                    )


def _with_mentioned(
    tables: dict[str, Any], shipped: dict[str, Any], table: str, callers: object
) -> Any:
    """The rows of `table`, and each shipped one whose name is in the unchecked rows `callers`."""
    text = fold(str(callers))
    mentioned = [row for row in shipped[table] if fold(row["name"]) in text]
    return with_shipped(tables | {"mentioned": mentioned}, shipped, table, "name", ["mentioned"])
