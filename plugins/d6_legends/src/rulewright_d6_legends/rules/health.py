"""Hit points in a fight and out of one, and the staff's own harm and healing."""

from rulewright import EVERYONE, Damage, RollKind, Seat, Table, Unclear, dice

from ..actions import Heal, Hurt
from ..events import StaffDamage, announce, refused
from ..sheets.codes import DieCode
from ..sheets.sheet import hit_points
from ..state import State
from .ledger import in_play, spelt_out


def health(state: State, name: str) -> int:
    """A foe whose fight is over has none."""
    if fighter := state.fighter(name):
        return fighter.hp
    if sheet := state.players.get(Seat(name)):
        return max(0, hit_points(sheet, state.catalogue) - sheet.wounds)
    return 0


def full_health(state: State, name: str) -> int:
    fighter = state.fighter(name)
    sheet = state.sheet_of(fighter) if fighter else state.players.get(Seat(name))
    return hit_points(sheet, state.catalogue) if sheet else 0


def set_health(state: State, name: str, hp: int) -> None:
    if fighter := state.fighter(name):
        fighter.hp = hp
    elif sheet := state.players.get(Seat(name)):
        sheet.wounds = full_health(state, name) - hp


def land(state: State, damage: Damage) -> None:
    """Damage that is no attack goes straight to hit points, past any armour or craft."""
    hp, full = health(state, damage.target), full_health(state, damage.target)
    if damage.healing:
        damage.amount = max(0, min(damage.amount, full - hp))
        set_health(state, damage.target, hp + damage.amount)
    elif hp:
        set_health(state, damage.target, max(0, hp - damage.amount))
    else:
        damage.amount = 0


def check_dose(state: State, gm: Seat, action: Hurt | Heal) -> None:
    for name in spelt_out(state, action.names):
        if not state.fighter(name):
            in_play(state, Seat(name))
        if isinstance(action, Hurt) and name in action.names and not health(state, name):
            raise refused(f"{name} is already out.")
    if action.dose:
        _expression(state, action.dose.amount)
        if action.dose.why.startswith(("+", "-")):
            raise Unclear("Write the amount with no space in it, such as 2d6+1.")


def give_dose(state: State, gm: Seat, action: Hurt | Heal, table: Table) -> None:
    """One roll serves all who are named. Healing with no amount is a rest, which heals wholly."""
    names = spelt_out(state, action.names)
    if not action.dose:
        for name in names:
            set_health(state, name, full_health(state, name))
            announce(f"{name} has {health(state, name)} hit points.", table)
        return
    healing, amount, why = isinstance(action, Heal), action.dose.amount, action.dose.why
    if amount.isdecimal():
        base = int(amount)
    else:
        kind: RollKind = "healing" if healing else "damage"
        base = table.roll(_expression(state, amount), kind, kind=kind, to=EVERYONE).total
    for name in names:
        if healing or health(state, name):
            hit = StaffDamage(source=None, target=name, base=base, healing=healing, why=why)
            table.damage(hit, to=EVERYONE)


def _expression(state: State, amount: str) -> str | DieCode:
    """`3D+1` has a Wild Die. `15` and `2d6` are plain."""
    if amount.lower().partition("+")[0].partition("-")[0].endswith("d"):
        return DieCode.read(amount, state.catalogue.options.wild_one)
    try:
        if not dice.parse(amount).names:
            return amount
    except dice.DiceError:
        pass
    raise Unclear(f'"{amount}" is not an amount. Write one like 15, 3D+1 or 2d6.')
