"""Arena-Logic: the Arena's combat, one action at a time (Handbook 4.1 and 4.2)."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import count, product
from operator import attrgetter
from string import ascii_uppercase

from rulewright import EVERYONE, GM, Message, NotYet, Refused, Seat, Table, listed
from rulewright_mas_arena import (
    Active,
    Block,
    Deed,
    Dodge,
    Fighter,
    FightStage,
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
from ..events import Meters
from ..state import FIGHT_TURN, ROUND, Enemy, Fight, Hero, State
from .companions import take_stock
from .order import lowest_first, still_to_act
from .scaling import scaled_hp, scaled_targets

MOST_ENEMIES = 20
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


def check_summon(state: State) -> None:
    if state.phase not in ("event", "fight"):
        raise Refused("An enemy can be brought in only during a floor's events or its fight.")
    if len(state.enemies) >= MOST_ENEMIES:
        raise Refused(f"A fight takes in no more enemies once it has {MOST_ENEMIES}.")


def summon(state: State, name: str, table: Table) -> None:
    """The GM brings an enemy into the fight. With no fight on, it waits for this floor's."""
    state.lurking.append(name)
    if state.fight is None:
        table.tell(Message(f"{name} lies in wait."), to=GM)


def _join(state: State, fight: Fight, name: str, table: Table) -> None:
    if len(fight.enemies) >= MOST_ENEMIES:
        return
    [enemy] = _spawn(state, [name])
    taken = [*fight.enemies, *fight.defeated]
    lettered = (f"{name} {letter}" for letter in _letters())
    if name in taken or f"{name} A" in taken:
        enemy.id = Seat(next(each for each in lettered if each not in (*taken, f"{name} A")))
    fight.enemies[enemy.id] = enemy
    fight.reward += enemy.reward
    table.tell(Message(f"{enemy.id} joins the fight! {enemy.text}".rstrip()), to=EVERYONE)


def fight_on(state: State, fight: Fight, table: Table) -> bool:
    """Does the next thing that no player has to. Returns whether there was one."""
    up = still_to_act(state, fight)
    if state.lurking:
        _join(state, fight, state.lurking.pop(0), table)
    elif not fight.enemies:
        _win(state, fight, table)
    elif not up:
        table.end_turn(ROUND, fight.round)
        take_stock(state, table)
        _begin_round(state, fight, table)
    elif enemy := fight.enemies.get(up[0]) or state.allies.get(up[0]):
        action = _next_in_script(state, enemy, table)
        take_turn(state, fight, enemy, Turn(first=Blow(action=action)), table)
    else:
        return False
    return True


def _next_in_script(state: State, enemy: Enemy, table: Table) -> Deed:
    """An enemy passes over the lines that a hook forbids."""
    marks: list[Fighter] = [*state.enemies.values()]
    reach: Callable[[Skill], int] = attrgetter("targets")
    if enemy.id in state.enemies:
        marks = [*state.party * PLAYER_ODDS, *state.followers, *state.allies.values()]
        reach = partial(scaled_targets, state)
    action, enemy.line = follow(
        enemy.script, enemy.line, enemy, marks, enemy.aim, table, reach=reach
    )
    return action


def check_turn(state: State, hero: Hero, turn: Turn) -> None:
    if state.fight is None:
        raise Refused("There is no fight.", public=True)
    if not turn.first and (turn.then or turn.spend or not turn.overdrive):
        raise Refused("A turn needs an action.", public=True)
    for blow in turn.blows:
        check_step(state, hero, blow, partial(_check_target, state, hero))
    if (up := still_to_act(state, state.fight)[0]) != hero.id:
        raise NotYet(f"It is {up}'s turn. To go sooner, agree on a swap.", public=True)
    check_overdrive(state, hero, declared=turn.overdrive, second=bool(turn.then), spend=turn.spend)
    if why := cannot_afford(state, hero, turn.blows, overdrive=turn.overdrive):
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
            if action and fighter.hp > 0 and fight.enemies:
                first = number == 0 and action is blow.action
                do = partial(_do, state, fight, fighter, action, table, first, turn.spend)
                table.attempt(fighter.id, action, do)
    fighter.doing.append("acted")
    table.end_turn(FIGHT_TURN, fight.round, fighter.id)


def _do(
    state: State,
    fight: Fight,
    fighter: Fighter,
    action: Deed | Active,
    table: Table,
    first: bool,
    spend: int,
) -> None:
    if isinstance(action, Use):
        _use(state, fight, fighter, action, table, first=first, spend=spend)
        return
    did = "does nothing" if action.verb == "nothing" else f"{action.verb}s"
    table.tell(Message(f"{fighter.id} {did}."), to=EVERYONE)
    if isinstance(action, Regen):
        fighter.rested = True
        FightStage(state, table).fire("rests", fighter)
    if isinstance(action, Block | Dodge):
        fight.guards.setdefault(fighter.id, []).append(action.verb)
        defend(fighter, table)


def _use(
    state: State, fight: Fight, fighter: Fighter, use: Use, table: Table, *, first: bool, spend: int
) -> None:
    skill = fighter.skills.get(use.skill)
    if skill is None:  # It was the companion's, who has just been lost.
        return
    aim = targets_of(state, fighter, use)
    targets = {
        name: found
        for name in aim
        if (found := state.fighter(name)) and (found.hp or skill.says("revive"))
    }
    if skill.hostile and not targets:
        # Its targets have fallen since it was posted, so it goes to the next enemy.
        targets = dict(list(fight.enemies.items())[:1])
    for attack in launch(fighter, skill, targets.values(), table, first=first, spend=spend):
        companion = state.companions.get(attack.target)
        guards = fight.guards.get(companion.keeper if companion else attack.target, ())
        if defender := state.fighter(attack.target):
            land(attack, fighter, defender, guards, table)
    take_stock(state, table)


def _check_target(state: State, hero: Hero, skill: Skill, target: Seat) -> None:
    if skill.says("revive") and target in state.players:
        return
    if target in state.enemies or (state.fight and target in state.fight.defeated):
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
    take_stock(state, table)
    for hero in state.party:
        table.tell(Meters(f"Round {fight.round}: {meters(state, hero)}"), to=hero.id)


def _win(state: State, fight: Fight, table: Table) -> None:
    table.end_turn(ROUND, fight.round)
    state.fight = None
    take_stock(state, table)
    table.tell(Message("The fight is won."), to=EVERYONE)
    if fight.reward:
        for hero in state.party:
            earn_dp(hero, fight.reward, "the fight", table)
