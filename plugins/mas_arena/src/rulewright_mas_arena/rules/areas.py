"""The ring of areas, and the Connections made by crossing on it (Handbook 2.4)."""

import re
from collections.abc import Collection, Iterator
from colorsys import rgb_to_hsv

from rulewright import EVERYONE, Message, Seat, Table

from ..combat.battlefield import neighbours
from ..combat.events import Moved
from ..combat.stage import FightStage
from ..state import State

CONNECTS_FROM = 71
"""On 1d100."""
RED, VIOLET = 400, 789
VIOLET_HUE = 270


def move_players(state: State, table: Table) -> dict[Seat, str]:
    """Makes this chapter's moves. Returns where each mover came from."""
    stage, origins = FightStage(state, table), {}
    for player in state.seated:
        plan = state.plans.get(player.id)
        if not plan or plan.move not in state.areas or plan.move == player.area:
            continue
        is_near = plan.move in neighbours(state.areas, player.area)
        if stage.modifiers(player, "cannot move", "cannot act") or not (
            is_near or stage.has(player, "leap")
        ):
            table.tell(Message(f"{player.id} cannot get to {plan.move}."), to=EVERYONE)
        else:
            origins[player.id], player.area = player.area, plan.move
            table.tell(Moved(player.id, player.area), to=EVERYONE)
    for creature in state.standing:
        if (master := state.master_of(creature.id)) in origins and master:
            creature.area = state.players[master].area
    for seat in origins:
        stage.arrive(state.players[seat])
    return origins


def connections(
    state: State, origins: dict[Seat, str], busy: Collection[Seat], table: Table
) -> Iterator[list[Seat]]:
    """The pairs who swapped areas and connect, each with the one who starts first."""
    free = [seat for seat in origins if seat not in busy and seat not in state.out]
    while free:
        seat = free.pop(0)
        crossing = (state.players[seat].area, origins[seat])
        for other in [o for o in free if (origins[o], state.players[o].area) == crossing]:
            purpose = f"a Connection of {seat} and {other} ({CONNECTS_FROM} or more)"
            if table.roll("1d100", purpose, kind="chance").total >= CONNECTS_FROM:
                free.remove(other)
                light = roll_colour("the Connection's colour", table)
                yield sorted((seat, other), key=lambda s: abs(state.players[s].colour - light))
                break


def close_an_area(state: State, table: Table) -> tuple[str | None, str]:
    """Returns the area that closed, if one could, and the one that its players went to."""
    if len(state.areas) == 1:
        return None, state.areas[0]
    closed = table.pick(state.areas)
    refuge = neighbours(state.areas, closed)[-1]
    state.areas.remove(closed)
    for player in state.players.values():
        if player.area == closed:
            player.area = refuge
    return closed, refuge


def roll_colour(purpose: str, table: Table) -> int:
    return table.roll(f"1d{VIOLET - RED + 1} + {RED - 1}", purpose, kind="chance").total


def frequency(colour: str) -> float:
    """A colour in THz. Hues from red to violet map evenly; a purple goes to the nearer end."""
    if number := re.fullmatch(r"(\d{3}(?:\.\d+)?) ?(?:THz)?", colour, re.I):
        if RED <= float(number[1]) <= VIOLET:
            return float(number[1])
    elif match := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", colour, re.I):
        digits = match[1] if len(match[1]) == 6 else "".join(2 * digit for digit in match[1])
        hue = 360 * rgb_to_hsv(*(channel / 255 for channel in bytes.fromhex(digits)))[0]
        if hue > VIOLET_HUE:
            return VIOLET if hue - VIOLET_HUE < 360 - hue else RED
        return RED + (VIOLET - RED) * hue / VIOLET_HUE
    raise ValueError(
        f'"{colour}" is not a colour. Write hex ("#ff8800"), or {RED} to {VIOLET} THz.'
    )
