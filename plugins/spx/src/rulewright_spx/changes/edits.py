"""What must hold between the values of a state, after the GM has edited one."""

from typing import Any

from rulewright import Refused, require_known
from rulewright.toolkit.references import check_marks, refuse_first

from ..language import LANGUAGE
from ..setup import recruits
from ..setup.faults import Setup, faults_of
from ..setup.tables import LIBRARY
from ..setup.weight import check_weight
from ..sheets import Fighter
from ..state import State
from ..vocabulary import ATTRIBUTES


def follow_edit(state: State) -> None:
    """Refuses a state that breaks a rule, and follows up a fall that was written in by hand."""
    state.heeded = None
    _check_tables(state)
    fighters = state.everyone()
    for fighter in fighters:
        require_known(ATTRIBUTES, fighter.attributes, "key of the attributes")
    check_marks(state)
    for fighter in fighters:
        _check_fighter(state, fighter)
        if fighter.dead:
            fighter.health = 0
        if fighter.retreated and not state.battle:
            raise Refused("between fights, there is nothing to retreat from.")
        if not fighter.health:
            fighter.load.held = []
        if not fighter.fighting:
            state.break_tags(fighter)
    for player in state.players.values():
        recruits.check_resistances(player)
        check_weight(player, state.catalogue)
    if state.battle:
        recruits.pack_of(state.battle.plan.loot, state.catalogue)
        require_known(state.battle.opening, [*state.players, *state.enemies], "fighter")
        if sorted(state.battle.queue) != sorted(state.players) or not state.enemies:
            raise Refused("a fight needs its enemies, and every player in its queue.")
    elif state.enemies:
        raise Refused("to call off a fight, use end.")


def _check_tables(state: State) -> None:
    catalogue = state.catalogue
    tables = {
        name: getattr(catalogue, "bestiary" if name == "enemies" else name) for name in LIBRARY
    }
    rows: dict[str, Any] = {name: tuple(table.values()) for name, table in tables.items()}
    setup = Setup.model_construct(options=state.rules, players=(), fights=catalogue.fights, **rows)
    if setup.catalogue() != catalogue:
        raise Refused("a row cannot be renamed here. Change the setup, and use update.")
    refuse_first(fault.message for fault in faults_of(setup))


def _check_fighter(state: State, fighter: Fighter) -> None:
    catalogue, gear = state.catalogue, [*fighter.worn, *fighter.pack.gear]
    require_known((mod.name for piece in gear for mod in piece.mods), catalogue.mods, "mod")
    for name in fighter.conditions:
        if not LANGUAGE.status_named(name, catalogue.all_statuses):
            require_known([name], catalogue.all_statuses, "status effect")
    recruits.check_armor(fighter, catalogue)
    fighter.pack.items = {name: count for name, count in fighter.pack.items.items() if count}
