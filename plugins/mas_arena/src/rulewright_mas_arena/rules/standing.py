"""Who is still in: penalties, eliminations and the winners."""

from rulewright import EVERYONE, Message, Seat, Table

from ..combat.skills import finish
from ..events import Eliminated, Penalised
from ..state import Player, State


def penalise(state: State, player: Player, change: int, why: str, table: Table) -> None:
    player.penalties += change
    table.tell(Penalised(player.id, why, player.penalties, state.options.penalties), to=EVERYONE)


def take_stock(state: State, table: Table, when: str = "") -> None:
    """Puts out those who have just fallen, and lets back in any whom the GM has put right."""
    finish(state.players.values(), table)
    fallen, limit = [], state.options.penalties
    for seat, player in state.players.items():
        down = player.hp == 0 or player.penalties >= limit
        if down and seat not in state.out:
            fallen.append(seat)
        elif seat in state.out and not down:
            del state.out[seat]
            table.tell(Message(f"{seat} is back in."), to=EVERYONE)
    if fallen:
        state.out |= dict.fromkeys(fallen, max(state.out.values(), default=0) + 1)
        table.tell(Eliminated(when, fallen), to=EVERYONE)


def winners(state: State) -> list[Seat] | None:
    """The last one standing, or the last to fall together."""
    if not state.over:
        return None
    last = max(state.out.values())
    standing = [player.id for player in state.standing]
    return standing or [seat for seat, fall in state.out.items() if fall == last]
