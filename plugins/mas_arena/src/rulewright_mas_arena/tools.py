"""Calculators, which need no game."""

import re
from typing import Annotated

from rulewright import Grid, InputError, Report, Text

from .combat import properties
from .combat.properties import PROPERTIES, properties_named
from .rules.duel import duel_points


def matchup(
    move: Annotated[str, "The move's properties, such as Firearm,Water"] = "",
    target: Annotated[str, "The target's properties."] = "",
) -> Report:
    """The factor for a move on a target; with no arguments, the whole chart.

    Example: rulewright mas-arena matchup Firearm,Water Fire
    """
    if not move and not target:
        return _chart()
    own, other = (properties_named(re.findall(r"[^,;/+\s]+", side)) for side in (move, target))
    if not (0 < len(own) <= 3 and 0 < len(other) <= 3):
        raise InputError("Give one to three properties a side, as in: matchup Firearm,Water Fire")
    net, factor, _ = properties.matchup(own, other)
    words = f"{'/'.join(own)} on {'/'.join(other)}: net {net:g}, factor {float(factor):g}"
    if not factor:
        words += " (immune)"
    return Report([Text(words)], {"net": net, "factor": float(factor)})


def dp(
    *,
    turns: Annotated[int, "How many turns the duel had."],
    dealt: Annotated[int, "Damage dealt."] = 0,
    taken: Annotated[int, "Damage taken."] = 0,
    double: Annotated[bool, "It was a Double Duel."] = False,
    connection: Annotated[bool, "It was a Connection Duel."] = False,
) -> Report:
    """The DP that one duel gives.

    Example: rulewright mas-arena dp --turns 7 --dealt 95 --taken 61
    """
    if min(turns, dealt, taken) < 0:
        raise InputError("--turns, --dealt and --taken are 0 or more.")
    points = duel_points(turns, dealt, taken, double=double, connection=connection)
    return Report([Text(f"{points} DP")], {"dp": points})


def _chart() -> Report:
    chart = {
        move: {target: float(properties.matchup([move], [target]).factor) for target in PROPERTIES}
        for move in PROPERTIES
    }
    rows = [
        [move, *(f"{f:g}" if f != 1 else "·" for f in row.values())] for move, row in chart.items()
    ]
    title = "Factors for a move (down) on a target (across)"
    return Report([Grid(("", *PROPERTIES), rows, title)], {"chart": chart})
