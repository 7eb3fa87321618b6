"""What must hold between the values of a state, after the GM has edited one."""

from collections.abc import Iterator

from rulewright import Names, Refused

from ..combat.choices import uses_in
from ..state import State


def check_state(state: State) -> None:
    areas = Names(state.areas)
    for player in state.players.values():
        player.area = areas.same(player.area) or player.area
    for problem in _problems(state, areas):
        raise Refused(problem)


def _problems(state: State, areas: Names) -> Iterator[str]:
    for seat, player in state.players.items():
        if player.id != seat:
            yield "a name is fixed here. To change a player's, use: act GAME gm replace OLD NEW"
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
