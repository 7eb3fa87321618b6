"""Arena-Logic: the Arena's combat, one action at a time (Handbook 4.1 and 4.2)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import count, product
from string import ascii_uppercase

from rulewright import EVERYONE, Message, Refused, Seat, Table, listed
from rulewright_mas_arena import (
    Block,
    Dodge,
    Fighter,
    Regen,
    Skill,
    Use,
    act_first,
    activate,
    cannot_afford,
    check_overdrive,
    check_step,
    defend,
    earn_dp,
    follow,
    land,
    launch,
    meters,
    targets_of,
)

from ..actions import Blow, Turn
from ..state import FIGHT_TURN, ROUND, Enemy, Fight, Hero, State
from .companions import take_stock
from .order import lowest_first, still_to_act
from .scaling import scaled_hp, scaled_targets

PLAYER_ODDS = 3
"""An enemy who aims at random picks a player so many times as often as a companion."""


def begin_fight(state: State, table: Table) -> None:
    enemies = {enemy.id: enemy for enemy in _spawn(state, state.lurking)}
    order = lowest_first(state.players.values())[::-1]
    state.fight = Fight(enemies, order, sum(enemy.reward for enemy in enemies.values()))
    looks = dict.fromkeys(enemy.text for enemy in enemies.values() if enemy.text)
    table.tell(Message(" ".join([f"A fight: {listed(list(enemies))}!", *looks])), to=EVERYONE)
    state.lurking = []
    _begin_round(state, state.fight, table)


def fight_on(state: State, fight: Fight, table: Table) -> bool:
    """Does the next thing that no player has to. Returns whether there was one."""
    up = still_to_act(state, fight)
    if not fight.enemies:
        _win(state, fight, table)
    elif not up:
        table.end_turn(ROUND, fight.round)
        _begin_round(state, fight, table)
    elif enemy := fight.enemies.get(up[0]):
        marks = [*state.party * PLAYER_ODDS, *state.followers]
        action, enemy.line = follow(
            enemy.script,
            enemy.line,
            enemy,
            marks,
            enemy.aim,
            table,
            reach=partial(scaled_targets, state),
        )
        take_turn(state, fight, enemy, Turn(first=Blow(action=action)), table)
    else:
        return False
    return True


def check_turn(state: State, hero: Hero, turn: Turn) -> None:
    if state.fight is None:
        raise Refused("There is no fight.", public=True)
    if (up := still_to_act(state, state.fight)[0]) != hero.id:
        raise Refused(f"It is {up}'s turn. To go sooner, agree on a swap.", public=True)
    if not turn.first and (turn.then or turn.spend or not turn.overdrive):
        raise Refused("A turn needs an action.", public=True)
    check_overdrive(hero, declared=turn.overdrive, second=bool(turn.then), spend=turn.spend)
    for blow in turn.blows:
        check_step(state, hero, blow, partial(_check_target, state, hero))
    if why := cannot_afford(hero, turn.blows, overdrive=turn.overdrive):
        raise Refused(why)


def take_turn(state: State, fight: Fight, fighter: Fighter, turn: Turn, table: Table) -> None:
    if turn.overdrive:
        activate(fighter, table)
    if not turn.first:
        return
    table.turn(FIGHT_TURN, fight.round, fighter.id)
    if not fight.acted:
        act_first(fighter, table)
    fight.acted.append(fighter.id)
    fight.guards.pop(fighter.id, None)
    for number, blow in enumerate(turn.blows):
        for action in (blow.active, blow.action):
            if not action or fighter.hp <= 0 or not fight.enemies:
                continue
            if isinstance(action, Use):
                first = number == 0 and action is blow.action
                _use(state, fight, fighter, action, table, first=first, spend=turn.spend)
                continue
            did = "does nothing" if action.verb == "nothing" else f"{action.verb}s"
            table.tell(Message(f"{fighter.id} {did}."), to=EVERYONE)
            fighter.rested |= isinstance(action, Regen)
            if isinstance(action, Block | Dodge):
                fight.guards.setdefault(fighter.id, []).append(action.verb)
                defend(fighter, table)
    table.end_turn(FIGHT_TURN, fight.round, fighter.id)


def _use(
    state: State, fight: Fight, fighter: Fighter, use: Use, table: Table, *, first: bool, spend: int
) -> None:
    skill = fighter.skills.get(use.skill)
    if skill is None:  # It was the companion's, who has just been lost.
        return
    aim = targets_of(state, fighter, use)
    targets = {name: found for name in aim if (found := state.fighter(name)) and found.hp}
    if skill.hostile and not targets:
        # Its targets fell to the turn's first action, so it goes to the next enemy.
        targets = dict(list(fight.enemies.items())[:1])
    for attack in launch(fighter, skill, targets.values(), table, first=first, spend=spend):
        companion = state.companions.get(attack.target)
        guards = fight.guards.get(companion.keeper if companion else attack.target, ())
        land(attack, fighter, targets[attack.target], guards, table)
    take_stock(state, table)


def _check_target(state: State, hero: Hero, skill: Skill, target: Seat) -> None:
    if target in state.enemies:
        if not skill.hostile:
            raise Refused("An enemy cannot be healed or helped.", public=True)
    elif target not in state.friends(hero.id):
        raise Refused(f"{target} is not in the fight.", public=True)
    elif skill.hostile and not skill.says("friendly-fire"):
        raise Refused(f"{target} is a dungeonmate: heal or help them only.", public=True)


def _spawn(state: State, names: Sequence[str]) -> Iterator[Enemy]:
    """Two of a kind are A and B."""
    letters = {name: _letters() for name, many in Counter(names).items() if many > 1}
    for name in names:
        enemy = deepcopy(state.bestiary[name])
        enemy.id = Seat(f"{name} {next(letters[name])}" if name in letters else name)
        enemy.hp = enemy.max_hp = scaled_hp(state, enemy.max_hp)
        yield enemy


def _letters() -> Iterator[str]:
    return ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))


def _begin_round(state: State, fight: Fight, table: Table) -> None:
    fight.round += 1
    fight.acted = []
    table.turn(ROUND, fight.round)
    for hero in state.party:
        table.tell(Message(f"Round {fight.round}: {meters(hero)}"), to=hero.id)


def _win(state: State, fight: Fight, table: Table) -> None:
    table.end_turn(ROUND, fight.round)
    state.fight = None
    table.tell(Message("The fight is won."), to=EVERYONE)
    for hero in state.party if fight.reward else ():
        earn_dp(hero, fight.reward, "the fight", table)
