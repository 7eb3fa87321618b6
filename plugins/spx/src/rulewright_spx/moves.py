"""What a seat may do.

`moves` is the hot path of simulation, so it asks each rule's own question once, and does not put
every action through `check`. A test holds the two to the same answer.
"""

from collections.abc import Callable
from typing import Any

from rulewright import GM, Action, Advance, Refused, Seat
from rulewright.toolkit.moves import move

from . import actions as verbs
from .choices import FISTS, lessons
from .rules import field, inventory, items, trade
from .rules.advancement import TRAINING_PER_SKILL_POINT, check_learn, check_resist
from .rules.attacks import absence, frees, in_sight, reaches
from .rules.conditions import check_conditions, is_banned, is_hampered
from .rules.deeds import DEEDS
from .rules.gm import VERBS
from .rules.retreat import why_no_climb
from .rules.scene import Scene
from .rules.skills import cost, damage_type, is_in_reach, suits
from .rules.strikes import type_of
from .rules.turns import check_turn, has_turn
from .rules.uses import fire_of, is_for_fights, why_useless
from .setup.recruits import resistance_left
from .setup.rows import SkillRow
from .setup.spawn import can_spawn
from .setup.weight import spare_pounds
from .sheets import Character, Fighter
from .state import State
from .vocabulary import ATTRIBUTES, DAMAGE_TYPES, DamageType

_PASS, _READY, _JUMP = verbs.Pass(), verbs.Ready(), verbs.Jump()
_RUN, _CLIMB = verbs.Retreat(), verbs.Retreat(high=True)
_REMEDIES = {"heal", "revive", "cure"}
_FOR_ONESELF = {"gel", "chip", "unlock", "hold"}
_MOVES = {row: verbs.Move(row=row) for row in ("front", "back", "across")}


def check(state: State, seat: Seat, action: Action) -> None:
    kind = type(action)
    target = verbs.target_of(action)
    if not state.battle and (target in state.beaten or (state.beaten and _only_in_fights(kind))):
        raise Refused(f'The fight is over, so "{action}" comes too late.', public=True)
    # An action that was built in Python has not been through the parser.
    if target is not None and state.find(target) is None:
        raise Refused(f"{target} is not here.", public=True)
    if seat == GM:
        VERBS[kind].check(state, action)
        return
    player, deed = state.players[seat], DEEDS[kind]
    if not player.health or (player.retreated and kind is not verbs.Rejoin):
        advice = " Come back with: rejoin." if player.health else ""
        raise Refused(f"{seat} {absence(player)}, and cannot act.{advice}", public=True)
    if deed.when == ("camp" if state.battle else "fight"):
        when = "between fights" if state.battle else "in a fight"
        raise Refused(f'"{action}" can only be done {when}.', public=True)
    if state.battle:
        check_turn(state, player, combat=kind in verbs.COMBAT)
        check_conditions(state, player, action)
    deed.check(state, player, action)


def _only_in_fights(kind: type[Action]) -> bool:
    return kind in DEEDS and DEEDS[kind].when == "fight"


def moves(state: State, seat: Seat) -> list[Action]:
    if seat == GM:
        return _gm_moves(state)
    player, fight = state.players[seat], state.battle
    if not player.health:
        return []
    if not fight:
        return _in_camp(state, player)
    if seat in fight.opening[1:]:
        return []
    if player.retreated:
        return [move(verbs.Rejoin)] if has_turn(state, player) else []
    found = _combat(state, player) if has_turn(state, player) else []
    if player.by_body and _passes(field.check_stay, state, player, move(verbs.Stay)):
        found.append(move(verbs.Stay))
    if not player.moved:
        barring = field.guards(state, player)
        for row, step in _MOVES.items():
            if not field.why_no_move(player, row, barring):
                found.append(step)
        if not field.why_no_jump(Scene(state), player, None, barring):
            found.append(_JUMP)
    if is_hampered(state, player):
        return [each for each in found if not is_banned(state, player, each)]
    return found


def _gm_moves(state: State) -> list[Action]:
    if state.battle:
        idle = (name for name, foe in state.enemies.items() if foe.fighting and not foe.tag)
        wakings: list[Action] = [move(verbs.Wake, enemy=name) for name in idle]
        return [*wakings, move(Advance)] if state.battle.opening or state.battle.last else wakings
    if state.stage < len(state.catalogue.fights):
        return [move(Advance)]
    if not can_spawn(state.catalogue):
        return [move(verbs.End, result="won")]
    return [move(verbs.Fight), move(verbs.End, result="won")]


def _combat(state: State, player: Character) -> list[Action]:
    foes, found = in_sight(state, player), list[Action]()
    arms = {None: player.weapon} | {
        spare.name: spare
        for spare in player.weapons
        if spare is not player.weapon
        and not (player.weapon and spare.name == player.weapon.name)
        and _passes(inventory.check_equip, state, player, spare.name)
    }
    if player.weapon:
        arms[FISTS] = None
    for name, weapon in arms.items():
        for foe in foes + _freed(state, player, type_of(weapon)):
            if reaches(player, weapon, foe):
                found.append(move(verbs.Attack, target=foe.name, with_=name))
    found += _uses(state, player, foes)
    if state.catalogue.races[player.race].shifts:
        found.append(move(verbs.Shift))
    found.append(_RUN)
    if not why_no_climb(state, player):
        found.append(_CLIMB)
    found.append(_PASS)
    return found


