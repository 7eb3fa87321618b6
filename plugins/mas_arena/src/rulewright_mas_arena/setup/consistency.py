"""What must hold between the values of a state, after the GM has edited one."""

from collections.abc import Iterator

from rulewright import Names
from rulewright.toolkit.references import check_marks, refuse_first

from ..combat.choices import uses_in
from ..state import State


def check_state(state: State) -> None:
    areas = Names(state.areas)
    for player in state.players.values():
        player.area = areas.same(player.area) or player.area
    check_marks(state)
    refuse_first(_problems(state, areas))


def _problems(state: State, areas: Names) -> Iterator[str]:
    for player in state.players.values():
        if player.area not in state.areas:
            yield areas.missing(player.area, "area")
        yield from player.problems()
    if len(areas.values) < len(state.areas):
        yield "an area would be on the ring twice."
    named = [*state.out, *state.plans]
    for duel in state.duels:
        named += [*duel.order, *(seat for a in duel.hanging for seat in (a.source, a.target))]
        if duel.up not in duel.order or state.phase != "duels":
            yield "a duel must have the turn of one of its players, in the phase `duels`."
    for seat, plan in state.plans.items():
        for use in uses_in(plan.parts):
            named += use.targets
            if seat in state.players and use.skill not in state.players[seat].skills:
                yield f"{seat} has posted {use.skill}, and must have that skill."
    if len(state.players) < 2 or not set(named) <= set(state.players):
        yield "that would name somebody who is not in the game."
