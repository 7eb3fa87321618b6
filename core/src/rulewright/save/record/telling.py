"""Bringing the outbox and the GM's reminders into line with what a run has played."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ...game.news import LogEntry
from ...kernel.seats import EVERYONE, Seat
from .. import outbox
from ..steps import Step
from ..store import Store
from ..times import when
from .changes import only_in, text_of
from .inputs import UNSETTLED, Input, Inputs, Verdict
from .run import Run


def tell(store: Store, inputs: Inputs, run: Run, *, rewrite: bool) -> None:
    new, gone = run.comparison.new, run.comparison.gone
    untrue: dict[Seat, list[str]] = defaultdict(list)
    for seat, letter in _post_letters(store, new, gone):
        if outbox.withdraw(store, seat, letter):
            untrue[seat].append(letter.read_by(seat))
    for old, item in run.changed.values():
        if (before := old and _refusal(item, old)) != (now := _refusal(item, item.verdict)):
            assert item.seat is not None
            if before and outbox.withdraw(store, item.seat, before):
                untrue[item.seat].append(before.text)
            if now:
                outbox.add(store, item.seat, now)
    was, now_told = _entries(gone), _entries(new)
    remind(inputs, new, only_in(was, now_told), only_in(now_told, was) if gone else now_told)
    lost = _public(only_in(was, now_told)) if rewrite else []
    gained = _public(only_in(now_told, was)) if rewrite else []
    for seat in store.game.table.seats if untrue or rewrite else ():
        no_longer = [*untrue[seat], *(entry.read_by(seat) for entry in lost)]
        lines = [f"No longer so: {text}" for text in no_longer]
        lines += [f"Instead: {entry.read_by(seat)}" for entry in gained]
        if lines:
            text = "\n".join(["A correction from the GM.", *lines])
            outbox.add(store, seat, outbox.plain_letter("correction", seat, text))


def _post_letters(store: Store, new: list[Step], gone: list[Step]) -> list[tuple[Seat, LogEntry]]:
    """Queues each private message that has not been queued before. Returns those that are gone."""
    old_letters = list(outbox.letters_in(_entries(gone)))
    left = Counter(text_of(letter) for _, letter in old_letters)
    played_before = {step.input for step in gone}
    for step in new:
        if step.openings and step.input not in played_before:
            outbox.drop_receipts(store)
        for seat, letter in outbox.letters_in(step.entries):
            if left and left[text_of(letter)] > 0:
                left[text_of(letter)] -= 1
            else:
                outbox.add(store, seat, letter)
        if step.input not in played_before:
            for seat in step.newly_held:
                outbox.repeat(store, seat)
    vanished = []
    for seat, letter in old_letters:
        if left[text_of(letter)] > 0:
            left[text_of(letter)] -= 1
            vanished.append((seat, letter))
    return vanished


def _refusal(item: Input, verdict: Verdict) -> LogEntry | None:
    """A reason that cannot be posted in the thread goes to the author in private."""
    refused = verdict.status in ("refused", "unfit") and item.kind == "post"
    if not refused or item.seat is None or (verdict.public and not item.private):
        return None
    text = f"Your post of {when(item.time)} was refused. {verdict.reason}"
    return outbox.plain_letter("refusal", item.seat, text)


def remind(inputs: Inputs, new: list[Step], lost: list[LogEntry], gained: list[LogEntry]) -> None:
    for entry in lost:
        if entry.kind == "reminder":
            waiting = inputs.select(f"{UNSETTLED} AND kind = 'reminder'")
            rows = [item.row for item in waiting if item.words[0] == entry.text]
            inputs.store.retire("inputs", rows[-1:])
    due = {id(entry) for entry in gained if entry.kind == "reminder"}
    for step in new if due else ():
        for entry in step.entries:
            if id(entry) in due:
                item = Input("reminder", step.time, True, None, [entry.text])
                item.verdict = Verdict("reminder", "It is for the GM to do by hand.", public=False)
                item.number = inputs.new_number(private=True)
                inputs.add([item])


def _entries(steps: Iterable[Step]) -> list[LogEntry]:
    return [entry for step in steps for entry in step.entries]


def _public(entries: Iterable[LogEntry]) -> list[LogEntry]:
    return [entry for entry in entries if entry.to is EVERYONE]
