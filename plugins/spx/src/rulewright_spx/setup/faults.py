"""What can be wrong between a setup's rows."""

from collections.abc import Callable, Iterator
from typing import Any

from rulewright import Fault, Names, Refused, fold
from rulewright.toolkit.effects import StatusRow

from ..language import BOOSTABLE, LANGUAGE, as_passive
from ..vocabulary import ATTRIBUTE_SPELLINGS, DAMAGE_TYPES
from . import recruits
from .catalogue import Catalogue
from .rows import ModRow, SkillRow
from .spawn import common_enemies, names_in
from .tables import LIBRARY, NAMESPACES, Tables
from .weight import check_weight

_Checks = dict[tuple[str, str], Callable[[Any], object]]
"""By table and column, something to try on each row."""
_CELLS = {
    **dict.fromkeys(("mods", "weapons", "armors", "skills"), "effect"),
    **dict.fromkeys(("players", "enemies", "races"), "passive"),
    "items": "effects",
}
"""The column of each table that is written in the language of effects."""
_ONLY_ON = {
    "slay": "weapon",
    **dict.fromkeys(("enhance", "stretch"), "armor"),
    **dict.fromkeys(("gel", "unlock", "chip", "hold"), "item"),
}


class Setup(Tables):
    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from faults_of(self)


def faults_of(setup: Tables) -> list[Fault]:
    """Each stage relies on those before it, so only the first that finds a fault is reported."""
    catalogue = setup.catalogue()
    stages = (_rules(catalogue), _gear(catalogue), _names(catalogue), _sheets(setup, catalogue))
    for search in (_clashes(setup), _unknown_words(setup), *(_tried(setup, s) for s in stages)):
        if found := list(search):
            return found
    return []


def _tried(setup: Tables, checks: _Checks) -> Iterator[Fault]:
    for (table, column), check in checks.items():
        for number, row in enumerate(getattr(setup, table)):
            try:
                check(row)
            except Refused as refusal:
                yield Fault((table, number, column), refusal.reason)


def _clashes(setup: Tables) -> Iterator[Fault]:
    shared = {table: group[0] for group in NAMESPACES for table in group}
    taken: dict[tuple[str, str], str] = {}
    for table in reversed(("players", *LIBRARY)):
        for number, row in enumerate(getattr(setup, table)):
            key = shared.get(table, table), fold(row.name)
            if key in taken and taken[key] != "players":
                message = f'"{row.name}" is already in the table of {taken[key]}. Rename one.'
                yield Fault((table, number, "name"), message)
            taken[key] = table


def _rules(catalogue: Catalogue) -> _Checks:
    def races(*names: str) -> None:
        for name in names:
            if name not in catalogue.races:
                raise Refused(f'write "{name}" as "{catalogue.race(name)}".')

    return {
        ("conditions", "no_healing"): lambda row: races(*row.no_healing),
        ("mods", "on"): _check_mod,
        ("skills", "power"): _check_power,
        ("skills", "inflicts"): lambda row: _check_status(row.inflicts, catalogue),
        ("skills", "kills"): lambda row: races(*row.kills),
    }


def _check_mod(row: ModRow) -> None:
    for effect in LANGUAGE.read(as_passive(row.effect, row.on)).effects:
        if _ONLY_ON.get(effect.verb.name, row.on) != row.on:
            raise Refused(f'"{row.effect}" is not an effect that {row.on}s can have.')
    if row.least > row.most:
        raise Refused(f"least is {row.least}, which is above most, {row.most}.")


def _check_status(name: str | None, catalogue: Catalogue) -> None:
    if name and not LANGUAGE.status_named(name, catalogue.all_statuses):
        raise Refused(Names(list(catalogue.all_statuses)).missing(name, "condition"))


def _check_power(row: SkillRow) -> None:
    if row.kind in ("support", "passive") and row.power:
        raise Refused(f"a {row.kind} skill has no power. Put its numbers in its effect.")
    if row.power is None and (row.kind == "heal" or not (row.effect or row.inflicts)):
        raise Refused('a skill needs a power, or an effect such as "+10 strength for 3".')


def _unknown_words(setup: Tables) -> Iterator[Fault]:
    """The names in cells that the setup has no row for."""
    cells: list[tuple[tuple[str | int, ...], str]] = []
    for table, column in _CELLS.items():
        for number, row in enumerate(getattr(setup, table)):
            texts = row.effects if table == "items" else [getattr(row, column)]
            cells += [((table, number, column), text) for text in texts if text]
    races = [name for race in setup.races for name in (race.name, *race.aliases)]
    names: dict[str, list[str]] = {
        "tag": [*races, *(row.name for row in setup.items)],
        "race": [race.name for race in setup.races],
        "type": list(DAMAGE_TYPES),
        "attribute": ["Hit Points", *ATTRIBUTE_SPELLINGS],
        "skill": [row.name for row in setup.skills],
        "creature": [row.name for row in setup.enemies],
    }
    statuses = [*setup.statuses, *(StatusRow(name=row.name) for row in setup.conditions)]
    yield from LANGUAGE.faults(cells, statuses, names)
    # Any new word can name a counter, so a slip in an attribute would pass for one.
    attributes = Names(BOOSTABLE)
    for place, text in cells:
        for effect in LANGUAGE.read(text).effects:
            is_counter = effect.verb.name == "gain" and not LANGUAGE.is_meter(effect.name)
            if is_counter and effect.amount and attributes.near(effect.name):
                yield Fault(place, attributes.missing(effect.name, "attribute"))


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
