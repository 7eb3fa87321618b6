"""SPX's own hook implementations."""

from collections.abc import Iterable, Iterator

from rulewright import EVERYONE, GM, Action, Audience, Damage, Seat, Table, Term, hook

from ..events import Blow, Change, Fall
from ..sheets import Enemy, Fighter
from ..state import State
from . import conditions, mods
from .hits import ATTRIBUTE_FOR, armor_term, attribute_term


@hook
def check_action(state: State, seat: Seat, action: Action) -> None:
    if seat != GM and state.players[seat].conditions:
        conditions.check_conditions(state, state.players[seat], action)


@hook
def adjust_damage(state: State, damage: Damage) -> Iterable[Term]:
    if isinstance(damage, Blow):
        return _terms_of(state, damage)
    if isinstance(damage, Change) and damage.healing and damage.defender.conditions:
        barred = conditions.bars_healing(state, damage.defender)
        if barred:
            return [Term.times(0, f"a {barred} {damage.defender.race}", to=EVERYONE)]
    return ()


@hook
def after_damage(state: State, table: Table, damage: Damage) -> None:
    if not isinstance(damage, Change) or damage.healing:
        return
    if not damage.defender.health:
        _fall(state, damage, table)
    elif damage.type and damage.defender.conditions:
        conditions.thaw(state, damage.defender, damage.type, table)
    if isinstance(damage, Blow):
        if damage.skill and damage.skill.inflicts:
            conditions.inflict(
                state, damage.defender, damage.skill.inflicts, damage.attacker, table
            )
        if damage.critical:
            mods.on_critical(state, damage, table)


def readers_of(fighter: Fighter) -> Audience:
    """Who may see a term from this sheet."""
    return GM if isinstance(fighter, Enemy) else EVERYONE


def _terms_of(state: State, blow: Blow) -> Iterator[Term]:
    attacker, attribute = blow.attacker, ATTRIBUTE_FOR[blow.attack]
    if not (blow.plain and blow.attack == "spell"):
        were = state.rules.were_strength if attacker.shifted and attribute == "strength" else 0
        yield attribute_term(blow.attack, attacker.stat(attribute) + were, readers_of(attacker))
    if blow.weapon and blow.weapon.mods:
        yield from mods.bane_terms(blow, state.catalogue, readers_of(attacker))
    if blow.critical and state.rules.critical_factor != 1:
        yield Term.times(state.rules.critical_factor, "critical", to=EVERYONE)
    if percent := state.catalogue.armor_against(blow.defender, blow.type):
        yield armor_term(percent, readers_of(blow.defender))


def _fall(state: State, damage: Change, table: Table) -> None:
    """Character deaths: a knock-out, unless it is a critical from something that can kill."""
    fallen = damage.defender
    fallen.dead = (
        isinstance(damage, Blow) and damage.critical and mods.can_kill(damage, state.catalogue)
    )
    fallen.conditions.clear()
    state.break_tags(fallen)
    table.tell(Fall(fallen.name, fallen.dead), to=EVERYONE)
    if isinstance(fallen, Enemy) and (victor := state.players.get(Seat(damage.source or ""))):
        mods.on_kill(victor, state.catalogue, table)
