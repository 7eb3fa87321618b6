"""The game played again from its setup, and compared with the save."""

import json
import shlex
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from ...dice import DiceError, Entered
from ...game.game import Game
from ...game.opening import Opening
from ...kernel.errors import InputError, Refused
from ...kernel.seats import GM
from ...report.audit import Findings, Listed, Problem
from ...report.story import StepCounts
from .. import patch
from ..record.inputs import Inputs
from ..revision import revise
from ..steps import (
    SavedStep,
    Step,
    entry_from_json,
    entry_to_json,
    label_of,
    patches,
    rewind,
    snapshot_of,
)
from ..store import Snapshot, Store
from ..times import time_from_text
from .damage import DAMAGE

_FIRST_SETUP = 1
_FIRST_CORE = "rulewright 0.1.0"


class Differs(Exception):
    """The save does not hold what the replay gives."""


def replay(store: Store, steps: Sequence[SavedStep], findings: Findings) -> None:
    """Each step's dice and events are compared, and the whole state at the end.

    To compare the state after every step would cost more with each player. So that is done only
    if something is amiss, to find the step at which it began.
    """
    quick = Replay(store, Findings(position=store.position), closely=False)
    if all(step.label == quick.installed for step in steps):
        quick.run(steps)
        if quick.patches_fit and not quick.findings.problems:
            findings.replayed = quick.findings.replayed
            return
    Replay(store, findings, closely=True).run(steps)


class Replay:
    """It stops at the first step of the installed versions that differs, since all rests on it.

    After the steps of other versions, it goes on from the game as the save has it.
    """

    def __init__(self, store: Store, findings: Findings, *, closely: bool) -> None:
        self.store, self.findings, self.game = store, findings, store.game
        self.closely = closely
        self.patches_fit = True
        """Each began where the one before it ended. A change made by hand breaks that chain."""
        self.installed = label_of(store.rules)
        self.counts = StepCounts()
        self.number = -1
        self.setup = _FIRST_SETUP
        self.saved: Snapshot | None = None
        """The game after the last stretch, by the save's own patches."""

    def run(self, steps: Sequence[SavedStep]) -> None:
        by_stretch: dict[int, list[SavedStep]] = {}
        for step in steps:
            by_stretch.setdefault(step.stretch, []).append(step)
        stretches = self.store.db.execute("SELECT id, patch FROM stretches WHERE live ORDER BY id")
        try:
            earliest = None
            if steps[0].label != self.installed:
                *_, earliest = rewind(self.store.position.text, patches(self.store))
            for stretch, changes in stretches:
                if self.saved is not None:
                    self.patches_fit &= patch.apply(self.saved, json.loads(changes))
                elif earliest and earliest[0] == stretch:
                    self.saved = earliest[1]
                own = by_stretch.pop(stretch, [])
                self._stretch(own, from_start=earliest is None, is_last=not by_stretch)
            if by_stretch:
                raise Differs("steps follow it that have changed nothing.")
            if difference := _difference(self.store.snapshot, self.saved or {}):
                raise Differs(f"after this, the last step, the save has {difference}")
        except (Differs, *DAMAGE) as error:
            self.findings.problems.append(Problem(max(self.number, 0), self._in_words(error)))

    def _stretch(self, steps: list[SavedStep], *, from_start: bool, is_last: bool) -> None:
        others = [step for step in steps if step.label != self.installed]
        differed = False
        for step in steps:
            self.number += 1
            if step.number != self.number:
                raise Differs(f"it is missing, and step {step.number} stands in its place.")
            try:
                self._step(step)
                self.findings.replayed += 1 if self.number else 0
            except (Differs, Refused, InputError, DiceError, RuntimeError, *DAMAGE) as error:
                if step not in others:
                    raise Differs(self._in_words(error)) from error
                self._other_version(step, self._in_words(error))
                differed = True
                if self.number:
                    self.counts.count([entry_from_json(e) for e in json.loads(step.events)])
        if self.saved is None and from_start:
            self.saved = json.loads(json.dumps(snapshot_of(self.game, {}, _FIRST_SETUP, {})))
        if self.saved is None or not (self.closely or is_last):
            return
        if not differed and (difference := self._state_difference(self.saved)):
            what = f"steps {steps[0].number} to {self.number}" if len(steps) > 1 else "it"
            if not others or len(others) < len(steps):
                raise Differs(f"{what} left {difference}")
            self._other_version(others[-1], f"{what} left {difference}")
            self.findings.replayed -= 1 if self.number else 0
        if others:
            self.game = self.store.game_from(self.saved)

    def _step(self, saved: SavedStep) -> None:
        self._take(saved)
        entered = json.loads(saved.entered) if saved.entered else None
        step = Step.just_made(self.game, saved.kind, saved.seat, saved.action, entered=entered)
        if [die[:2] for die in step.drawn] != [die[:2] for die in json.loads(saved.drawn)]:
            raise Differs("the dice on record are not the ones that the rules call for.")
        entries = step.entries
        if json.dumps([entry_to_json(entry) for entry in entries]) != saved.events:
            entries = _compared(step, json.loads(saved.events))
        if self.number:
            self.counts.count(entries)

    def _take(self, step: SavedStep) -> None:
        store, game, at = self.store, self.game, time_from_text(step.time)
        if not self.number:
            self.game = Game.start(Opening.of(store.rules, store.setup(self.setup)), store.seed, at)
            return
        numbers = json.loads(step.streams)
        game.table.number_stream = lambda owner: numbers.get(owner, 0)
        if step.kind == "update":
            old, self.setup = self.setup, self._setup_of(step)
            revise(game, store.setup(old), store.setup(self.setup), at)
        elif step.kind == "edit":
            _, place, value, *why = shlex.split(step.action)
            game.edit(place, value, "".join(why[1:]), at=at)
        elif step.action:
            entered = Entered(json.loads(step.entered)) if step.entered else None
            seat, action = game.check(step.seat, game.roster.named(step.action), at)
            game.step(seat, action, at, entered, one_stream=step.kind == "old")
            if entered:
                entered.finish()
        else:
            game.table.begin_step(at, None)

    def _setup_of(self, update: SavedStep) -> int:
        if update.input is None:
            return update.command
        return int(Inputs(self.store).by_key(update.input).words[0])

    def _state_difference(self, saved: Snapshot) -> str:
        true = self.game.snapshot() | {"steps": dict(self.counts)}
        if all(saved[key] == true[key] for key in true):
            return ""
        theirs = self.store.game_from(saved).snapshot() | {"steps": saved["steps"]}
        _drop_additions(saved, theirs, true)
        return "" if theirs == true else _difference(theirs, true)

    def _other_version(self, step: SavedStep, reason: str) -> None:
        findings, package = self.findings, self.store.rules.plugin.package
        findings.listed.append(Listed(step.number, "other_version", self.game.named(reason)))
        version, *others = step.label.split(", ")
        # Format 1 gave only the ruleset's version. Its house rules were those of the start.
        others = others or [_FIRST_CORE, *self.store.packages.split(", ")[1:]]
        installed = f"{package} {self.installed}".split(", ")
        wanted = [name for name in (f"{package} {version}", *others) if name not in installed]
        findings.versions = list(dict.fromkeys([*findings.versions, *(wanted or [step.label])]))

    def _in_words(self, error: BaseException) -> str:
        if isinstance(error, DAMAGE) and not isinstance(error, Refused | DiceError):
            return f"its record is damaged ({error})."
        lead = "" if isinstance(error, Differs) else "it cannot be played again. "
        return self.store.game.roster.named(f"{lead}{error}")


