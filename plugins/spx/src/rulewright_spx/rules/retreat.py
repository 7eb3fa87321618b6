"""Retreating. The foes that count are those who have tagged you."""

from rulewright import Refused, Table

from ..actions import Follow, Pass, Rejoin, Retreat
from ..events import say
from ..sheets import Character, Enemy
from ..state import State
from ..vocabulary import feet, refuse
from .attacks import free_attack, reaches
from .conditions import borne_by, cannot_strike, forbidden, tick
from .effects import Effects
from .scene import Scene


def check_retreat(state: State, player: Character, action: Retreat) -> None:
    if action.high:
        refuse(why_no_climb(state, player))


def why_no_climb(state: State, player: Character) -> str:
    """High ground takes a jump that reaches it, and that is higher than each foe's."""
    height = state.fight.plan.high_ground * 12
    if not height:
        return "There is no high ground here. Retreat on foot."
    scene = Scene(state)
    if (jump := scene.jump_inches(player)) < height:
        return f"The high ground is {feet(height)} up, and {player.name} jumps {feet(jump)}."
    for foe in state.taggers(player):
        if (theirs := scene.jump_inches(foe)) >= jump:
            return (
                "To escape upwards you must jump higher than your foe: "
                f"{player.name} jumps {feet(jump)}, and {foe.name} {feet(theirs)}."
            )
    return ""


def retreat(state: State, player: Character, action: Retreat, table: Table) -> None:
    """Each faster foe takes a free attack or follows. High ground close by needs no speed."""
    say(table, f"{player.name} {'makes for the high ground' if action.high else 'turns to run'}.")
    must_run = not action.high or state.fight.plan.far
    followed, scene = False, Scene(state)
    for foe in state.taggers(player):
        able = foe.health and not cannot_strike(state, foe)
        if must_run and able and player.health and scene.mph(foe) > scene.mph(player):
            followed |= _give_chase(state, foe, player, table, can_follow=not action.high)
    if followed:
        player.place = player.own_back
    elif player.health:
        player.retreated = True
        state.break_tags(player)
        say(table, f"{player.name} gets away.")


def check_rejoin(state: State, player: Character, action: Rejoin) -> None:
    if not (player.retreated or player.away):
        raise Refused(f"{player.name} has not left the fight.", public=True)


def rejoin(state: State, player: Character, action: Rejoin, table: Table) -> None:
    player.retreated = player.away = False
    if not state.battle:
        say(table, f"{player.name} is back with the party.")
        return
    player.place = player.own_back
    say(table, f"{player.name} comes back, in the back row.")


def _follow(foe: Enemy, player: Character, table: Table) -> None:
    foe.place = player.own_back
    say(table, f"{foe.name} is faster, and follows: {player.name} is still in the fight.")


def _give_chase(
    state: State, foe: Enemy, player: Character, table: Table, *, can_follow: bool
) -> bool:
    """Returns whether it follows. The GM's order goes before its habit."""
    order = state.fight.orders.pop(foe.name, None)
    if isinstance(order, Pass):
        return False
    follows = isinstance(order, Follow) if order else foe.follows
    if follows and can_follow and not forbidden(state, foe, "cannot move"):
        return table.attempt(foe.name, Follow(), lambda: _follow(foe, player, table))
    say(table, f"{foe.name} is faster, and takes a free attack.")
    scene = Effects(state, table)
    borne = borne_by(scene, (foe, player))
    too_close = foe.weapon and foe.weapon.ranged and not reaches(foe, foe.weapon, player)
    free_attack(scene, foe, player, None if too_close else foe.weapon)
    tick(scene, borne)
    return False
