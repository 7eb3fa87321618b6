"""Winding the game back to a place in the record, and writing down the steps from there on."""

import json

from ...report.done import Segment
from ...report.story import StepCounts
from .. import patch
from ..steps import Step, saved_steps, snapshot_of, write_step
from ..store import Store
from .changes import Comparison
from .inputs import START, Place

_STEPS_A_STRETCH = 200
_INPUTS_A_STRETCH = 2000
"""A late post is played from the start of its stretch, so these bound the needless work."""


class Rewinding:
    def __init__(self, store: Store, first: Place | None) -> None:
        """Takes back every stretch from the one that holds `first`. None takes back nothing."""
        self.store = store
        self.comparison = Comparison()
        self.place = START
        """Of the last input that has been played."""
        self._before = store.snapshot
        store.position.let_go()
        self._wind_back(first)
        self.counts = StepCounts(self._before["steps"])
        self.segment = Segment(dict(self.counts), [])
        self.setup = store.setup_id(self._before)
        self.early: dict[str, tuple[int, list[str]]] = {
            seat: (key, list(words)) for seat, (key, words) in self._before.get("early", {}).items()
        }
        """For each seat or place in a queue, the key and the actions of the post that waits."""
        query = "SELECT ifnull(max(id), 0) + 1 FROM stretches"
        (self._stretch,) = store.db.execute(query).fetchone()
        self._steps = self._inputs = 0

    def _wind_back(self, first: Place | None) -> None:
        store = self.store
        stretches = []
        query = "SELECT id, moment, rank, patch FROM stretches WHERE live ORDER BY id DESC"
        for stretch, moment, rank, changes in store.db.execute(query):
            if moment is None:
                break
            if first is None or (moment, rank) < first:
                self.place = moment, rank
                break
            stretches.append((stretch, changes))
        if not stretches:
            return
        self._before = json.loads(store.position.text)
        for _, changes in stretches:
            patch.apply(self._before, json.loads(changes), backward=True)
        # Steps are in the order of their stretches, so the recent ones are found from the end.
        earlier = "SELECT id FROM steps WHERE stretch < ? ORDER BY id DESC LIMIT 1"
        old = list(
            saved_steps(store.db, f"id > ({earlier}) AND live ORDER BY id", stretches[-1][0])
        )
        self.comparison = Comparison(old, game_over=store.game.outcome is not None)
        store.retire("steps", [step.id for step in old])
        store.retire("stretches", [stretch for stretch, _ in stretches])
        store.go_to(self._before)

    def write(self, step: Step) -> None:
        twin = self.comparison.twin_of(step)
        self.counts.count(step.entries)
        self.segment.steps.append((step.entries, twin is None))
        again = twin is not None and (twin.again or twin.command != self.store.command)
        write_step(self.store, step, self._stretch, self.counts.total, again=again)
        self._steps += 1

    def passed(self, place: Place) -> None:
        self.place = max(self.place, place)
        self._inputs += 1

    @property
    def stretch_is_full(self) -> bool:
        return self._steps >= _STEPS_A_STRETCH or self._inputs >= _INPUTS_A_STRETCH

    def end_stretch(self) -> None:
        if not self._inputs:
            return
        after = snapshot_of(self.store.game, self.counts, self.setup, self.early)
        self.store.db.execute(
            "INSERT INTO stretches (id, command, moment, rank, patch) VALUES (?, ?, ?, ?, ?)",
            (
                *(self._stretch, self.store.command, *self.place),
                json.dumps(patch.diff(self._before, after)),
            ),
        )
        self._before = after
        self._stretch += 1
        self._steps = self._inputs = 0

    def end(self) -> None:
        self.end_stretch()
        self.store.game.table.number_stream = None
        self.store.keep(self._before)
