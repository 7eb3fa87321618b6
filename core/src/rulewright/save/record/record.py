"""One command's work on the record: put something in, and play on from there."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from ...game.verbs import Alias
from ...kernel.action import Advance
from ...kernel.errors import InputError, Refused, Unclear
from ...kernel.names import fold, listed
from ...kernel.seats import GM
from ...kernel.setup import Setup
from ...kernel.table import ReadingOptions
from ...report.done import Done, NeedsRewrite, Reading
from ...report.looks import reminders
from ..store import Store
from . import inbox
from .holds import OUT_OF_ORDER
from .inputs import START, UNSETTLED, Input, Inputs, Place, Ruling, Verdict
from .intake import Intake
from .run import Run
from .spool import Spool
from .telling import tell

_MOST_TRIED_SINGLY = 20
"""Of late posts that together change too much, so many are tried one by one."""


class _Unsettles(Exception):
    """Takes back a run that would change what players were told."""


class Record:
    def __init__(self, store: Store, done: Done, *, rewrite: bool) -> None:
        self.store, self.game, self.inputs = store, store.game, Inputs(store)
        self.done, self.rewrite = done, rewrite
        self.summary = ""
        """What undo and verify call the command. It stays empty if nothing has changed."""

    # What the GM types.

    def _set_time(self, item: Input, at: datetime | None) -> None:
        """An input with no time takes the later of now and the newest input's."""
        if at is not None:
            item.time, item.zoned = self.game.zoned(at) or at, at.tzinfo is not None
        elif (newest := self.inputs.newest()) and newest[0] > item.time:
            item.time, item.zoned = newest

    def act(self, name: str, words: str, at: datetime | None, dice: list[int] | None) -> None:
        seat = self.game.seat(name)
        item = Input("act", datetime.now(UTC), True, seat, [words], dice)
        if seat == GM and (alias := self._alias_in(words)):
            item.kind, item.words, at = "alias", alias, None
        advancing = seat == GM and fold(words).startswith(Advance.verb)
        before = inbox.reminders_for(self.inputs, self.game) if advancing else []
        self.put(item, at)
        if advancing and self.done.posts:  # Some of those that waited may have been taken.
            self._count_waiting()
        else:
            self.done.reminders = before
        self.summary = f"{seat}: {self.inputs.by_key(item.key).words[0]}"
        if not any(
            entry.to is None for entries, _ in self.done.segments[0].steps for entry in entries
        ):
            self.done.recorded = self.summary

    def update(self, setup: Setup, at: datetime | None) -> None:
        item = Input("update", datetime.now(UTC), True, GM, [str(self.store.command)])
        self._set_time(item, at)
        if self.inputs.select("live AND moment > ? AND kind = 'update'", item.place[0]):
            raise InputError("--at: an update cannot go before another. Undo that one first.")
        self.store.add_setup(setup)
        self.summary = "update of the setup"
        self.put(item, at)

    def _alias_in(self, words: str) -> list[str] | None:
        """An alias is for a person, who may since have left their seat."""
        typed = fold(words).removeprefix(Alias.verb)
        if typed == fold(words) or not isinstance(alias := self.game.check(GM, words)[1], Alias):
            return None
        holder = self.game.roster.holders[alias.name]
        names = [name for name in (holder.name, *holder.former) if typed.startswith(fold(name))]
        return [str(alias), max(names, key=len, default=holder.name), alias.other]

    def put(self, item: Input, at: datetime | None) -> None:
        """Adds what the GM has typed, or raises its refusal."""
        self._set_time(item, at)
        options, roster = self.game.table.record.options, self.game.roster
        item.verdict = Verdict("applied")
        self.inputs.add([item])
        self._play(item.place, lambda other: other.key == item.key)
        known = {name for holder in roster.holders.values() for name in holder.aliases}
        if item.kind == "alias":
            names = {item.words[2]}
        elif item.kind == "update":
            names = {n for h in self.game.roster.holders.values() for n in h.aliases} - known
        else:
            names = set()
        places = [*self._retime(options), *self._first_mention(names)]
        if places:
            self._play(min(places), lambda other: False)

    def _retime(self, old: ReadingOptions) -> list[Place]:
        """The options for reading hold for the whole record. Returns the places that change."""
        new = self.game.table.record.options
        places = []
        for item in (
            list(self.inputs.after(START, "NOT zoned OR kind = 'post'")) if new != old else ()
        ):
            time, about = item.time, item.post.about if item.post else {}
            if new.day_first not in (old.day_first, None) and "ambiguous_date" in about:
                time = time.replace(month=time.day, day=time.month)
            if new.timezone != old.timezone and not item.zoned:
                time = time.replace(tzinfo=ZoneInfo(new.timezone))
            by_proxy = new.proxies != old.proxies and item.post and item.post.author.is_proxy
            if by_proxy or time.isoformat() != item.time.isoformat():
                before, item.time = item.place, time
                self.inputs.change(item)
                if item.verdict.status != "sealed":
                    places += [before, item.place]
        return places

    def _first_mention(self, names: set[str]) -> list[Place]:
        """A new name matters from the first post that is by it, or has it, or was not clear."""
        if not names:
            return []
        folded = [fold(name) for name in names]
        unclear = [
            i for i in inbox.waiting(self.inputs, self.game) if i.verdict.status == "unclear"
        ]
        opened = self.game.table.record.round_opened
        places = [item.place for item in unclear if not opened or item.time >= opened]
        for item in self.inputs.after(START, "kind = 'post' AND status != 'sealed'"):
            assert item.post is not None
            people = (item.post.author, *item.post.mentions)
            text = fold(" ".join([item.post.text, *(name for p in people for name in p[:3])]))
            if any(name in text for name in folded):
                return [*places, item.place]
        return places

    # Rulings.

    def rule(self, numbers: Sequence[int], actions: Sequence[str] | None) -> None:
        """`actions` is what they meant: none for talk, and None for the guess."""
        items = [self._numbered(number) for number in numbers]
        changed = [changed for item in items for changed in self._rule_on(item, actions)]
        ruled = [item.key for item in items]
        how = "accept" if actions is None else "; ".join(actions) or "ignore"
        self.summary = (
            f"rule on {listed([f'post {i.number} by {i.seat or GM}' for i in items])}: {how}"
        )
        if places := [item.place for item in changed if item.kind != "reminder"]:
            self._play(min(places), lambda item: False)
        for key in ruled:
            item = self.inputs.by_key(key)
            if item.verdict.status in ("unfit", "refused", "unclear"):
                kind = Unclear if item.verdict.status == "unclear" else Refused
                reason = self.game.named(item.verdict.reason)
                raise kind(f"Post {item.number}, in the game as it stood then: {reason}")
            if all(post.number != item.number for post in self.done.posts):
                self.done.posts.append(inbox.as_post(item, self.game))

    def _numbered(self, number: int) -> Input:
        found = self.inputs.select("number = ? AND live", number) if 0 < number < 2**62 else []
        if not found:
            raise InputError(f"There is no post {number}. `rulewright inbox` shows the numbers.")
        return found[0]

    def _rule_on(self, item: Input, actions: Sequence[str] | None) -> list[Input]:
        """Returns the inputs that the ruling changes."""
        original = item.ruling.original if item.ruling else None
        if actions is None and not (item.verdict.guess or original or item.kind == "reminder"):
            raise Refused(f"Post {item.number} has no guess to accept. Say what it meant.")
        meant = item.verdict.guess if actions is None else actions
        if meant and (item.seat is None or item.kind not in ("post", "act")):
            why = "Give its author an alias first." if item.post else "It can only be ignored."
            raise Refused(f"Post {item.number} is no player's. {why}")
        changed = [item]
        if original and (meant or actions is None):
            changed += self._superseded(item, original)
        for other in changed[1:]:
            other.ruling = Ruling("dealt_with", f"Post {item.number} stands in its place.")
        if meant and item.seat:
            item.ruling = Ruling("applied", "", [(item.seat, words) for words in meant], original)
        else:
            item.ruling = Ruling("dealt_with", "The GM set it aside.")
        if item.kind == "reminder":
            item.verdict = Verdict("dealt_with")
        for one in changed:
            self.inputs.change(one)
        return changed

    def _superseded(self, edit: Input, original: int) -> list[Input]:
        """The earlier versions of an edited post."""
        first = self.inputs.by_key(original)
        if first.verdict.status == "sealed":
            return []
        alike = self.inputs.select("live AND moment = ? AND key != ?", edit.place[0], edit.key)
        return [
            first,
            *(item for item in alike if item.ruling and item.ruling.original == original),
        ]

    # Threads.

    def read(self, spool: Spool, until: datetime | None) -> None:
        assert isinstance(self.done, Reading)
        first_key = self.inputs.next_key()
        intake = Intake(self.store, self.inputs, self.game.zoned(until), self.rewrite)
        intake.take(spool)
        self.done.read_before, self.done.left_for_later = intake.read_before, intake.left_for_later
        if intake.first and intake.unused_zone:
            self.done.notes.append(
                f"The forum says that its times are in {intake.unused_zone}. They were read in the "
                "game's timezone, as its earlier posts were. To move all, edit options.timezone."
            )
        if intake.first is None:
            self._count_waiting()
            return

        def is_new(item: Input) -> bool:
            return item.key >= first_key or item.key in intake.reopened

        if self.rewrite:
            run = self._run(intake.first, is_new)
        else:
            run = self._run_holding_back(intake.first, is_new)
        self._report(run)
        self.done.talk, self.done.strangers = run.talk, run.strangers
        self.summary = f"read: {sum(len(post.taken) for post in self.done.posts)} applied"
        self._count_waiting()

    def _count_waiting(self) -> None:
        if any(self.inputs.select(f"{UNSETTLED} LIMIT 1")):
            self.done.reminders = reminders(len(inbox.waiting(self.inputs, self.game)), [])

    def _run_holding_back(self, first: Place, is_new: Callable[[Input], bool]) -> Run:
        """Plays the new posts, but for those that would change what players have been told."""
        run, fits = self._trial(first, is_new, keep=True)
        if fits:
            return run
        last = run.comparison.old_steps[-1].time
        late = [
            item.key
            for _, item in run.changed.values()
            if is_new(item) and item.time <= last and not item.ruling
            if item.verdict.made or item.verdict.status == "early"
        ]
        self._hold(late, OUT_OF_ORDER)
        if 1 < len(late) <= _MOST_TRIED_SINGLY:
            for key in late:
                self._hold([key], None)
                if not self._trial(first, is_new, keep=False)[1]:
                    self._hold([key], OUT_OF_ORDER)
        run, fits = self._trial(first, is_new, keep=True)
        if fits:
            return run
        # The old steps come out otherwise by themselves, as they may under a newer ruleset.
        run = Run(self.store, self.inputs, first, is_new, wind_back=False)
        run.play()
        return run

    def _hold(self, keys: list[int], ruling: Ruling | None) -> None:
        for item in map(self.inputs.by_key, keys):
            item.ruling = ruling
            self.inputs.change(item)

    def _trial(self, first: Place, is_new: Callable[[Input], bool], keep: bool) -> tuple[Run, bool]:
        try:
            with self.store.transaction(write=True, keep=keep):
                run = self._run(first, is_new, hold_late=True)
                if run.comparison.unsettles():
                    raise _Unsettles
        except _Unsettles:
            return run, False
        return run, True

    # Playing.

    def _run(self, first: Place, is_new: Callable[[Input], bool], hold_late: bool = False) -> Run:
        run = Run(self.store, self.inputs, first, is_new, hold_late=hold_late)
        run.play()
        return run

    def _play(self, first: Place, is_new: Callable[[Input], bool]) -> None:
        self._report(self._run(first, is_new))

    def _report(self, run: Run) -> None:
        done, unsettled = self.done, run.comparison.unsettles()
        done.position = self.store.position
        done.segments.append(run.timeline.segment)
        done.opened_round |= any(step.openings for step in run.comparison.new)
        done.differences += run.comparison.differences()
        listed = (item for _, item in run.changed.values() if item.number)
        done.posts += (inbox.as_post(item, self.game) for item in listed)
        done.settled += (inbox.as_post(item, self.game) for item in run.settled)
        done.rewritten |= bool(unsettled)
        if unsettled and not self.rewrite:
            raise NeedsRewrite(unsettled, done)
        tell(self.store, self.inputs, run, rewrite=bool(unsettled))
