"""What can be wrong between a setup's rows."""

from collections.abc import Callable, Iterator
from typing import Any

from rulewright import Fault, Refused, fold

from ..vocabulary import Spellings, named
from . import recruits
from .catalogue import Catalogue
from .effects import OF_MODS, effect
from .rows import ModRow
from .spawn import common_enemies, names_in
from .tables import LIBRARY, Tables
from .weight import check_weight

_Checks = dict[tuple[str, str], Callable[[Any], object]]
"""By table and column, something to try on each row."""


class Setup(Tables):
    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from faults_of(self)


def faults_of(setup: Tables) -> list[Fault]:
    """Each stage relies on those before it, so only the first that finds a fault is reported."""
    catalogue = setup.catalogue()
    stages = (_rules(catalogue), _gear(catalogue), _names(catalogue), _sheets(setup, catalogue))
    found = (list(_tried(setup, checks)) for checks in stages)
    return list(_clashes(setup)) or next(filter(None, found), [])


def _tried(setup: Tables, checks: _Checks) -> Iterator[Fault]:
    for (table, column), check in checks.items():
        for number, row in enumerate(getattr(setup, table)):
            try:
                check(row)
            except Refused as refusal:
                yield Fault((table, number, column), refusal.reason)


def _clashes(setup: Tables) -> Iterator[Fault]:
    """Tables whose names can stand in one place in an action share their names."""
    shared = dict.fromkeys(("weapons", "armors", "items", "skills"), "things")
    shared |= dict.fromkeys(("players", "enemies"), "fighters")
    taken: dict[tuple[str, str], str] = {}
    for table in reversed(("players", *LIBRARY)):
        for number, row in enumerate(getattr(setup, table)):
            key = shared.get(table, table), fold(row.name)
            if key in taken and taken[key] != "players":
                message = f'"{row.name}" is already in the table of {taken[key]}. Rename one.'
                yield Fault((table, number, "name"), message)
            taken[key] = table


def _rules(catalogue: Catalogue) -> _Checks:
    def known(what: str, *names: str | None) -> None:
        table = catalogue.races if what == "race" else catalogue.conditions
        for name in names:
            if name and name not in table:
                meant = named(Spellings({each: each for each in table}), what, name)
                raise Refused(f'write "{name}" as "{meant}".')

    def effects(*texts: str) -> None:
        for text in texts:
            for what in ("race", "condition"):
                known(what, getattr(effect(text), what, None))

    return {
        ("conditions", "no_healing"): lambda row: known("race", *row.no_healing),
        ("mods", "effect"): lambda row: effects(row.effect),
        ("mods", "on"): _check_mod,
        ("items", "effects"): lambda row: effects(*row.effects),
        ("skills", "inflicts"): lambda row: known("condition", row.inflicts),
        ("skills", "kills"): lambda row: known("race", *row.kills),
    }


def _check_mod(row: ModRow) -> None:
    if not isinstance(effect(row.effect), OF_MODS[row.on]):
        raise Refused(f'"{row.effect}" is not an effect that {row.on}s can have.')
    if row.least > row.most:
        raise Refused(f"least is {row.least}, which is above most, {row.most}.")


def _gear(catalogue: Catalogue) -> _Checks:
    return {
        ("weapons", "kind"): lambda row: catalogue.kind(row.kind),
        ("weapons", "mods"): catalogue.mods_of,
        ("armors", "mods"): catalogue.mods_of,
    }


def _names(catalogue: Catalogue) -> _Checks:
    checks: _Checks = {
        ("players", "items"): lambda row: recruits.pack_of(row.items, catalogue),
        ("players", "training"): lambda row: recruits.training_of(row, catalogue),
        ("players", "resistances"): recruits.resistances_of,
        ("fights", "enemies"): lambda row: (
            names_in(row.enemies, catalogue) or common_enemies(catalogue)
        ),
        ("fights", "loot"): lambda row: recruits.pack_of(row.loot, catalogue),
    }
    for table in ("players", "enemies"):
        checks[table, "race"] = lambda row: catalogue.race(row.race)
        checks[table, "weapon"] = lambda row: row.weapon and catalogue.weapon(row.weapon)
        checks[table, "armor"] = lambda row: row.armor and catalogue.armor(row.armor)
        checks[table, "skills"] = lambda row: recruits.skills_of(row, catalogue)
    return checks


def _sheets(setup: Tables, catalogue: Catalogue) -> _Checks:
    def sheet(row: Any) -> Any:
        return recruits.character(row, row.name, catalogue, setup.options)

    return {
        ("players", "armor"): lambda row: recruits.check_armor(sheet(row), catalogue),
        ("players", "items"): lambda row: check_weight(sheet(row), catalogue),
        ("players", "resistances"): lambda row: recruits.check_resistances(sheet(row)),
        ("enemies", "armor"): lambda row: recruits.check_armor(
            recruits.enemy(row, catalogue, setup.options), catalogue
        ),
    }