def _compared(step: Step, recorded: list[Any]) -> Any:
    """The recorded events, if they say what the rules give."""
    theirs = [entry_from_json(fields) for fields in recorded]
    for ours, entry in zip_longest(step.entries, theirs):
        if ours is None and entry.kind == "message" and entry.to is not None:
            continue  # A private remark on a post, which the reader of the thread added.
        if not (ours and entry and ours[:4] == entry[:4] and _same_drawing(ours, entry)):
            said = f'"{entry.read_by(GM)}"' if entry else "nothing"
            true = f'"{ours.read_by(GM)}"' if ours else "nothing"
            raise Differs(f"the log has {said} where the rules give {true}.")
    return theirs


def _same_drawing(ours: Any, theirs: Any) -> bool:
    """An older release may have drawn nothing for an event."""
    return theirs.block is None or json.dumps(ours.block) == json.dumps(theirs.block)


def _drop_additions(saved: Any, loaded: Any, true: Any) -> None:
    """An older save says nothing of the fields that were filled in as it was loaded."""
    if all(isinstance(value, dict) for value in (saved, loaded, true)):
        for key in list(loaded):
            if key in saved:
                _drop_additions(saved[key], loaded[key], true.get(key))
            elif key in true:
                del loaded[key], true[key]
    elif all(isinstance(value, list) for value in (saved, loaded, true)):
        for items in zip(saved, loaded, true, strict=False):
            _drop_additions(*items)


def _difference(stored: dict[str, Any], true: dict[str, Any]) -> str:
    for path, _, theirs, ours in patch.diff(stored, true)[:1]:
        place = ".".join(map(str, path[1:] if path[:1] == ["state"] else path)) or "the game"
        said, given = (json.dumps(value, ensure_ascii=False)[:100] for value in (theirs, ours))
        return f"{place} at {said}, where the rules give {given}."
    return ""
