"""A mission: fights in a row, for every character who can stand."""

from rulewright import EVERYONE, Message, Refused, Seat, Table

from ..sheets.catalogue import foes_in
from ..state import State
from .fights import open_fight
from .health import health


def scene_is_due(state: State) -> bool:
    return not state.fights and state.scenes_won < len(state.mission)


def squad(state: State) -> list[Seat]:
    return [seat for seat in state.active if health(state, seat)]


def check_scene(state: State) -> None:
    if not squad(state):
        raise Refused(
            "Nobody can go on the mission. Heal a character, or let one join.", public=True
        )


def open_scene(state: State, table: Table) -> None:
    scene = state.mission[state.scenes_won]
    heading = f"Scene {state.scenes_won + 1} of {len(state.mission)}: {scene.name}."
    table.tell(Message(f"{heading} {scene.description}".strip()), to=EVERYONE)
    sides = squad(state), foes_in(scene.foes, state.foes)
    open_fight(state, sides, scene.distance, scene.aboard, table, scene.name)
