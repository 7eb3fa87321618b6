"""The fewest actions that show a fault."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from ..kernel.errors import InputError, Refused
from .failure import Failure, Remedy, crashes_as_failures
from .leaks import Leaks
from .positions import parts_of
from .trial import Case, GameTrial

_WORK = 1500
"""What each of the two searches may spend, in steps and looks. It is no time, so results repeat."""
_VIEWERS = 8


def shrunk(case: Case, failure: Failure) -> Failure:
    """Cuts actions out, and then tries every shorter game, for as long as the work allows."""
    if failure.remedy is Remedy.ENDLESS:
        return failure
    search = _Search(case, failure)
    search.cut()
    search.widen()
    return search.best


class _Search:
    def __init__(self, case: Case, failure: Failure) -> None:
        self.case, self.best, self.work = case, failure, 0

    def cut(self) -> None:
        self.work, size = _WORK, len(self.best.actions)
        while size and self.work > 0:
            start = len(self.best.actions) - size
            while start >= 0 and self.work > 0:
                actions = self.best.actions
                self.replay([*actions[:start], *actions[start + size :]])
                start = min(start, len(self.best.actions)) - size
            # Taking out a whole round keeps the order of turns, so every small size is tried.
            size = size // 2 if size > 12 else size - 1

    def widen(self) -> None:
        self.work = _WORK
        queue: deque[list[str]] = deque([[]])
        while queue and len(queue[0]) < len(self.best.actions) and self.work > 0:
            if trial := self.replay(queue.popleft()):
                queue += (
                    [*trial.actions, f"{name}: {trial.words(move)}"]
                    for name in trial.game.waiting_on
                    for move in trial.moves(name)
                )

    def replay(self, actions: Sequence[str]) -> GameTrial | None:
        """Plays those of the actions that are still legal. Returns the trial if all is well."""
        self.work -= len(actions) + _VIEWERS
        trial = GameTrial(self.case, self.best.seed, Leaks(self.case.reveals))
        try:
            with crashes_as_failures():
                trial.begin()
                for action in actions:
                    with suppress(Refused, InputError):
                        trial.step(*parts_of(action))
                trial.inspect_closely(_VIEWERS)
        except Failure as failure:
            if failure.remedy is self.best.remedy and len(trial.actions) < len(self.best.actions):
                failure.seed, failure.actions, self.best = trial.seed, trial.actions, failure
            return None
        return trial
