"""The GM's own verbs."""

from rulewright import Action, Advance, Refused, Table

from ..actions import NOBODY, Condemn, Deadline, Doubt, Link, Pardon, Penalty, Remove, Revive, Seen
from ..state import ABSTAIN, NIGHT, State
from . import clock, conduct, day, deaths, orders, phases

RULINGS = (Advance, Deadline, Condemn, Revive, Penalty, Pardon, Remove, Doubt, Seen, Link)


def check_ruling(state: State, action: Action) -> None:
    match action:
        case Deadline(when=when):
            clock.new_deadline(state, when)
        case Condemn() if state.phase == NIGHT:
            raise Refused('It is night. To take a player out at once, use "remove".', public=True)
        case Condemn(player=player) if player != NOBODY:
            orders.check_alive(state, player)
        case Remove(player=player) | Doubt(player=player):
            orders.check_alive(state, player)
        case Penalty(player=player) | Pardon(player=player) | Revive(player=player):
            orders.check_playing(state, player)
            if isinstance(action, Pardon) and not state.players[player].conduct.penalties:
                raise Refused(f"{player} has no penalty.", public=True)
            if isinstance(action, Revive) and state.players[player].alive:
                raise Refused(f"{player} is alive.", public=True)


def apply_ruling(state: State, action: Action, table: Table) -> None:
    match action:
        case Advance() if state.phase == NIGHT:
            phases.end_night(state, table)
        case Advance():
            phases.end_day(state, table)
        case Seen(player=player, edited=True):
            conduct.note_edit(state, player, table.now)
        case Seen(player=player):
            conduct.note_post(state, player, table.now)
        case Link(player=player, address=address):
            day.link_vote(state, player, address, table)
        case Doubt(player=player):
            day.doubt(state, player, table)
        case Deadline(when=when):
            clock.move_deadline(state, when, table)
        case Condemn(player=player):
            day.decide(state, ABSTAIN if player == NOBODY else player, day.BY_THE_HOST, table)
        case Revive(player=player):
            deaths.revive(state, player, table)
        case Penalty(player=player):
            conduct.penalise(state, player, table)
        case Pardon(player=player):
            conduct.pardon(state, player, table)
        case Remove(player=player):
            day.die_at_once(state, [player], "removed", table)
