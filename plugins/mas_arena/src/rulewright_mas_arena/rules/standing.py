"""Who is still in: penalties, eliminations and the winners."""

from rulewright import EVERYONE, Message, Seat, Table

from ..combat.skills import finish
from ..combat.stage import FightStage
from ..events import Eliminated, Penalised
from ..state import Player, State


def is_excused(state: State, player: Player) -> bool:
    """Nobody waits for a player who is away, or whom an effect keeps from acting."""
    if player.away:
        return True
    return bool(player.load.held and FightStage(state).modifiers(player, "cannot act"))


def owes_a_post(state: State, player: Player) -> bool:
    if state.duels:
        return any(duel.up == player.id for duel in state.duels)
    has_posted = player.id in state.plans and state.plans[player.id].first
    return not (has_posted or player.id in state.out or is_excused(state, player))


def penalise(state: State, player: Player, change: int, why: str, table: Table) -> None:
    player.penalties += change
    table.tell(Penalised(player.id, why, player.penalties, state.options.penalties), to=EVERYONE)


def take_stock(state: State, table: Table, when: str = "") -> None:
    """Puts out those who have just fallen, and lets back in any whom the GM has put right."""
    stage = FightStage(state, table)
    # What a fall sets off may fell somebody else, or bring somebody back.
    while fallen := _newly_fallen(state, stage):
        state.out |= dict.fromkeys(fallen, max(state.out.values(), default=0) + 1)
        table.tell(Eliminated(when, fallen), to=EVERYONE)
        for seat in fallen:
            stage.fell(state.players[seat])


def _newly_fallen(state: State, stage: FightStage) -> list[Seat]:
    finish(state.players.values(), stage.table)
    fallen, limit = [], state.options.penalties
    for seat, player in list(state.players.items()):
        if player.hp <= 0 and seat not in state.out:
            stage.rises(player)
        down = player.hp <= 0 or player.penalties >= limit
        if down and seat not in state.out:
            fallen.append(seat)
        elif seat in state.out and not down:
            del state.out[seat]
            stage.table.tell(Message(f"{seat} is back in."), to=EVERYONE)
    return fallen


def winners(state: State) -> list[Seat] | None:
    """The last one standing, or the last to fall together."""
    if not state.over:
        return None
    falls = {seat: fall for seat, fall in state.out.items() if not state.players[seat].creature}
    last = max(falls.values())
    standing = [player.id for player in state.seated]
    return standing or [seat for seat, fall in falls.items() if fall == last]
