"""The ruleset's own hook implementations: passives, triggers and eliminations."""

from collections.abc import Iterator
from fractions import Fraction

from rulewright import EVERYONE, Damage, Roll, Table, Term, Turn, hook

from ..events import Hit, change_hp
from ..state import DEAL, State
from .battle import ROLL_BONUSES, modifiers, sides
from .board import defeat
from .targets import passives
from .triggers import set_off
from .turns import deal

BLOCK = Term.times(Fraction(1, 2), "block", to=EVERYONE)


@hook
def before_roll(state: State | None, roll: Roll) -> None:
    if state and state.battle and not state.battle.over and roll.purpose in ROLL_BONUSES:
        striker, defender = sides(state, state.battle)
        roller = striker if roll.purpose == "attack" else defender
        for amount, card in passives(state, roller, ROLL_BONUSES[roll.purpose]):
            roll.add(amount, card)


@hook
def adjust_damage(state: State, damage: Damage) -> Iterator[Term]:
    body = damage.body if isinstance(damage, Hit) else state.named(damage.target)
    if damage.healing or not body:
        return
    in_battle = isinstance(damage, Hit) and damage.in_battle
    striker = damage.by if isinstance(damage, Hit) and in_battle else None
    for amount, label in modifiers(state, striker, body):
        yield Term.plus(amount, label, to=EVERYONE)
    if isinstance(damage, Hit) and damage.blocked:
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
    if damage.felled:
        defeat(state, body, by, table)


@hook
def turn_started(state: State, table: Table, turn: Turn) -> None:
    # The deal can set off effects, and the hooks that those pass through need the state.
    if turn.kind == DEAL:
        deal(state, table)


def land(state: State, damage: Damage) -> None:
    """For the GM's damage and a house rule's. It is no card's effect, so it can fell the Host."""
    body = state.named(damage.target)
    if not body or not body.hp or state.phase == "over":
        damage.amount = 0
        return
    change_hp(body, damage)
    if damage.amount:
        set_off(state, body, "healed" if damage.healing else "damaged")
    if not body.hp:
        state.fallen.append(body)
