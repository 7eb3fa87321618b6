"""The steps that the record has given, in stretches that can each be wound back."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self

from ..blocks import block_from_json, block_to_json
from ..game.game import Game
from ..game.news import LogEntry
from ..game.rules import Rules
from ..game.verbs import Replaced
from ..kernel.seats import GM, Seat, Viewer
from ..kernel.turn import Turn
from ..plugins.interface import VERSION
from ..report.story import Logged, StepCounts
from . import patch
from .store import Snapshot, Store
from .times import time_from_text, time_to_text

_COLUMNS = "input, kind, seat, action, time, drawn, streams, entered, events, openings"


class Step(NamedTuple):
    input: int | None
    """The key of the input that it comes from."""
    kind: str
    """new, act, edit or update; or old, for an action of save format 1."""
    seat: Seat
    action: str
    time: datetime
    drawn: list[list[Any]]
    """Each die's sides, face and owner."""
    streams: dict[str, int]
    entered: list[int] | None
    entries: list[LogEntry]
    openings: list[tuple[int, Turn]]
    """The rounds that it opened, each after so many of its entries."""
    newly_held: Sequence[Seat] = ()
    """The seats that it gave to a new player. This is not saved."""

    @classmethod
    def just_made(
        cls,
        game: Game,
        kind: str,
        seat: Seat,
        action: str,
        input: int | None = None,
        entered: list[int] | None = None,
    ) -> Self:
        table = game.table
        lead = [] if kind == "new" else [action_entry(seat, action, entered)]
        entries = [*lead, *map(LogEntry.of, table.told)]
        openings = [(len(lead) + after, turn) for after, turn in table.openings]
        drawn = [list(die) for die in table.drawn]
        newly_held = [event.seat for event, _ in table.told if isinstance(event, Replaced)]
        return cls(
            *(input, kind, seat, action, table.now, drawn, table.streams, entered),
            *(entries, openings, newly_held),
        )


class SavedStep(NamedTuple):
    """A row of `steps`. What is JSON there is still text here."""

    id: int
    command: int
    live: bool
    stretch: int
    number: int
    label: str
    again: bool
    input: int | None
    kind: str
    seat: Seat
    action: str
    time: str
    drawn: str
    streams: str
    entered: str | None
    events: str
    openings: str | None

    def read(self) -> Step:
        return Step(
            *(self.input, self.kind, self.seat, self.action, time_from_text(self.time)),
            json.loads(self.drawn),
            json.loads(self.streams),
            json.loads(self.entered) if self.entered else None,
            _entries(self.events),
            _openings(self.openings),
        )


class Happening(NamedTuple):
    """What a viewer saw of one step."""

    stretch: int
    time: str
    log: list[Logged]
    openings: list[tuple[int, Turn]]
    """The rounds that it opened, each after so many of those events."""


def action_entry(seat: Seat, action: str, entered: Sequence[int] | None) -> LogEntry:
    """The first entry of every step but the start."""
    by_hand = f" (dice by hand: {', '.join(map(str, entered))})" if entered else ""
    return LogEntry("action", f"{seat}: {action}{by_hand}", (GM,), {}, routine=True)


def entry_to_json(entry: LogEntry) -> list[Any]:
    block = entry.block and block_to_json(entry.block)
    return [entry.kind, entry.text, entry.to, entry.details, block, *entry[5:]]


def entry_from_json(fields: list[Any]) -> LogEntry:
    kind, text, to, details, block, *flags = fields
    drawn = block and block_from_json(block)
    return LogEntry(kind, text, None if to is None else tuple(to), details, drawn, *flags)


def _entries(text: str) -> list[LogEntry]:
    return [entry_from_json(fields) for fields in json.loads(text)]


def _openings(text: str | None) -> list[tuple[int, Turn]]:
    return [(after, Turn(*turn)) for after, turn in json.loads(text)] if text else []


def label_of(rules: Rules) -> str:
    """What makes a step: the ruleset's version, then the core and each house rule."""
    house_rules = (f"{rule.package} {rule.version}" for rule in rules.house_rules)
    return ", ".join([rules.plugin.version, f"rulewright {VERSION}", *house_rules])


