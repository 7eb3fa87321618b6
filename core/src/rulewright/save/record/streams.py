"""Which stream of dice a step gets, when steps are not made in order.

A step that is played again keeps its dice, and a late roll takes dice that have not been used.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ...game.game import Game
from ...kernel.table import Table
from ..steps import Step


class Streams:
    def __init__(self, game: Game) -> None:
        self._unused = dict(game.table.record.streams)
        self._kept: dict[tuple[int | None, str], list[int]] = defaultdict(list)
        self._input: int | None = None

    def keep(self, steps: Iterable[Step]) -> None:
        """These steps are about to be played again."""
        for step in steps:
            for owner, number in step.streams.items():
                self._kept[step.input, owner].append(number)

    def prepare(self, table: Table, input: int | None) -> None:
        """The next step comes from this input."""
        self._input = input
        table.number_stream = self._number

    def _number(self, owner: str) -> int:
        if kept := self._kept.get((self._input, owner)):
            return kept.pop(0)
        number = self._unused.get(owner, 0)
        self._unused[owner] = number + 1
        return number

    @contextmanager
    def all_or_nothing(self, game: Game) -> Iterator[None]:
        """Steps that are taken back here have used no dice."""
        unused = dict(self._unused)
        try:
            with game.all_or_nothing():
                yield
        except Exception:
            self._unused = unused
            raise
