"""Whose turn it is: Initiative, Tagging, Enemy actions and Player actions."""

from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from rulewright import GM, Action, Message, NotYet, Refused, Seat, Table, listed

from ..actions import Follow, Rejoin, Retreat, target_of
from ..events import tally
from ..sheets import Character, Enemy, Fighter
from ..state import ACTION, State
from .conditions import borne_by, forbidden, tick
from .deeds import DEEDS
from .scripts import approach, script

_F = TypeVar("_F", bound=Fighter)


def by_quickness(fighters: Iterable[_F]) -> list[_F]:
    """Initiative. Equals keep their order, so characters go before enemies."""
    return sorted(fighters, key=lambda fighter: -fighter.stat("quickness"))


def waiting_on(state: State) -> list[Seat]:
    if state.battle:
        return may_act(state)
    busy = [seat for seat, p in state.players.items() if p.health and not (p.ready or p.away)]
    return busy or [GM]


def may_act(state: State) -> list[Seat]:
    """The longest idle first."""
    fight, players = state.fight, state.players
    if fight.opening:
        return [Seat(fight.opening[0])]
    up = [seat for seat in fight.queue if players[seat].fighting]
    if fight.last in up and not has_turn(state, players[fight.last]):
        up.remove(fight.last)
    return up


def has_turn(state: State, player: Character) -> bool:
    """After the opening round, nobody acts twice in a row while another player can act."""
    fight = state.fight
    if fight.opening:
        return player.name == fight.opening[0]
    if player.name == fight.last:
        for other in state.players.values():
            if other is not player and other.fighting and not forbidden(state, other, "acting"):
                return False
    return True


def check_turn(state: State, player: Character, *, combat: bool) -> None:
    """Footwork waits only for one's place in the opening round."""
    opening = state.fight.opening
    if not (combat or player.name in opening) or has_turn(state, player):
        return
    # The game never waits on somebody who has retreated, so their post cannot be kept for a turn.
    too_early = Refused if player.retreated else NotYet
    if opening:
        raise too_early(
            f"The opening round goes by quickness, and it is {opening[0]}'s turn.", public=True
        )
    raise too_early(
        f"{player.name} took the last action, and nobody takes two in a row. "
        f"Wait for {listed(may_act(state), 'or')}.",
        public=True,
    )


def player_turn(state: State, player: Character, action: Action, table: Table) -> None:
    """The action, and after the opening round the replies to it."""
    fight, seat = state.fight, Seat(player.name)
    attacked = state.enemies.get(target_of(action) or "")
    if attacked and attacked.tag is None:
        _tag(attacked, player, table)
    player.moved = player.by_body = False
    _carry_out(state, player, action, table)
    fight.last = seat
    fight.queue.remove(seat)
    fight.queue.append(seat)
    if fight.opening:
        del fight.opening[0]
    elif type(action) not in (Retreat, Rejoin):
        _replies(state, player, attacked, table)


def open_on(state: State, table: Table) -> None:
    """Plays the opening round as far as the next player's turn."""
    opening = state.fight.opening
    while opening:
        fighter = state.fighter(opening[0])
        if fighter.fighting and not isinstance(fighter, Enemy):
            return
        del opening[0]
        if fighter.fighting and isinstance(fighter, Enemy) and state.foes(fighter):
            wake(state, fighter, state.fighter(fighter.tag) if fighter.tag else None, table)


def wake(state: State, foe: Enemy, target: Fighter | None, table: Table) -> None:
    """It tags its target and acts. Left to choose, it takes anyone whom it can get at."""
    if target is None:
        foes = state.foes(foe)
        roams = foe.leaps or (foe.weapon is not None and foe.weapon.ranged)
        ordered = target_of(state.fight.orders.get(foe.name))
        target = table.pick(
            [other for other in foes if other.name == ordered]
            or [other for other in foes if roams or other.place != foe.far_back]
            or foes,
            by=foe.name,
        )
    if foe.tag != target.name:
        _tag(foe, target, table)
    _enemy_turn(state, foe, target, table)


def _replies(state: State, player: Character, attacked: Enemy | None, table: Table) -> None:
    """Those who have tagged the player act. One that was attacked may answer too."""
    foes = state.taggers(player)
    busy = attacked and attacked.fighting and attacked.tag not in (None, player.name)
    if attacked and busy and _answers(state, attacked, table):
        foes.append(attacked)
    for foe in by_quickness(foes):
        if player.fighting and foe.fighting and foe.tag:
            _enemy_turn(state, foe, player, table)


def _answers(state: State, foe: Enemy, table: Table) -> bool:
    if foe.name in state.fight.orders:
        return True
    if not (chance := state.rules.answer_chance):
        return False
    purpose = f"an answer ({chance}%)"
    return table.roll("1d100", purpose, kind="chance", by=foe.name, under=True).total <= chance


def _enemy_turn(state: State, foe: Enemy, target: Fighter, table: Table) -> None:
    action = _ordered(state, foe, table) or script(state, foe, target, table)
    if foe.health:
        _carry_out(state, foe, action, table)


def _ordered(state: State, foe: Enemy, table: Table) -> Action | None:
    """The GM's order, if it can be carried out. An order to follow waits for a retreat."""
    order = state.fight.orders.get(foe.name)
    if order is None or isinstance(order, Follow):
        return None
    del state.fight.orders[foe.name]
    victim = state.players.get(Seat(target_of(order) or ""))
    try:
        table.check(foe.name, order)
        if victim and victim.fighting:
            approach(state, foe, victim, table)
        DEEDS[type(order)].check(state, foe, order)
    except Refused as refusal:
        table.tell(Message(f'{foe.name} cannot "{order}". {refusal.reason}'), to=GM)
        return None
    if victim and foe.health and foe.tag != victim.name:
        _tag(foe, victim, table)
    return order


def _carry_out(state: State, fighter: Fighter, action: Action, table: Table) -> None:
    """One combat action, on which the effects of its taker and its target tick."""
    fight, target = state.fight, target_of(action)
    seat = None if isinstance(fighter, Enemy) else Seat(fighter.name)
    fight.actions += 1
    bearers = [fighter, state.fighter(target)] if target and target != fighter.name else [fighter]
    was_standing = bearers[-1].health > 0
    table.turn(ACTION, fight.actions, seat)
    borne = borne_by(bearers)
    deed = partial(DEEDS[type(action)].carry_out, state, fighter, action, table)
    # A hook may have felled either of them as the turn began.
    if fighter.health and (bearers[-1].health or not was_standing):
        if seat:
            deed()
        else:
            table.attempt(fighter.name, action, deed)
    tick(state, borne, table)
    table.end_turn(ACTION, fight.actions, seat)


def _tag(foe: Enemy, player: Fighter, table: Table) -> None:
    foe.tag = player.name
    tally(table, f"{foe.name} tags {player.name}.")