def _freed(state: State, player: Character, kind: DamageType | None) -> list[Fighter]:
    ailing = (other for other in state.players.values() if other.load.held and other.fighting)
    return [other for other in ailing if kind and other is not player and frees(state, kind, other)]


def _in_camp(state: State, player: Character) -> list[Action]:
    found = [_READY, *_raises(player.attribute_points)]
    if player.away:
        found.append(move(verbs.Rejoin))
    if resistance_left(player) > 0:
        resists = (move(verbs.Resist, type=kind) for kind in DAMAGE_TYPES)
        found += [each for each in resists if _passes(check_resist, state, player, each)]
    if player.training_points >= TRAINING_PER_SKILL_POINT:
        found.append(move(verbs.Train))
    if player.skill_points:
        choices = (move(verbs.Learn, skill=name) for name in lessons(state, Seat(player.name)))
        found += [each for each in choices if _passes(check_learn, state, player, each)]
    for name in state.loot.names:
        if _passes(inventory.check_loot, state, player, loot := move(verbs.Loot, thing=name)):
            found.append(loot)
    for name in {piece.name: None for piece in player.pack.gear}:
        if _passes(inventory.check_equip, state, player, name):
            found.append(move(verbs.Equip, gear=name))
        if _passes(inventory.check_parting, state, player, name):
            found.append(move(verbs.Drop, thing=name))
    found += _shopping(state, player)
    return [*found, *_uses(state, player, []), _MOVES["back" if player.row == "front" else "front"]]


def _shopping(state: State, player: Character) -> list[Action]:
    """One of any item that they can surely carry. Gear and sales are too many to list."""
    if not state.shop_open:
        return []
    rows, room = state.catalogue.items, spare_pounds(player, state.catalogue)
    return [
        move(verbs.Buy, thing=name)
        for name, price in trade.prices(state).items()
        if price <= player.credits and name in rows and rows[name].weight <= room
    ]


def _uses(state: State, player: Character, foes: list[Fighter]) -> list[Action]:
    """Skills, items and gels."""
    found, catalogue = list[Action](), state.catalogue
    friends: list[Fighter] = [*state.players.values(), *state.allies.values()]
    friends = [one for one in friends if one.present]
    ailing = [one for one in friends if one.load.held or one.health < one.max_health]
    for name in player.skills:
        skill = catalogue.skills[name]
        if not (ways := _ways_to_use(state, player, skill)):
            continue
        if catalogue.aims[name] != "foe":
            targets = _helped(state, player, name, friends, ailing)
        else:
            aims = foes + _freed(state, player, damage_type(player, skill)) if state.battle else []
            if skill.kind in ("melee", "ranged"):
                aims = [foe for foe in aims if reaches(player, player.weapon, foe)]
            targets = [foe.name for foe in aims]
        if skill.targets.endswith(" row"):
            targets = [t for t in targets if is_in_reach(skill, state.fighter(t or player.name))]
        found += [_use(name, target, plain) for target in targets for plain in ways]
    for name in player.pack.items:
        row = catalogue.items[name]
        if not (row.effects and items.can_handle(player, row)):
            continue
        if catalogue.aims[name] != "foe":
            found += [
                _use(name, target) for target in _helped(state, player, name, friends, ailing)
            ]
        elif state.battle:
            aims = foes + _freed(state, player, fire_of(row.effects))
            found += [_use(name, foe.name) for foe in aims]
    if player.weapon and player.weapon.gel:
        found.append(move(verbs.Wipe))
    return found


def _helped(
    state: State, player: Character, name: str, friends: list[Fighter], ailing: list[Fighter]
) -> list[str | None]:
    """The friends for whom it would do something. None is oneself."""
    if state.catalogue.aims[name] != "friend":
        return [None] if state.battle or not is_for_fights(state, name) else []
    does = state.catalogue.verbs[name]
    if does & _FOR_ONESELF:
        friends = [player]
    elif does <= _REMEDIES:
        friends = [one for one in ailing if not one.health] if does == {"revive"} else ailing
    return [
        None if other is player else other.name
        for other in friends
        if not why_useless(state, name, other)
    ]


def _ways_to_use(state: State, player: Character, skill: SkillRow) -> tuple[bool, ...]:
    """The values of `plain` with which they can use it now."""
    if skill.kind == "passive" or skill.name in player.cooldowns:
        return ()
    if skill.kind in ("melee", "ranged") and not suits(skill, player.weapon):
        return ()
    scene = Scene(state)
    if cost(scene, player, skill, plain=False) <= player.energy:
        return (False, True) if skill.takes_spirit else (False,)
    is_cheaper = skill.takes_spirit and cost(scene, player, skill, plain=True) <= player.energy
    return (True,) if is_cheaper else ()


def _passes(check: Callable[..., None], state: State, player: Character, what: Any) -> bool:
    try:
        check(state, player, what)
    except Refused:
        return False
    return True


def _use(what: str, target: str | None, plain: bool = False) -> Action:
    return move(verbs.Use, what=what, target=target, plain=plain)


def _raises(points: int) -> list[Action]:
    """Points are offered one at a time, and all at once."""
    sizes = sorted({1, points}) if points else ()
    return [move(verbs.Raise, attribute=a, points=n) for n in sizes for a in ATTRIBUTES]
