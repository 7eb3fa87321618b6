"""Status Effects. Six are rows of a table; the seventh, a knock-out, is having no health."""

from collections.abc import Iterable

from rulewright import Action, Refused, Table, counted

from ..actions import Jump, Move, Pass, Rejoin, Retreat, Stay, target_of
from ..events import say
from ..sheets import Condition, Fighter
from ..state import State
from ..vocabulary import DamageType
from .meters import drain

Borne = list[tuple[Fighter, str, Condition]]

_BANS = {
    "acting": "can only pass",
    "aiming": "can only act on themselves",
    "moving": "cannot leave the spot",
}


def inflict(state: State, fighter: Fighter, name: str, source: Fighter, table: Table) -> None:
    """A second dose begins the count again."""
    if fighter.health:
        actions = state.catalogue.conditions[name].actions
        fighter.conditions[name] = Condition(actions, source.name)
        say(table, f"{fighter.name} is {_as_said(name)} for {counted(actions, 'action')}.")


def lift(fighter: Fighter, name: str, table: Table) -> None:
    if fighter.conditions.pop(name, None):
        say(table, f"{fighter.name} is no longer {_as_said(name)}.")


def borne_by(fighters: Iterable[Fighter]) -> Borne:
    """Noted before an action, so that what the action inflicts does not tick in it."""
    return [(f, name, condition) for f in fighters for name, condition in f.conditions.items()]


def tick(state: State, borne: Borne, table: Table) -> None:
    """Each effect works, and wears off, on every action by or on its bearer."""
    for fighter, name, condition in borne:
        if fighter.conditions.get(name) is not condition:
            continue
        row = state.catalogue.conditions[name]
        if row.drains:
            drain(fighter, row.drains, row.percent, name, table, condition.source, row.type)
        condition.left -= 1
        if not condition.left:
            lift(fighter, name, table)


def ended_by(state: State, fighter: Fighter, damage_type: DamageType) -> list[str]:
    rows = state.catalogue.conditions
    return [name for name in fighter.conditions if rows[name].ended_by == damage_type]


def thaw(state: State, fighter: Fighter, damage_type: DamageType, table: Table) -> None:
    """Fire frees the frozen."""
    for name in ended_by(state, fighter, damage_type):
        lift(fighter, name, table)


def bars_healing(state: State, fighter: Fighter) -> str | None:
    """Vamps and weres cannot be healed while they burn."""
    rows = state.catalogue.conditions
    return next(
        (name for name in fighter.conditions if fighter.race in rows[name].no_healing), None
    )


def forbidden(state: State, fighter: Fighter, *bans: str) -> bool:
    if not fighter.conditions:
        return False
    return any(state.catalogue.conditions[name].forbids in bans for name in fighter.conditions)


def check_conditions(state: State, fighter: Fighter, action: Action) -> None:
    """The frozen take no action, the blinded none at others, and the snared do not move."""
    for name, condition in fighter.conditions.items():
        ban = state.catalogue.conditions[name].forbids
        if ban and _breaks(ban, fighter, action):
            raise Refused(
                f"{fighter.name} is {_as_said(name)} for {counted(condition.left, 'more action')}, "
                f"and {_BANS[ban]}.",
                public=True,
            )


def _breaks(ban: str, fighter: Fighter, action: Action) -> bool:
    if ban == "acting":
        return type(action) is not Pass
    if ban == "moving":
        return type(action) in (Move, Jump, Stay, Retreat, Rejoin)
    return target_of(action) not in (None, fighter.name)


def _as_said(name: str) -> str:
    return name if name.endswith(("ed", "ing", "en")) else f"under {name}"
