"""Whose turn it is: Initiative, Tagging, Enemy actions and Player actions."""

from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from rulewright import GM, Action, Message, NotYet, Refused, Seat, listed

from ..actions import Follow, Pass, Rejoin, Retreat, Use, target_of
from ..events import say
from ..sheets import Character, Enemy, Fighter
from ..state import ACTION, State
from .conditions import borne_by, check_conditions, end_own_turn, forbidden, tick
from .deeds import DEEDS
from .effects import Effects
from .scene import Scene
from .scripts import approach, script
from .uses import reached_by

_F = TypeVar("_F", bound=Fighter)


def by_quickness(state: State, fighters: Iterable[_F]) -> list[_F]:
    """Initiative. Equals keep their order, so characters go before enemies."""
    scene = Scene(state)
    return sorted(fighters, key=lambda fighter: -scene.stat(fighter, "quickness"))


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
            if other is not player and other.fighting and not forbidden(state, other, "cannot act"):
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


def player_turn(scene: Effects, player: Character, action: Action) -> None:
    """The action, then the player's creatures, and after the opening round the replies."""
    state, seat = scene.state, Seat(player.name)
    fight, reached = state.fight, _reached(state, player, action)
    attacked = [state.enemies[other.name] for other in reached if not other.in_party]
    for foe in attacked:
        if foe.tag is None:
            scene.tag(foe, player)
    player.moved = player.by_body = False
    _carry_out(scene, player, action)
    if _acts_again(state, player):
        fight.last = None
        return
    fight.player_actions += 1
    fight.last = seat
    fight.queue.remove(seat)
    fight.queue.append(seat)
    _allies_act(scene, player, attacked)
    if fight.opening:
        del fight.opening[0]
    elif type(action) not in (Retreat, Rejoin):
        _replies(scene, player, attacked)


def open_on(scene: Effects) -> None:
    """Plays the opening round as far as the next player's turn."""
    state = scene.state
    opening = state.fight.opening
    while opening:
        fighter = state.fighter(opening[0])
        if fighter.fighting and not isinstance(fighter, Enemy):
            return
        del opening[0]
        if fighter.fighting and isinstance(fighter, Enemy):
            wake(scene, fighter, state.fighter(fighter.tag) if fighter.tag else None)


def wake(scene: Effects, foe: Enemy, target: Fighter | None) -> None:
    """It tags its target and acts. Left to choose, it takes any player whom it can get at."""
    players = [player for player in scene.state.players.values() if player.fighting]
    if not players:
        return
    if target is None:
        roams = foe.leaps or (foe.weapon is not None and foe.weapon.ranged)
        ordered = target_of(scene.state.fight.orders.get(foe.name))
        choices = (
            [other for other in players if other.name == ordered]
            or [other for other in players if roams or other.place != foe.far_back]
            or players
        )
        target = scene.table.pick(choices, by=foe.name)
    scene.tag(foe, target)
    _creature_turn(scene, foe, target)


def _allies_act(scene: Effects, owner: Character, attacked: list[Enemy]) -> None:
    """Each goes for its owner's target, or else for an enemy that has tagged its owner."""
    state = scene.state
    for ally in list(state.allies.values()):
        if ally.owner == owner.name and ally.fighting:
            foes = [*attacked, *state.taggers(owner), *state.enemies.values()]
            if target := next((foe for foe in foes if foe.fighting), None):
                _creature_turn(scene, ally, target)


def _replies(scene: Effects, player: Character, attacked: list[Enemy]) -> None:
    """Those who have tagged the player act. One that was attacked may answer too."""
    busy = [foe for foe in attacked if foe.fighting and foe.tag not in (None, player.name)]
    foes = scene.state.taggers(player) + [foe for foe in busy if _answers(scene, foe)]
    for foe in by_quickness(scene.state, foes) if len(foes) > 1 else foes:
        if player.fighting and foe.fighting and foe.tag:
            _creature_turn(scene, foe, player)


def _answers(scene: Effects, foe: Enemy) -> bool:
    if foe.name in scene.state.fight.orders:
        return True
    if not (chance := scene.state.rules.answer_chance):
        return False
    roll = scene.table.roll(
        "1d100", f"an answer ({chance}%)", kind="chance", by=foe.name, under=True
    )
    return roll.total <= chance


def _creature_turn(scene: Effects, creature: Enemy, target: Fighter) -> None:
    action = _ordered(scene, creature) or script(scene, creature, target)
    if not creature.health:
        return
    _carry_out(scene, creature, action)
    if _acts_again(scene.state, creature) and creature.fighting and target.fighting:
        _carry_out(scene, creature, script(scene, creature, target))
        scene.state.fight.again = None
    if creature.turns_left:
        creature.turns_left -= 1
        if not creature.turns_left and creature.fighting:
            creature.retreated = True
            scene.state.break_tags(creature)
            say(scene.table, f"{creature.name}'s time is up, and it leaves the fight.")


def _acts_again(state: State, fighter: Fighter) -> bool:
    if state.fight.again != fighter.name:
        return False
    state.fight.again = None
    return True


def _ordered(scene: Effects, foe: Enemy) -> Action | None:
    """The GM's order, if it can be carried out. An order to follow waits for a retreat."""
    state = scene.state
    order = state.fight.orders.get(foe.name)
    if order is None or isinstance(order, Follow):
        return None
    del state.fight.orders[foe.name]
    victim = state.fighter(target_of(order) or foe.name)
    try:
        check_conditions(state, foe, order)
        scene.table.check(foe.name, order)
        if victim in state.foes(foe):
            approach(scene, foe, victim)
        DEEDS[type(order)].check(state, foe, order)
    except Refused as refusal:
        scene.table.tell(Message(f'{foe.name} cannot "{order}". {refusal.reason}'), to=GM)
        return None
    if isinstance(victim, Character) and foe.health and not foe.in_party:
        scene.tag(foe, victim)
    return order


def _reached(state: State, fighter: Fighter, action: Action) -> list[Fighter]:
    """Whom an action is done to, besides its taker."""
    if isinstance(action, Use):
        return [other for other in reached_by(state, fighter, action) if other is not fighter]
    target = target_of(action)
    return [state.fighter(target)] if target else []


def _carry_out(scene: Effects, fighter: Fighter, action: Action) -> None:
    """One combat action, on which the effects of its taker and its targets tick."""
    state, table = scene.state, scene.table
    fight, seat = state.fight, None if isinstance(fighter, Enemy) else Seat(fighter.name)
    fight.actions += 1
    reached = _reached(state, fighter, action)
    target = state.fighter(target_of(action) or fighter.name)
    was_standing = target.health > 0
    table.turn(ACTION, fight.actions, seat)
    scene.start_round([fighter])
    borne = borne_by(scene, [fighter, *reached])
    deed = partial(DEEDS[type(action)].carry_out, state, fighter, action, table)
    # A hook or an effect may have felled either of them as the turn began.
    if fighter.health and (target.health or not was_standing):
        if seat:
            deed()
        else:
            table.attempt(fighter.name, action, deed)
        if not isinstance(action, Pass):
            scene.fire("acts", fighter, target)
    tick(scene, borne)
    if fighter.health:
        end_own_turn(scene, fighter)
    fighter.cooldowns = {name: wait - 1 for name, wait in fighter.cooldowns.items() if wait > 1}
    table.end_turn(ACTION, fight.actions, seat)
