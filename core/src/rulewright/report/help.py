"""How a seat's actions are written."""

from collections.abc import Iterable, Iterator

from ..blocks import Block, Text
from ..game.game import Game
from ..game.parser import usage
from ..kernel.action import Action, slots_of
from ..kernel.names import summary_of


def verb_help(game: Game, name: str) -> list[Block]:
    kinds = dict.fromkeys(_with_parts(game.rules.actions_for(game.seat(name))))
    lines = (f"{usage(kind)}\n    {summary_of(kind)}" for kind in kinds if kind.__doc__)
    return [Text("\n".join(lines), "code")]


def _with_parts(kinds: Iterable[type[Action]]) -> Iterator[type[Action]]:
    for kind in kinds:
        yield kind
        for slot in slots_of(kind):
            yield from _with_parts(part for part in slot.actions if part.verb or not slot.keyword)
