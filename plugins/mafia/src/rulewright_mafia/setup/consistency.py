"""What must hold between the values of a state, after the GM has edited one."""

from rulewright import Refused, Table, require_known
from rulewright.toolkit.references import check_marks

from ..abilities import ABILITIES, PERSONAL
from ..rules.count import drop_final_count, keep_final_count
from ..rules.day import BY_THE_HOST, count_again, decide, follow_damage
from ..rules.deaths import end_if_won, forget_the_dead
from ..state import ABSTAIN, DAY, NIGHT, OVER, POST_TRIAL, State


def follow_edit(state: State, table: Table) -> None:
    _check_names(state)
    state.limits.timezone = table.record.options.timezone
    if (state.phase == OVER) != (state.winners is not None):
        raise Refused("A game is over just when it has winners. Use undo or advance.")
    if any(player.weight < 0 for player in state.players.values()):
        raise Refused("A vote cannot weigh less than 0.")
    if state.phase == OVER:
        return
    for player in state.players.values():
        player.death = None if player.alive else player.death
    forget_the_dead(state, table)
    _follow_verdict(state, table)
    if len(state.living) == len(state.players) or not end_if_won(state, table):
        count_again(state, table)
        follow_damage(state, table)


def _check_names(state: State) -> None:
    check_marks(state)
    require_known(state.votes.values(), {*state.players, ABSTAIN}, "player")
    for player in state.players.values():
        require_known(player.card.abilities, PERSONAL, "ability")
    for order in state.orders:
        require_known([order.verb], ABILITIES, "ability")
        if len(order.targets) != len(ABILITIES[order.verb].aimed_fields()) or state.phase != NIGHT:
            raise Refused(f'"{order.verb}" cannot be ordered so. Use act.')


def _follow_verdict(state: State, table: Table) -> None:
    """Naming the condemned decides an open day, and going back to `day` opens a decided one."""
    if state.phase == POST_TRIAL:
        state.decided_by = state.decided_by or BY_THE_HOST
        keep_final_count(state)
    elif state.decided_by:
        state.condemned, state.decided_by = None, ""
        if state.phase == DAY:
            drop_final_count(state)
    elif state.condemned:
        if state.phase == NIGHT or not state.players[state.condemned].alive:
            raise Refused("Only a living player can be condemned, and only by day.")
        decide(state, state.condemned, BY_THE_HOST, table)
