"""Comparing the steps that were played again with those that they replace."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from ...game.news import LogEntry
from ...kernel.seats import GM
from ...report.done import ChangedStep
from ..steps import SavedStep, Step, entry_to_json


class _Old(NamedTuple):
    step: Step
    saved: SavedStep
    finished: bool
    """It belongs to a round that is over, or is the step that ended one."""


class Comparison:
    def __init__(self, saved: Sequence[SavedStep] = (), *, game_over: bool = False) -> None:
        self.old_steps = steps = [one.read() for one in saved]
        endings = [number for number, step in enumerate(steps) if step.openings]
        last = len(steps) - 1 if game_over else max(endings, default=-1)
        self.round_opened: datetime | None = steps[last].time if last >= 0 else None
        """What is earlier than this belongs to a finished round."""
        self._finished = {step.input for step in steps[: last + 1]}
        self._unmatched: dict[int | None, list[_Old]] = defaultdict(list)
        for number, step in enumerate(steps):
            self._unmatched[step.input].append(_Old(step, saved[number], number <= last))
        self.new: list[Step] = []
        """The steps that are not the same as an old one."""

    def twin_of(self, step: Step) -> SavedStep | None:
        """The old step that a new one is the same as, if there is one."""
        olds = self._unmatched.get(step.input, [])
        for old in olds:
            if _content(old.step) == _content(step):
                olds.remove(old)
                return old.saved
        self.new.append(step)
        return None

    @property
    def gone(self) -> list[Step]:
        return [old.step for old in self._gone()]

    def _gone(self) -> list[_Old]:
        olds = (old for olds in self._unmatched.values() for old in olds)
        return sorted(olds, key=lambda old: old.saved.id)

    def unsettles(self) -> str:
        """What has changed that players could rely on. Empty, if nothing has."""
        if not self.old_steps:
            return ""
        gone = self._gone()
        was = _seen(old.step for old in gone if old.finished)
        if was != _seen(filter(self._is_finished, self.new)):
            return "a round that is over"
        if any(dice and dice != _dice(self.new, key) for key, dice in self._old_dice()):
            return "a roll"
        if _lasting(self.gone) - _lasting(self.new):
            return "what players have been told"
        return ""

    def _is_finished(self, step: Step) -> bool:
        if step.input is not None and step.input in self._finished:
            return True
        return self.round_opened is not None and step.time < self.round_opened

    def _old_dice(self) -> Iterator[tuple[int | None, list[object]]]:
        for key, olds in self._unmatched.items():
            yield key, _dice((old.step for old in olds), key)

    def differences(self) -> list[ChangedStep]:
        """One for each input that had steps before, and has other steps or none now."""
        new: dict[int | None, list[Step]] = defaultdict(list)
        if self.old_steps:
            for step in self.new:
                new[step.input].append(step)
        found = []
        for key, olds in self._unmatched.items():
            if key is not None and olds:
                first = olds[0].step
                was = [entry for old in olds for entry in old.step.entries]
                now = [entry for step in new[key] for entry in step.entries]
                lost, gained = only_in(was, now), only_in(now, was)
                found.append(ChangedStep(first.seat, first.time, first.action, lost, gained, now))
        return sorted(found, key=lambda difference: difference.time)


def only_in(entries: Iterable[LogEntry], others: Iterable[LogEntry]) -> list[LogEntry]:
    left = Counter(map(text_of, others))
    found = []
    for entry in entries:
        left[text := text_of(entry)] -= 1
        if left[text] < 0:
            found.append(entry)
    return found


def text_of(entry: LogEntry) -> str:
    return json.dumps(entry_to_json(entry))


def _content(step: Step) -> str:
    return json.dumps([step.drawn, [entry_to_json(entry) for entry in step.entries]])


def _dice(steps: Iterable[Step], key: int | None) -> list[object]:
    return [
        die for step in steps if step.input == key for die in (*step.drawn, *(step.entered or ()))
    ]


def _as_players_see_it(entry: LogEntry) -> str:
    details = {viewer: words for viewer, words in entry.details.items() if viewer != GM}
    return text_of(entry._replace(details=details))


def _reaches_a_player(entry: LogEntry) -> bool:
    return entry.to is None or any(seat != GM for seat in entry.to)


def _seen(steps: Iterable[Step]) -> Counter[str]:
    """What the players did and saw. A substitute changes nothing in a round by sitting down."""
    seen: Counter[str] = Counter()
    for step in steps:
        if step.seat != GM:
            seen[f"{step.seat}: {step.action}"] += 1
        entries = (e for e in step.entries if _reaches_a_player(e) and e.kind != "replaced")
        seen.update(map(_as_players_see_it, entries))
    return seen


def _lasting(steps: Iterable[Step]) -> Counter[str]:
    """Every roll, and whatever players were told that was more than a receipt or a tally."""
    return Counter(
        _as_players_see_it(entry)
        for step in steps
        for entry in step.entries
        if entry.kind == "roll"
        or (_reaches_a_player(entry) and not entry.routine and not entry.provisional)
    )
