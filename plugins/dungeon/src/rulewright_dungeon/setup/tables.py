"""What the GM writes, and what must hold between its tables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import Any, ClassVar

from pydantic import Field

from rulewright import Fault, Names, Seat, fold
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


class Setup(PartySetup):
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
        tables["enemies"] = _with_mentioned(tables, shipped, "enemies", callers)
        skills = with_shipped(tables, shipped, "skills", "owner", ["enemies", "companions"])
        return tables | {"skills": skills}

    def others(self) -> dict[str, Sequence[SheetRow]]:
        return {"enemies": self.enemies, "companions": self.companions}

    # The content, with every name as its own row spells it.

    def map(self) -> dict[str, Floor]:
        floors, events, enemies = _names(self.floors), _names(self.events), _names(self.enemies)
        made = {
            row.name: Floor(
                hint=row.hint,
                text=row.text,
                events=_spelt(events, row.events),
                enemies=_spelt(enemies, row.enemies),
                checkpoint=row.checkpoint,
                exits=tuple(dict.fromkeys(_spelt(floors, row.exits))),
            )
            for row in self.floors
        }
        return {name: made[name] for name in downward({n: f.exits for n, f in made.items()})}

    def scenes(self) -> dict[str, Scene]:
        bands, enemies = defaultdict(list), _names(self.enemies)
        for row in sorted(self.bands, key=lambda r: inf if r.at_least is None else -r.at_least):
            bands[fold(row.event)].append(Band(row.at_least, row.text, row.effect))
        return {
            row.name: Scene(
                text=row.text,
                dice=row.dice,
                stats=row.stat,
                who=row.who,
                against=enemies.same(row.against or ""),
                optional=row.optional,
                bands=tuple(bands[fold(row.name)]),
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
        kits = self.kits()
        return {
            row.name: Enemy(
                **row.sheet(Seat(row.name), kits[row.name]),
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
        floors, events, enemies = _names(self.floors), _names(self.events), _names(self.enemies)
        misnamed = list(self.twice_named("floors"))
        for number, row in enumerate(self.floors):
            yield from Fault.unknown(("floors", number, "events"), row.events, events, "event")
            yield from Fault.unknown(("floors", number, "enemies"), row.enemies, enemies, "enemy")
            misnamed += Fault.unknown(("floors", number, "exits"), row.exits, floors, "floor")
        yield from misnamed
        if not misnamed:
            numbers = {row.name: number for number, row in enumerate(self.floors)}
            for floor, flaw in flaws({row.name: _spelt(floors, row.exits) for row in self.floors}):
                yield Fault(("floors", numbers[floor], "exits"), flaw)

    def _event_faults(self) -> Iterator[Fault]:
        events, enemies = _names(self.events), _names(self.enemies)
        yield from self.twice_named("events")
        for number, row in enumerate(self.events):
            yield from Fault.unknown(("events", number, "against"), [row.against], enemies, "enemy")
        starts = set()
        for number, band in enumerate(self.bands):
            yield from Fault.unknown(("bands", number, "event"), [band.event], events, "event")
            called = [
                c.enemy for c, _ in consequences_in(band.effect) if isinstance(c, Ambush | Rout)
            ]
            yield from Fault.unknown(("bands", number, "effect"), called, enemies, "enemy")
            if (fold(band.event), band.at_least) in starts:
                yield Fault(("bands", number, "at_least"), "another band starts here. Change one.")
            starts.add((fold(band.event), band.at_least))

    def _companion_faults(self) -> Iterator[Fault]:
        if len(self.companions) < len(self.players):
            yield Fault(("companions",), f"{len(self.players)} players need as many companions.")
        companions, kits, taken = _names(self.companions), self.kits(), set()
        lent = {fold(skill.name): row.name for row in self.companions for skill in kits[row.name]}
        for number, row in enumerate(self.players):
            place = ("players", number, "companion")
            if row.companion:
                yield from Fault.unknown(place, [row.companion], companions, "companion")
                if fold(row.companion) in taken:
                    yield Fault(place, "another player has this companion. Change one.")
                taken.add(fold(row.companion))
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


def _names(rows: Iterable[FloorRow | EventRow | SheetRow]) -> Names:
    return Names(row.name for row in rows)


def _spelt(names: Names, typed: Iterable[str]) -> tuple[str, ...]:
    return tuple(names.same(name) or name for name in typed)
