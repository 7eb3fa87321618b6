"""The two ways in which Mafia uses dice."""

from collections.abc import Sequence
from typing import TypeVar

from rulewright import GM, Audience, Seat, Table

_T = TypeVar("_T")


def chance(percent: int, purpose: str, seat: Seat, table: Table) -> bool:
    words = f"{purpose} ({percent} or less)"
    return table.roll("1d100", words, kind="chance", by=seat, under=True).total <= percent


def draw(
    choices: Sequence[_T], purpose: str, table: Table, by: Seat | None = None, to: Audience = GM
) -> _T:
    """One of the choices, by a roll that the log shows. A house rule's bonus cannot overshoot."""
    total = table.roll(f"1d{len(choices)}", purpose, kind="chance", by=by, to=to).total
    return choices[min(max(total, 1), len(choices)) - 1]
