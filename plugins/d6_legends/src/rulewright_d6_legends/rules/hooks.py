"""The ruleset's own hook implementations."""

from collections.abc import Iterator

from rulewright import EVERYONE, Action, Damage, Roll, Seat, Table, Term, hook
from rulewright.toolkit.effects import EffectHooks

from ..actions import Cancel, Join, Request, Unvote, Vote
from ..events import Hit, HitPoints, Out, announce
from ..sheets.codes import DieCode
from ..sheets.sheet import melee_damage
from ..state import Fighter, State
from .advancement import check_due, request_to_cancel
from .arms import protection
from .health import health
from .ledger import post
from .membership import check_join, row_in
from .rolls import MEDAL, PRIVATE
from .stage import FightStage
from .votes import check_vote, vote_to_take_back
from .weeks import today

_EFFECTS = EffectHooks(FightStage)
"""They are called from here, so that they always act before a fighter falls."""


@hook
def check_action(state: State, table: Table, seat: Seat, action: Action) -> None:
    """The checks that need the table: for the date, and for the names that are taken."""
    match action:
        case Request(what=what):
            check_due(state, seat, what, today(table))
        case Cancel(what=what):
            request_to_cancel(state, seat, what, today(table))
        case Vote():
            check_vote(state, seat, action, today(table))
        case Unvote(name=name):
            vote_to_take_back(state, seat, name, today(table))
        case Join(sheet=words):
            check_join(state, row_in(words, state.catalogue), table)


@hook
def before_roll(state: State, table: Table, roll: Roll) -> None:
    """A medal adds 15 to one roll (Medals). Wages are not such a roll."""
    _EFFECTS.before_roll(state, table, roll)
    seat = Seat(roll.by or "")
    sheet = state.players.get(seat) if isinstance(roll.expression, DieCode) else None
    if sheet and sheet.medal_ready:
        sheet.medal_ready = False
        if sheet.medals:
            roll.add(MEDAL, "medal")
            # The ledger is public, so it does not say what a private roll was for.
            why = "a private roll" if roll.purpose.endswith(PRIVATE) else roll.purpose
            post(seat, sheet, "medals", -1, why, table)


@hook
def adjust_damage(state: State, table: Table, damage: Damage) -> Iterator[Term]:
    """Melee damage is added in close combat, and Damage Resistance is taken off."""
    if isinstance(damage, Hit) and not (damage.healing or damage.direct):
        if damage.close:
            bonus = melee_damage(state.sheet_of(damage.attacker))
            yield Term.plus(bonus, "melee damage", to=EVERYONE)
        shields = FightStage(state).modifiers(damage.defender, "resistance")
        for amount, label in protection(state, damage.defender, shields, piercing=damage.piercing):
            yield Term.plus(-amount, label, to=EVERYONE)
        for shield in shields:
            FightStage(state, table).use(shield)
    yield from _EFFECTS.adjust_damage(state, table, damage)


@hook
def after_damage(state: State, table: Table, damage: Damage) -> None:
    if not isinstance(damage, Hit):
        if left := health(state, damage.target):
            table.tell(HitPoints(damage.target, left), to=EVERYONE)
        elif damage.amount:
            table.tell(Out(damage.target), to=EVERYONE)
    elif damage.craft and not damage.left:
        _leave_wreck(state, damage.defender, damage.craft, table)
    _EFFECTS.after_damage(state, table, damage)
    fighter = state.fighter(damage.target)
    if fighter and damage.amount and not fighter.hp:
        FightStage(state, table).falls(fighter)


def _leave_wreck(state: State, pilot: Fighter, craft: str, table: Table) -> None:
    """The driver of a wreck fights on, on foot. The pilot of one is out."""
    pilot.vehicle = None
    if state.catalogue.vehicles[craft].kind == "starship":
        pilot.hp = 0
    announce(f"{pilot.name} is {'on foot' if pilot.hp else 'out'}.", table)
