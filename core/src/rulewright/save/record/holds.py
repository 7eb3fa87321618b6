"""New posts that must wait for the GM, and the actions of the GM that settle a waiting post."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

from ...kernel.action import Action
from ...kernel.errors import NotYet, Refused
from ...kernel.seats import GM, Seat
from ..schema import SEEN_BY_ALL
from ..store import Store
from ..times import MINUTE, moment_of, when
from .inputs import START, UNSETTLED, Input, Inputs, Place, Ruling

OUT_OF_ORDER = Ruling("late", "It came too late: it would change what players have been told.")


class Holds:
    def __init__(
        self,
        store: Store,
        inputs: Inputs,
        first: Place,
        late_before: datetime | None,
        played_up_to: Place,
    ) -> None:
        self.game, self.inputs = store.game, inputs
        self._first, self._late_before, self._played_up_to = first, late_before, played_up_to
        self._played_from = min(first, played_up_to)

    def reason_to_hold(self, post: Input, actions: Sequence[Action]) -> Ruling | None:
        """For a new post."""
        if act := self._act_that_covers(post, actions):
            reason = f'"{act.words[0]}" was entered for its author at {when(act.time)}.'
            return Ruling("acted", f"{reason} Accept it if this post counts as well.")
        if post.place <= self._played_up_to:
            return OUT_OF_ORDER
        if self._late_before and post.time < self._late_before and self._is_legal(post, actions):
            return _late(post, self._late_before)
        return None

    def behind_a_sealed_step(self, post: Input) -> Ruling | None:
        """The steps of save format 1 are never wound back, so a post cannot go before one."""
        time = _end_of_minute(post.time)
        if any(time < self._last_sealed.get(seat, time) for seat in (None, post.seat)):
            return Ruling("late", "It is older than a step that was saved by release 0.1.0.")
        return None

    @cached_property
    def _last_sealed(self) -> dict[Seat | None, datetime]:
        """The time of each player's last such step, and under None, of the last that all saw."""
        last: dict[Seat | None, datetime] = {}
        for act in self.inputs.after(self._played_from, "kind = 'act' AND status = 'sealed'"):
            if act.seat != GM and act.words[0]:
                last[act.seat] = act.time
            if SEEN_BY_ALL in act.words:
                last[None] = act.time
        return last

    def _is_legal(self, post: Input, actions: Sequence[Action]) -> bool:
        try:
            for action in actions[:1]:
                self.game.check(post.seat or GM, action, post.time)
        except NotYet:
            return True
        except Refused:
            return False
        return True

    @cached_property
    def _later_acts(self) -> dict[Seat | None, list[Input]]:
        acts: dict[Seat | None, list[Input]] = {}
        since = self._first[0] - MINUTE, START[1]
        for act in self.inputs.after(since, "kind = 'act' AND status IN ('applied', 'sealed')"):
            acts.setdefault(act.seat, []).append(act)
        return acts

    def _act_that_covers(self, post: Input, actions: Sequence[Action]) -> Input | None:
        """An action that was entered for the author, at or after the post, and may be the same."""
        acts = self._later_acts.get(post.seat, [])
        words = [str(action) for action in actions] if acts else []
        for act in acts:
            if act.words[0] in words and act.time >= post.time.replace(second=0, microsecond=0):
                acts.remove(act)
                return act
        return None

    def waiting_post_before(self, act: Input) -> Input | None:
        """The latest post of this round by the same player that waits for the GM."""
        opened = self.game.table.record.round_opened
        found = self.inputs.select(
            f"{UNSETTLED} AND moment >= ? AND (moment, rank) < (?, ?) AND seat = ?"
            " AND kind = 'post' AND status != 'early' ORDER BY moment DESC, rank DESC LIMIT 1",
            *(moment_of(opened) if opened else START[0], *act.place, act.seat),
        )
        return found[0] if found else None

    def could_stand_for(self, act: Input, post: Input, *, took_turn: bool) -> bool:
        """A vote does not stand for an unclear night action, and V/LA stands for neither."""
        verb = act.words[0].partition(" ")[0]
        if any(guess.partition(" ")[0] == verb for guess in post.verdict.guess):
            return True
        theirs = self.game.rules.actions_for(act.seat or GM)
        kinds = [kind for kind in theirs if kind.verb == verb]
        has_secrets = any(kind.secret for kind in theirs)
        if act.seat == GM or (has_secrets and any(kind.secret != post.private for kind in kinds)):
            return False
        return took_turn or not (post.verdict.guess or any(kind.timeless for kind in kinds))


def _late(post: Input, opened: datetime) -> Ruling:
    time = when(opened.astimezone(post.time.tzinfo))
    return Ruling("late", f"It is late: the round that it belongs to was over by {time}.")


def _end_of_minute(time: datetime) -> datetime:
    """A time with no seconds stands for the whole of its minute."""
    return time if time.second else time.replace(second=59, microsecond=999_999)
