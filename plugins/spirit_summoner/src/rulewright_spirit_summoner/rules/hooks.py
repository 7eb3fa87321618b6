"""The ruleset's own hook implementations: passives, triggers and eliminations."""

from collections.abc import Iterator
from fractions import Fraction

from rulewright import EVERYONE, Damage, Roll, Table, Term, Turn, hook

from ..events import Hit
from ..state import DEAL, TURN, State
from .battle import ROLL_BONUSES, modifiers, sides
from .board import defeat
from .targets import passives
from .triggers import set_off, set_off_by_turn
from .turns import deal

BLOCK = Term.times(Fraction(1, 2), "block", to=EVERYONE)


@hook
def before_roll(state: State | None, roll: Roll) -> None:
    if state and state.battle and roll.purpose in ROLL_BONUSES:
        striker, defender = sides(state, state.battle)
        roller = striker if roll.purpose == "attack" else defender
        for amount, card in passives(state, roller, ROLL_BONUSES[roll.purpose]):
            roll.add(amount, card)


@hook
def adjust_damage(state: State, damage: Damage) -> Iterator[Term]:
    if isinstance(damage, Hit) and not damage.healing:
        striker = damage.by if damage.in_battle else None
        for amount, label in modifiers(state, striker, damage.body):
            yield Term.plus(amount, label, to=EVERYONE)
        if damage.blocked:
            yield BLOCK


@hook
def after_damage(state: State, table: Table, damage: Damage) -> None:
    if not isinstance(damage, Hit) or not damage.amount:
        return
    body, by = damage.body, damage.by
    if damage.in_battle and by:
        set_off(state, by, "strikes", body)
        set_off(state, body, "hit", by)
    set_off(state, body, "healed" if damage.healing else "damaged", by)
    if not body.hp:
        defeat(state, body, by, table)


@hook
def turn_started(state: State, table: Table, turn: Turn) -> None:
    # The deal can set off effects, and the hooks that those pass through need the state.
    if turn.kind == DEAL:
        deal(state, table)
    elif turn.kind == TURN:
        set_off_by_turn(state, state.players[state.up], "turn starts")


@hook
def turn_ended(state: State, turn: Turn) -> None:
    if turn.kind == TURN:
        set_off_by_turn(state, state.players[state.up], "turn ends")
