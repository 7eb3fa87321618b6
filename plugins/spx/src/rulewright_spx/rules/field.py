"""Front and back rows: moving, jumping, and staying by a body."""

from typing import Literal

from rulewright import Refused, Table

from ..actions import Jump, Move, Stay
from ..events import say
from ..gear import Weapon
from ..sheets import Character, Fighter, Place
from ..state import State
from ..vocabulary import feet, refuse
from .attacks import free_attack
from .conditions import cannot_strike
from .effects import Effects
from .scene import Scene

JUMP_RISK = 50
ROWS: tuple[Literal["front", "back", "across"], ...] = ("front", "back", "across")


def guards(state: State, fighter: Fighter) -> list[Fighter]:
    """The foes who keep a fighter from their back row."""
    return [foe for foe in state.foes(fighter) if foe.place == "middle"]


def easiest(scene: Scene, guards: list[Fighter]) -> Fighter:
    return min(guards, key=lambda guard: (scene.jump_inches(guard), guard.height))


def close_weapon(fighter: Fighter) -> Weapon | None:
    """What they strike with at melee range."""
    return fighter.weapon if fighter.weapon and not fighter.weapon.ranged else None


def go(scene: Effects, fighter: Fighter, place: Place) -> None:
    fighter.place = place
    where = {"middle": "to the front", fighter.own_back: "to the back row"}
    say(scene.table, f"{fighter.name} moves {where.get(place, 'in among the other back row')}.")
    if scene.state.battle:
        scene.moved(fighter)


def step_to(scene: Effects, foe: Fighter, place: Place) -> None:
    """An enemy's move, which passes the action hooks as a player's does."""
    row = next(row for row in ROWS if _place(foe, row) == place)
    scene.table.attempt(foe.name, Move(row=row), lambda: go(scene, foe, place))


def leap(scene: Effects, jumper: Fighter, guard: Fighter) -> None:
    """A 50% chance of being hit, or none if the jump beats the guard's by the guard's height."""
    clean = scene.jump_inches(jumper) - scene.jump_inches(guard) >= guard.height
    jumps = "jumps clean" if clean else "jumps"
    say(scene.table, f"{jumper.name} {jumps} over {guard.name}, to the back row.")
    jumper.place = jumper.far_back
    if not (clean or cannot_strike(scene.state, guard)):
        purpose = f"a jump ({JUMP_RISK}% hit)"
        if scene.table.roll("1d100", purpose, kind="defence", by=jumper.name).total <= JUMP_RISK:
            free_attack(scene, guard, jumper, close_weapon(guard), sure=True)
    scene.moved(jumper)


def check_move(state: State, player: Character, action: Move) -> None:
    if state.battle:
        _check_fresh(player)
        refuse(why_no_move(player, action.row, guards(state, player)))
    elif action.row in ("across", player.row):
        refuse(f"{player.name} will begin in the {player.row} row.")


def why_no_move(player: Character, row: str, barring: list[Fighter]) -> str:
    if _place(player, row) == player.place:
        return f"{player.name} is there already."
    if row == "across" and barring:
        return f"{barring[0].name} bars the way to the back row. Jump, or fell the front row."
    return ""


def move(state: State, player: Character, action: Move, table: Table) -> None:
    """Between fights, it chooses the row to begin in."""
    if state.battle:
        player.moved, player.by_body = True, False
    elif action.row != "across":
        player.row = action.row
    go(Effects(state, table), player, _place(player, action.row))


def check_jump(state: State, player: Character, action: Jump) -> None:
    _check_fresh(player)
    refuse(why_no_jump(Scene(state), player, action.over, guards(state, player)))


def why_no_jump(scene: Scene, player: Character, over: str | None, barring: list[Fighter]) -> str:
    if player.place != "middle":
        return f"{player.name} must be in the front row to jump it."
    if not barring:
        return "Nobody bars the way, so there is no need: move across."
    if not (chosen := _named(over, barring)):
        return f"{over} is not standing in the front row."
    guard = easiest(scene, chosen)
    if (own := scene.jump_inches(player)) > (theirs := scene.jump_inches(guard)):
        return ""
    return (
        f"To pass a row, you must jump higher than the enemy: {player.name} jumps {feet(own)}, "
        f"and {guard.name} {feet(theirs)}."
    )


def jump(state: State, player: Character, action: Jump, table: Table) -> None:
    player.moved, player.by_body = True, False
    guard = easiest(Scene(state), _named(action.over, guards(state, player)))
    leap(Effects(state, table), player, guard)


def check_stay(state: State, player: Character, action: Stay) -> None:
    if not player.by_body:
        raise Refused(f"{player.name} has not just felled an enemy in melee.", public=True)
    if player.place != "middle":
        raise Refused(f"{player.name} is not in the front row, so has no gap to hold.", public=True)


def stay(state: State, player: Character, action: Stay, table: Table) -> None:
    """Character deaths: staying by the body brings the back row into reach."""
    player.place, player.by_body = player.far_back, False
    say(table, f"{player.name} stays by the body, within reach of the enemy's back row.")


def _place(player: Fighter, row: str) -> Place:
    if row == "front":
        return "middle"
    return player.own_back if row == "back" else player.far_back


def _check_fresh(player: Character) -> None:
    if player.moved:
        raise Refused(f"{player.name} has moved once this turn, and must act first.", public=True)


def _named(name: str | None, barring: list[Fighter]) -> list[Fighter]:
    return [guard for guard in barring if guard.name == name] if name else barring
