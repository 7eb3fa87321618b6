"""Saved events, and the step numbers that each viewer has for them."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..game.news import Entry
from ..kernel.blocks import block_from_json, block_to_json
from ..kernel.seats import GM, Seat, Viewer
from ..kernel.turn import Turn


class Logged(NamedTuple):
    step: int
    entry: Entry
    taken_back: bool = False


class Happening(NamedTuple):
    """What a viewer saw of one step."""

    command: int
    log: list[Logged]
    openings: list[tuple[int, Turn]]
    """The rounds that it opened, each after so many of those events."""


class StepCounts(dict[str, int]):
    """A viewer counts only the steps in which they saw an event, so no number betrays a secret.

    The empty key counts the public steps, and a player's seat the further ones that they saw.
    """

    def count(self, entries: Sequence[Entry]) -> None:
        audiences = [entry.to for entry in entries]
        witnesses = [""] if None in audiences else [seat for to in audiences for seat in to or ()]
        for key in dict.fromkeys([GM, *witnesses]):
            self[key] = self.get(key, 0) + 1

    def of(self, viewer: Viewer) -> int:
        own = self.get(viewer, 0) if viewer else 0
        return own if viewer == GM else own + self.get("", 0)


def action_entry(seat: Seat, action: str, entered: Sequence[int] | None) -> Entry:
    """The first entry of every step but the start."""
    by_hand = f" (dice by hand: {', '.join(map(str, entered))})" if entered else ""
    return Entry("action", f"{seat}: {action}{by_hand}", (GM,), {}, routine=True)


def entry_to_json(entry: Entry) -> list[Any]:
    block = entry.block and block_to_json(entry.block)
    return [entry.kind, entry.text, entry.to, entry.details, block, entry.routine]


def entry_from_json(fields: list[Any]) -> Entry:
    kind, text, to, details, block, routine = fields
    drawn = block and block_from_json(block)
    return Entry(kind, text, None if to is None else tuple(to), details, drawn, routine)


def read_log(db: sqlite3.Connection, viewer: Viewer) -> Iterator[Logged]:
    """All that a viewer has seen. The GM also gets what was taken back."""
    return (item for step in read_steps(db, viewer, taken_back=viewer == GM) for item in step.log)


def read_steps(db: sqlite3.Connection, viewer: Viewer, *, taken_back: bool) -> Iterator[Happening]:
    counts = StepCounts()
    for command, number, events, openings, in_force in db.execute(
        "SELECT command, number, events, openings, status = 'done' FROM steps"
        " JOIN commands ON commands.id = command WHERE status = 'done' OR ? ORDER BY steps.id",
        (taken_back,),
    ):
        entries = [entry_from_json(fields) for fields in json.loads(events)]
        if number:
            counts.count(entries)
        step = number if viewer == GM else counts.of(viewer)
        log = [Logged(step, entry, not in_force) for entry in entries if entry.seen_by(viewer)]
        opened = [
            (sum(entry.seen_by(viewer) for entry in entries[:after]), Turn(*turn))
            for after, turn in (json.loads(openings) if openings else ())
        ]
        if log or opened:
            yield Happening(command, log, opened)
