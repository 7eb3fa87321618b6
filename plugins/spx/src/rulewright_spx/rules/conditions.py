"""Status Effects. Six are rows of a table; the seventh, a knock-out, is having no health."""

from collections.abc import Iterable

from rulewright import EVERYONE, Action, Refused, counted
from rulewright.toolkit.effects import Held

from ..actions import Attack, Jump, Move, Pass, Rejoin, Retreat, Stay, Use, target_of
from ..sheets import Fighter
from ..state import State
from ..vocabulary import DamageType
from .meters import loss, part_of, shift_energy
from .scene import Scene, as_said

Borne = list[tuple[Fighter, Held]]

_BANS = {
    "cannot act": "can only pass",
    "cannot aim": "can only act on themselves",
    "cannot move": "cannot leave the spot",
    "cannot attack": "cannot attack",
    "cannot use skills": "cannot use skills",
}


def borne_by(scene: Scene, fighters: Iterable[Fighter]) -> Borne:
    """Noted before an action, so that what the action inflicts does not tick in it."""
    borne = ((fighter, held) for fighter in fighters for held in fighter.load.held)
    return [(f, held) for f, held in borne if held.unit == "action" or scene.is_condition(held)]


def tick(scene: Scene, borne: Borne) -> None:
    """Each effect works, and wears off, on every action by or on its bearer."""
    for fighter, held in borne:
        if not fighter.load.holds(held):
            continue
        row = scene.state.catalogue.conditions[held.name] if scene.is_condition(held) else None
        if row and row.drains:
            amount = held.amount or part_of(fighter, row.drains, row.percent)
            if row.drains == "energy":
                shift_energy(fighter, -amount, row.name, scene.table)
            else:
                drain = loss(fighter, amount, row.name, held.by)
                drain.type = row.type
                scene.table.damage(drain, to=EVERYONE)
        scene.pass_action(fighter, held)


def end_own_turn(scene: Scene, fighter: Fighter) -> None:
    """All else that lasts counts only its bearer's turns."""
    for _, held in borne_by(scene, [fighter]):
        held.fresh = held.fresh or scene.is_condition(held)
    scene.end_round([fighter])


def ended_by(state: State, fighter: Fighter, damage_type: DamageType) -> list[Held]:
    rows = state.catalogue.conditions
    borne = fighter.conditions.items()
    return [held for name, held in borne if name in rows and rows[name].ended_by == damage_type]


def thaw(scene: Scene, fighter: Fighter, damage_type: DamageType) -> None:
    """Fire frees the frozen."""
    for held in ended_by(scene.state, fighter, damage_type):
        scene.lift(fighter, held)


def bars_healing(state: State, fighter: Fighter) -> str | None:
    """Vamps and weres cannot be healed while they burn."""
    rows = state.catalogue.conditions
    barring = (name for name in fighter.conditions if name in rows)
    return next((name for name in barring if fighter.race in rows[name].no_healing), None)


def forbidden(state: State, fighter: Fighter, *bans: str) -> bool:
    scene = Scene(state)
    return scene.heeds(*bans) and bool(scene.modifiers(fighter, *bans))


def cannot_strike(state: State, fighter: Fighter) -> bool:
    return forbidden(state, fighter, "cannot act", "cannot aim", "cannot attack")


def is_hampered(state: State, fighter: Fighter) -> bool:
    return forbidden(state, fighter, *_BANS)


def check_conditions(state: State, fighter: Fighter, action: Action) -> None:
    """The frozen take no action, the blinded none at others, and the snared do not move."""
    scene = Scene(state)
    if not state.battle:
        return
    for modifier in scene.modifiers(fighter, *_BANS):
        ban, held = modifier.effect.verb.name, modifier.cast.held
        if not _breaks(state, ban, fighter, action):
            continue
        if held is None or held.hidden:
            raise Refused(f"{fighter.name} {_BANS[ban]} now.")
        unit = "more action" if held.unit == "action" or scene.is_condition(held) else "more turn"
        length = f" for {counted(held.left, unit)}" if held.left else ""
        words = f"{fighter.name} is {as_said(held.name)}{length}, and {_BANS[ban]}."
        raise Refused(words, public=True)


def is_banned(state: State, fighter: Fighter, action: Action) -> bool:
    bans = Scene(state).modifiers(fighter, *_BANS)
    return any(_breaks(state, ban.effect.verb.name, fighter, action) for ban in bans)


def _breaks(state: State, ban: str, fighter: Fighter, action: Action) -> bool:
    catalogue, used = state.catalogue, action.what if isinstance(action, Use) else ""
    match ban:
        case "cannot act":
            return not isinstance(action, Pass)
        case "cannot move":
            return isinstance(action, Move | Jump | Stay | Retreat | Rejoin)
        case "cannot attack":
            return isinstance(action, Attack) or catalogue.aims.get(used) == "foe"
        case "cannot use skills":
            return used in catalogue.skills
    return target_of(action) not in (None, fighter.name)
