"""The ruleset's own hook implementations: the effects, wards, blocks and eliminations."""

from fractions import Fraction

from rulewright import EVERYONE, Damage, Roll, Table, Term, Turn, hook
from rulewright.toolkit.effects import EffectHooks

from ..events import Hit, change_hp
from ..state import DEAL, State
from .battle import ROLL_BONUSES, power_of_board, sides
from .stage import CardStage
from .triggers import set_off
from .turns import deal

BLOCK = Term.times(Fraction(1, 2), "block", to=EVERYONE)
_EFFECTS = EffectHooks(CardStage)
"""They are called from here, so that they always act before a card is defeated."""


@hook
def before_roll(state: State | None, table: Table, roll: Roll) -> None:
    """A roll in battle is by a player, but takes the bonuses of the card that fights."""
    battle = state.battle if state else None
    if not (state and battle and not battle.over and roll.purpose in ROLL_BONUSES):
        _EFFECTS.before_roll(state, table, roll)
        return
    stage, (striker, defender) = CardStage(state, table), sides(state, battle)
    roller = striker if roll.purpose == "attack" else defender
    for modifier in stage.modifiers(roller, *ROLL_BONUSES[roll.purpose]):
        roll.add(modifier.amount, modifier.label)
        stage.use(modifier)


@hook
def adjust_damage(state: State, table: Table, damage: Damage) -> list[Term]:
    terms = _EFFECTS.adjust_damage(state, table, damage)
    body = damage.body if isinstance(damage, Hit) else state.named(damage.target)
    if damage.healing or not body:
        return terms
    if isinstance(damage, Hit) and damage.in_battle and damage.by:
        board = power_of_board(state, damage.by)
        terms += [Term.plus(each.amount, each.label, to=EVERYONE) for each in board]
    if body.ward:
        terms.append(Term.plus(-body.ward, "ward", to=EVERYONE))
    if isinstance(damage, Hit) and damage.blocked:
        terms.append(BLOCK)
    return terms


@hook
def after_damage(state: State, table: Table, damage: Damage) -> None:
    _EFFECTS.after_damage(state, table, damage)
    if not isinstance(damage, Hit) or not damage.amount:
        return
    body, by = damage.body, damage.by
    if damage.in_battle and by:
        set_off(state, by, "strikes", body)
        set_off(state, body, "hit", by)
    set_off(state, body, "healed" if damage.healing else "damaged", by)
    if damage.felled and damage.waits:
        state.fallen.append((body, by))
    elif damage.felled:
        CardStage(state, table).knock_out(body, by)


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
        state.fallen.append((body, None))
