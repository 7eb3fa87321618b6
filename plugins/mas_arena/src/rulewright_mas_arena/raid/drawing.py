"""How a view is drawn."""

from collections.abc import Iterator

from rulewright import Block, Lineup, Text

from ..drawing import prompt_for, show_board, show_sheets, stat_block
from .views import RaidView


def show_raid(view: RaidView) -> Iterator[Block]:
    if prompt := prompt_for(view):
        yield Text(prompt, "prompt")
    rage = "enraged" if view.enraged else f"enrages after chapter {view.limit}"
    yield Lineup([stat_block(view, view.boss, together=True)], f"Phase: {view.boss_phase} ({rage})")
    if threat := view.threat:
        when = f"at the end of chapter {view.chapter}"
        yield Text(f"{threat.skill} hits {threat.area} {when}!", "strong")
    yield from show_board(view, together=True)
    if view.orders:
        yield Text(view.orders)
    yield from show_sheets(view, [*view.players, view.boss, *view.creatures])