def write_step(store: Store, step: Step, stretch: int, number: int, *, again: bool = False) -> None:
    store.db.execute(
        f"INSERT INTO steps (command, stretch, number, plugin_version, again, {_COLUMNS})"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(store.command, stretch, number, label_of(store.rules), again),
            *(step.input, step.kind, step.seat, step.action, time_to_text(step.time)),
            json.dumps(step.drawn) if step.drawn else "[]",
            json.dumps(step.streams) if step.streams else "{}",
            json.dumps(step.entered) if step.entered else None,
            json.dumps([entry_to_json(entry) for entry in step.entries]),
            json.dumps(step.openings) if step.openings else None,
        ),
    )


def saved_steps(db: sqlite3.Connection, where: str, *values: object) -> Iterator[SavedStep]:
    columns = f"id, command, live, stretch, number, plugin_version, again, {_COLUMNS}"
    return map(SavedStep._make, db.execute(f"SELECT {columns} FROM steps WHERE {where}", values))


def happenings(store: Store, viewer: Viewer, *, taken_back: bool = False) -> Iterator[Happening]:
    """What a viewer has seen, the last step first."""
    counts = StepCounts(store.snapshot["steps"])
    undone = "NOT again AND (SELECT status FROM commands WHERE id = command) != 'done'"
    for stretch, time, number, events, openings, live in store.db.execute(
        "SELECT stretch, time, number, events, openings, live FROM steps"
        f" WHERE live OR (? AND {undone}) ORDER BY id DESC",
        (taken_back,),
    ):
        entries = _entries(events)
        step = number if viewer == GM else counts.of(viewer)
        if number and live:
            counts.count(entries, -1)
        log = [Logged(step, entry, not live) for entry in entries if entry.seen_by(viewer)]
        opened = [
            (sum(entry.seen_by(viewer) for entry in entries[:after]), turn)
            for after, turn in _openings(openings)
        ]
        if log or opened:
            yield Happening(stretch, time, log, opened)


def log_of(store: Store, viewer: Viewer, since: int | None) -> list[Logged]:
    """What a viewer has seen after one of their steps. The GM also gets what was taken back."""
    steps = []
    for step in happenings(store, viewer, taken_back=viewer == GM):
        if since is None or (step.log and step.log[0].step > since):
            steps.append(step.log)
        elif step.log and not step.log[0].taken_back:
            break
    return [item for log in reversed(steps) for item in log]


def mark_of(store: Store, viewer: Viewer) -> str:
    from hashlib import blake2b

    game = store.game
    last = next((step.log for step in happenings(store, viewer) if step.log), [])
    seen = [
        [store.position.counts.of(viewer), game.players, game.seems_waiting_on(viewer)],
        [game.view(viewer), [item.entry.read_by(viewer) for item in last]],
    ]
    return blake2b(json.dumps(seen).encode(), digest_size=12).hexdigest()


def patches(store: Store) -> list[tuple[int, str | None]]:
    """Each stretch in force, the last first, with its patch.

    A migration of the state under save format 1 kept none, so it cannot be wound back.
    """
    return store.db.execute(
        "SELECT stretches.id, CASE WHEN kind = 'migration' THEN NULL ELSE patch END FROM stretches"
        " LEFT JOIN commands ON commands.id = command WHERE live ORDER BY stretches.id DESC"
    ).fetchall()


def rewind(text: str, stretches: list[tuple[int, str | None]]) -> Iterator[tuple[int, Snapshot]]:
    """Each stretch with the game as it left it. The snapshot is one object, changed in place."""
    snapshot = json.loads(text)
    for stretch, changes in stretches:
        yield stretch, snapshot
        if changes is None:
            return
        patch.apply(snapshot, json.loads(changes), backward=True)


def snapshot_of(
    game: Game, counts: Mapping[str, int], setup: int, early: Mapping[str, tuple[int, list[str]]]
) -> Snapshot:
    return game.snapshot() | {
        "steps": dict(counts),
        "version": game.ruleset.state_version,
        "setup": setup,
        "early": {seat: [key, list(words)] for seat, (key, words) in early.items()},
    }
