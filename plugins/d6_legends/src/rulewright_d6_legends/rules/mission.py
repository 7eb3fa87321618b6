"""A mission: fights in a row, for every character who can stand."""

from rulewright import Seat, Table

from ..actions import Advance
from ..events import announce, refused
from ..sheets.catalogue import foes_in
from ..state import State
from .fights import fight_numbered, open_fight, play_foes
from .health import health


def scene_is_due(state: State) -> bool:
    return not state.fights and state.scenes_won < len(state.mission)


def squad(state: State) -> list[Seat]:
    return [seat for seat in state.active if health(state, seat)]


def check_advance(state: State, gm: Seat, action: Advance) -> None:
    if action.fight is not None or not scene_is_due(state):
        fight_numbered(state, action.fight)
    elif not squad(state):
        raise refused("Nobody can go on the mission. Heal a character, or let one join.")


def advance(state: State, gm: Seat, action: Advance, table: Table) -> None:
    if scene_is_due(state):
        _open_scene(state, table)
    else:
        play_foes(state, fight_numbered(state, action.fight), table)


def _open_scene(state: State, table: Table) -> None:
    scene = state.mission[state.scenes_won]
    heading = f"Scene {state.scenes_won + 1} of {len(state.mission)}: {scene.name}."
    announce(f"{heading} {scene.description}".strip(), table)
    sides = squad(state), foes_in(scene.foes, state.foes)
    open_fight(state, sides, scene.distance, scene.aboard, table, scene.name)
