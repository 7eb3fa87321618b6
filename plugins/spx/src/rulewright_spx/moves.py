"""What a seat may do.

`moves` is the hot path of simulation, so it asks each rule's own question once, and does not put
every action through `check`. A test holds the two to the same answer.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from rulewright import GM, Action, Advance, Refused, Seat

from . import actions as verbs
from .choices import FISTS, lessons
from .rules import field, inventory, items
from .rules.advancement import TRAINING_PER_SKILL_POINT, check_learn, check_resist
from .rules.attacks import absence, cost, frees, reaches, suits, type_of, why_no_healing
from .rules.deeds import DEEDS
from .rules.gm import VERBS
from .rules.retreat import why_no_climb
from .rules.turns import check_turn, has_turn
from .setup.recruits import resistance_left
from .setup.rows import SkillRow
from .sheets import Character, Fighter
from .state import State
from .vocabulary import ATTRIBUTES, DAMAGE_TYPES, DamageType

_PASS, _READY, _JUMP = verbs.Pass(), verbs.Ready(), verbs.Jump()
_RUN, _CLIMB = verbs.Retreat(), verbs.Retreat(high=True)
_MOVES = {row: verbs.Move(row=row) for row in ("front", "back", "across")}


def check(state: State, seat: Seat, action: Action) -> None:
    kind = type(action)
    target = verbs.target_of(action)
    if not state.battle and (target in state.beaten or (state.beaten and _only_in_fights(kind))):
        raise Refused(f'The fight is over, so "{action}" comes too late.', public=True)
    # An action that was built in Python has not been through the parser.
    if target is not None and target not in state.enemies and target not in state.players:
        raise Refused(f"{target} is not here.", public=True)
    if seat == GM:
        VERBS[kind][0](state, action)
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
        return [verbs.Rejoin()] if has_turn(state, player) else []
    found = _combat(state, player) if has_turn(state, player) else []
    if player.by_body and _passes(field.check_stay, state, player, verbs.Stay()):
        found.append(verbs.Stay())
    if not player.moved:
        barring = field.guards(state, player)
        for row, move in _MOVES.items():
            if not field.why_no_move(player, row, barring):
                found.append(move)
        if not field.why_no_jump(player, None, barring):
            found.append(_JUMP)
    return found


def _gm_moves(state: State) -> list[Action]:
    if state.battle:
        idle = (name for name, foe in state.enemies.items() if foe.fighting and not foe.tag)
        wakings: list[Action] = [verbs.Wake(enemy=name) for name in idle]
        return [*wakings, Advance()] if state.battle.opening or state.battle.last else wakings
    if state.stage < len(state.catalogue.fights):
        return [Advance()]
    if all(row.boss for row in state.catalogue.bestiary.values()):
        return [verbs.End(result="won")]
    return [verbs.Fight(), verbs.End(result="won")]


def _combat(state: State, player: Character) -> list[Action]:
    foes, found = state.foes(player), list[Action]()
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
                found.append(_attack(foe.name, name))
    for name in player.skills:
        skill = state.catalogue.skills[name]
        aims = foes + _freed(state, player, type_of(player.weapon, skill))
        if skill.kind == "spell":
            ways = _affordable(player, skill)
            found += [_use(name, foe.name, plain) for foe in aims for plain in ways]
        elif skill.kind != "heal" and suits(skill, player.weapon) and _affordable(player, skill):
            found += [_use(name, foe.name) for foe in aims if reaches(player, player.weapon, foe)]
    found += _care(state, player)
    if state.catalogue.races[player.race].shifts:
        found.append(verbs.Shift())
    found.append(_RUN)
    if not why_no_climb(state, player):
        found.append(_CLIMB)
    found.append(_PASS)
    return found


def _freed(state: State, player: Character, damage_type: DamageType) -> list[Fighter]:
    ailing = (other for other in state.friends(player) if other.conditions and other is not player)
    return [other for other in ailing if frees(state, damage_type, other)]


def _in_camp(state: State, player: Character) -> list[Action]:
    found = [_READY, *_raises(player.attribute_points)]
    if player.away:
        found.append(verbs.Rejoin())
    if resistance_left(player) > 0:
        resists = (verbs.Resist(type=kind) for kind in DAMAGE_TYPES)
        found += [move for move in resists if _passes(check_resist, state, player, move)]
    if player.training_points >= TRAINING_PER_SKILL_POINT:
        found.append(verbs.Train())
    if player.skill_points:
        choices = (verbs.Learn(skill=name) for name in lessons(state, Seat(player.name)))
        found += [move for move in choices if _passes(check_learn, state, player, move)]
    for name in state.loot.names:
        if _passes(inventory.check_loot, state, player, move := verbs.Loot(thing=name)):
            found.append(move)
    for name in {piece.name: None for piece in player.pack.gear}:
        if _passes(inventory.check_equip, state, player, name):
            found.append(verbs.Equip(gear=name))
        if _passes(inventory.check_parting, state, player, name):
            found.append(verbs.Drop(thing=name))
    return [*found, *_care(state, player), _MOVES["back" if player.row == "front" else "front"]]


def _care(state: State, player: Character) -> list[Action]:
    """Healing and items for those who ail, and any item for oneself."""
    found = list[Action]()
    ailing = {
        None if other is player else other.name: other
        for other in state.players.values()
        if other.present and (other.conditions or other.health < other.max_health)
    }
    for name in player.skills:
        skill = state.catalogue.skills[name]
        if skill.kind == "heal" and (ways := _affordable(player, skill)):
            for target, other in ailing.items():
                if not why_no_healing(state, other):
                    found += [_use(name, target, plain) for plain in ways]
    oneself: dict[str | None, Character] = {None: player}
    for name in player.pack.items:
        row = state.catalogue.items[name]
        if items.can_handle(player, row):
            targets = oneself | ailing if items.is_remedy(row.effects) else oneself
            for target, other in targets.items():
                if not items.why_useless(state, row, other):
                    found.append(_use(name, target))
    if player.weapon and player.weapon.gel:
        found.append(verbs.Wipe())
    return found


def _affordable(player: Character, skill: SkillRow) -> tuple[bool, ...]:
    """The values of `plain` for which they have the energy."""
    if cost(player, skill, plain=False) <= player.energy:
        return False, True
    return (True,) if cost(player, skill, plain=True) <= player.energy else ()


def _passes(check: Callable[..., None], state: State, player: Character, what: Any) -> bool:
    try:
        check(state, player, what)
    except Refused:
        return False
    return True


# Actions are cached, but one is found faster by its values than by keywords.


@lru_cache(maxsize=4096)
def _attack(target: str, weapon: str | None) -> Action:
    return verbs.Attack(target=target, with_=weapon)


@lru_cache(maxsize=4096)
def _use(what: str, target: str | None, plain: bool = False) -> Action:
    return verbs.Use(what=what, target=target, plain=plain)


@lru_cache(maxsize=256)
def _raises(points: int) -> tuple[Action, ...]:
    """Points are offered one at a time, and all at once."""
    sizes = sorted({1, points}) if points else ()
    return tuple(verbs.Raise(attribute=a, points=n) for n in sizes for a in ATTRIBUTES)
