"""Playing the record from one place to its end."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from ...dice import DiceError
from ...kernel.action import Action
from ...kernel.errors import InputError, NotYet, Refused
from ...kernel.post import Visit
from ...kernel.seats import GM, Seat
from ..steps import Step
from ..store import Store
from ..times import when
from .holds import Holds
from .inputs import Input, Inputs, Place, Ruling, Verdict
from .joining import whole_turn
from .referee import Judged, NextAction, Referee, verdict_of
from .streams import Streams
from .timeline import Rewinding

_QUEUE = "queue "
_PLAYED = "status != 'sealed' AND kind != 'reminder'"


class Run:
    def __init__(
        self,
        store: Store,
        inputs: Inputs,
        first: Place,
        is_new: Callable[[Input], bool],
        *,
        hold_late: bool = False,
        wind_back: bool = True,
    ) -> None:
        """`first` is the earliest place at which the record has changed.

        A new input other than a post raises if it is refused. With `hold_late`, a new post in a
        finished round waits for the GM. Without `wind_back`, so does any that is out of order.
        """
        self.store, self.game, self.inputs, self.is_new = store, store.game, inputs, is_new
        streams = Streams(self.game)
        self.referee = Referee(store, inputs, streams)
        self.timeline = Rewinding(store, first if wind_back else None)
        self.comparison = self.timeline.comparison
        streams.keep(self.comparison.old_steps)
        self._first = first
        self._played_up_to = self.timeline.place
        late_before = self.comparison.round_opened if hold_late else None
        self.holds = Holds(store, inputs, first, late_before, self._played_up_to)
        self.changed: dict[int, tuple[Verdict | None, Input]] = {}
        """By key, each input that is new or now comes out otherwise, with its old verdict."""
        self.settled: list[Input] = []
        self.talk = 0
        self.strangers: Counter[str] = Counter()
        self._visits: list[Visit] = []
        self._parts: dict[int, Input] = {}
        """By key, the lines still to come that have been played with an earlier one: that one."""

    def play(self) -> None:
        timeline = self.timeline
        just_before = self._first[0], self._first[1] - 1e-7
        for item in self.inputs.after(min(timeline.place, just_before), _PLAYED):
            place = item.place
            if place <= self._played_up_to and not self.is_new(item):
                continue
            if timeline.stretch_is_full and not self._parts:
                self._take_attendance()
                timeline.end_stretch()
            self._play(item)
            timeline.passed(place)
        self._take_attendance()
        for key, words in timeline.early.values():
            waiting = self.inputs.by_key(key)
            if waiting.verdict.status != "early":
                verdict = Verdict("early", "It waits for its turn.", False, tuple(words))
                self._conclude(waiting, Judged(verdict))
        timeline.end()
        for key, (old, item) in list(self.changed.items()):
            if old and (old.status, old.made) == (item.verdict.status, item.verdict.made):
                del self.changed[key]  # It changed on the way, and then changed back.

    def _play(self, item: Input) -> None:
        before = item.seat, item.ruling
        if item.kind == "post":
            judged = self._post(item)
        else:
            self._take_attendance()
            judged = self._command(item)
        if judged.verdict.status == "early":
            self._keep_for_turn(item, judged.verdict.guess)
        self._conclude(item, judged, changed=before != (item.seat, item.ruling))
        if judged.steps and self.timeline.early:
            self._take_early_posts(item)

    def _post(self, item: Input) -> Judged:
        assert item.post is not None
        seat = self.referee.authors.seat_of(item.post.author)
        if seat is None and self.is_new(item):
            self.strangers[str(item.post.author)] += 1
        if seat and not item.private and not (item.ruling and item.ruling.kind == "deleted"):
            edited = "edited" in item.post.about or bool(item.ruling and item.ruling.original)
            self._visits.append(Visit(seat, item.time, edited))
        if first := self._parts.pop(item.key, None):
            return Judged(Verdict("dealt_with", f"It is part of the turn in post {first.number}."))
        words = item.post
        if seat and "goes_on" in words.about:
            read = partial(self.referee.found_in, item, seat=seat)
            words, parts = whole_turn(item, self.inputs, read)
            self._parts.update((part.key, item) for part in parts)
        if item.ruling and item.ruling.is_the_gms:
            return self.referee.ruled(item, item.ruling)
        if seat or item.verdict.status not in ("applied", "unfit"):
            item.seat = seat
        return self.referee.post(item, words, seat, self._hold)

    def _hold(self, item: Input, actions: Sequence[Action]) -> Ruling | None:
        reason = self.holds.reason_to_hold(item, actions) if self.is_new(item) else None
        return reason or self.holds.behind_a_sealed_step(item)

    def _command(self, item: Input) -> Judged:
        try:
            if item.ruling:
                return self.referee.ruled(item, item.ruling)
            if item.kind == "edit":
                return self.referee.edit(item)
            if item.kind == "update":
                judged = self.referee.update(item, self.timeline.setup)
                self.timeline.setup = int(item.words[0])
                return judged
            return self._act(item)
        except (Refused, InputError, DiceError) as error:
            if self.is_new(item):
                raise
            return Judged(Verdict("unfit", str(error), public=False))

    def _act(self, item: Input) -> Judged:
        if not self.is_new(item):
            return self.referee.act(item)
        waiting = self.holds.waiting_post_before(item)
        was_up = waiting is not None and self._is_up(item.seat)
        judged = self.referee.act(item)
        if judged.verdict.made and item.kind == "act":
            item.words = [judged.verdict.made[0].action]
        took_turn = was_up and not self._is_up(item.seat)
        if waiting and self.holds.could_stand_for(item, waiting, took_turn=took_turn):
            done = [(step.seat, step.action) for step in waiting.verdict.made]
            waiting.ruling = Ruling("dealt_with", "The GM acted for its author.", done)
            waiting.verdict = Verdict("dealt_with", waiting.ruling.reason)
            self.inputs.change(waiting)
            self.changed.pop(waiting.key, None)
            self.settled.append(waiting)
        return judged

    def _is_up(self, seat: Seat | None) -> bool:
        return not self.game.outcome and seat in self.game.ruleset.waiting_on(self.game.state)

    def _conclude(self, item: Input, judged: Judged, *, changed: bool = False) -> None:
        """Writes down an input's steps, and its verdict if that is not the one that it had."""
        for step in judged.steps:
            self.timeline.write(step)
        old, new = item.verdict, _no_longer_fitting(item.verdict, judged.verdict)
        is_new = self.is_new(item)
        if is_new and new.status == "talk":
            self.talk += 1
        if changed or new != old:
            item.verdict = new
            if new.status == "unfit" and item.number is None:
                item.number = self.inputs.new_number(private=True)
            if changed or item.post is None or new.status == "unfit":
                self.inputs.change(item)
            else:
                self.inputs.change_verdict(item)
        if item.key in self.changed:
            self.changed[item.key] = self.changed[item.key][0], item
        elif is_new and (new.status not in ("talk", "stranger") or old.status != "talk"):
            self.changed[item.key] = (old if old.status != "talk" else None), item
        elif not is_new and (new.status, new.made) != (old.status, old.made):
            self.changed[item.key] = old, item

    # Posts that came before their author's turn.

    def _keep_for_turn(self, item: Input, words: Sequence[str]) -> None:
        """A seat has one place to wait in. A post that joins a queue has a place of its own."""
        assert item.seat is not None
        verb, kinds = words[0].partition(" ")[0], self.game.rules.actions_for(item.seat)
        queues = any(kind.joins_queue for kind in kinds if kind.verb == verb)
        place = f"{_QUEUE}{item.key}" if queues else item.seat
        if replaced := self.timeline.early.get(place):
            verdict = Verdict("dealt_with", "Its author sent another action for that turn.", False)
            self._conclude(self.inputs.by_key(replaced[0]), Judged(verdict))
        self.timeline.early[place] = item.key, list(words)

    def _take_early_posts(self, cause: Input) -> None:
        early = self.timeline.early
        while any(self._take_early(place, cause) for place in list(early)):
            pass

    def _take_early(self, place: str, cause: Input) -> bool:
        """Returns whether the post in that place has stopped waiting."""
        if not (self.game.outcome or place.startswith(_QUEUE) or self._is_up(Seat(place))):
            return False
        key, actions = self.timeline.early[place]
        item = self.inputs.by_key(key)
        seat = item.seat
        assert seat is not None
        try:
            # A name that has gone may now be the beginning of another, and is no longer meant.
            meant = self.game.check(seat, self.game.named(actions[0]), cause.time)[1]
            if str(meant) != actions[0]:
                raise Refused("What it names is no longer there.")
            judged = self.referee.carry_out(
                item, [NextAction(seat, a) for a in actions], cause.time
            )
        except NotYet:
            return False
        except Refused as refusal:
            reason = f"When its turn came, at {when(cause.time)}: {refusal.reason}"
            judged = Judged(verdict_of(refusal)._replace(status="unfit", reason=reason))
        del self.timeline.early[place]
        self._conclude(item, judged)
        return True

    def _take_attendance(self) -> None:
        """For a ruleset with rules about who has posted when: the GM's steps that note it down."""
        visits, self._visits, game = self._visits, [], self.game
        notes = game.ruleset.attendance(game.state, visits) if visits else None
        for action, time in list(notes or ()):
            with suppress(Refused):
                self.referee.streams.prepare(game.table, None)
                game.step(*game.check(GM, action, time), time)
                self.timeline.write(Step.just_made(game, "act", GM, str(action)))


def _no_longer_fitting(old: Verdict, new: Verdict) -> Verdict:
    """What had been applied and now is not must never be lost from sight."""
    if old.status not in ("applied", "unfit") or new.status not in _NOT_APPLIED:
        return new
    was = old.guess or tuple(step.action for step in old.made if not step.aside)
    reason = new.reason or _NOT_APPLIED[new.status]
    return new._replace(status="unfit", reason=reason, guess=new.guess or was)


_NOT_APPLIED = {
    "refused": "",
    "unclear": "",
    "unread": "",
    "talk": "It no longer reads as an action.",
    "stranger": "Its author no longer held a seat by then.",
}
