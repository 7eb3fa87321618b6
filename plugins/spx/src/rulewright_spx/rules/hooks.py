"""SPX's own hook implementations."""

from collections.abc import Iterable, Iterator

from rulewright import EVERYONE, GM, Action, Audience, Damage, Seat, Table, Term, hook

from ..events import Blow, Fall, HealthChange
from ..sheets import Enemy, Fighter
from ..state import State
from . import conditions, mods
from .hits import ATTRIBUTE_FOR, armor_term, attribute_term


@hook
def check_action(state: State, seat: Seat, action: Action) -> None:
    """The seat may be an enemy's name."""
    if (fighter := state.find(seat)) and fighter.conditions:
        conditions.check_conditions(state, fighter, action)


@hook
def adjust_damage(state: State, damage: Damage) -> Iterable[Term]:
    if isinstance(damage, Blow):
        return _terms_of(state, damage)
    target = state.find(damage.target)
    if damage.healing and target and (barred := conditions.bars_healing(state, target)):
        return [Term.times(0, f"a {barred} {target.race}", to=EVERYONE)]
    return ()


def land(state: State, damage: Damage) -> None:
    """For the damage of a house rule or the GM, which ignores armor. Its healing revives."""
    target = state.find(damage.target)
    if target is None or target.dead or not (target.health or damage.healing):
        damage.amount = 0
    else:
        target.change_health(damage.amount, healing=damage.healing)


@hook
def after_damage(state: State, table: Table, damage: Damage) -> None:
    target = state.find(damage.target)
    if target is None or damage.healing:
        return
    if target.health:
        if isinstance(damage, HealthChange) and damage.type:
            conditions.thaw(state, target, damage.type, table)
    elif damage.moved if isinstance(damage, HealthChange) else damage.amount:
        _fall(state, target, damage, table)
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
        points = attacker.stat(attribute) + were
        yield attribute_term(blow.attack, points, readers_of(attacker), state.rules.bare_hands)
    if blow.weapon and blow.weapon.mods:
        yield from mods.bane_terms(blow, state.catalogue, readers_of(attacker))
    if blow.critical and state.rules.critical_factor != 1:
        yield Term.times(state.rules.critical_factor, "critical", to=EVERYONE)
    if percent := state.catalogue.armor_against(blow.defender, blow.type):
        yield armor_term(percent, readers_of(blow.defender))


def _fall(state: State, fallen: Fighter, damage: Damage, table: Table) -> None:
    """Character deaths: a knock-out, unless it is a critical from something that can kill."""
    fallen.dead = (
        isinstance(damage, Blow) and damage.critical and mods.can_kill(damage, state.catalogue)
    )
    fallen.conditions.clear()
    state.break_tags(fallen)
    table.tell(Fall(fallen.name, fallen.dead), to=EVERYONE)
    if isinstance(fallen, Enemy) and (victor := state.players.get(Seat(damage.source or ""))):
        mods.on_kill(victor, state.catalogue, table)
