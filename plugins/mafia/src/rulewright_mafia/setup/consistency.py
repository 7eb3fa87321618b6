"""What must hold between the values of a state, after the GM has edited one."""

from rulewright import Refused, Table, require_known

from ..abilities import ABILITIES, PERSONAL
from ..rules.day import count_again
from ..rules.deaths import end_if_won, forget_the_dead
from ..state import ABSTAIN, NIGHT, OVER, POST_TRIAL, State


def follow_edit(state: State, table: Table) -> None:
    seats = state.players
    require_known([*state.votes, *state.late, *state.extenders, *state.done], seats, "player")
    require_known(state.votes.values(), [*seats, ABSTAIN], "player")
    require_known([state.condemned], seats, "player")
    for player in seats.values():
        require_known(player.card.abilities, PERSONAL, "ability")
        require_known(player.past.checks, seats, "player")
    for order in state.orders:
        require_known([order.verb], ABILITIES, "ability")
        require_known([order.actor, *order.targets], seats, "player")
        kind = ABILITIES[order.verb]
        if len(order.targets) != len(kind.model_fields) or state.phase != NIGHT:
            raise Refused(f'"{order.verb}" cannot be ordered so. Use act.')
    if (state.phase == OVER) != (state.winners is not None):
        raise Refused("A game is over just when it has winners. Use undo or advance.")
    if state.phase != POST_TRIAL:
        state.condemned = None
    if state.phase == OVER:
        return
    for player in seats.values():
        player.death = None if player.alive else player.death
    forget_the_dead(state)
    if len(state.living) == len(seats) or not end_if_won(state, table):
        count_again(state, table)
