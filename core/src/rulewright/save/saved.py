"""A game and its file, kept in step."""

import json
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from ..game.game import Game
from ..game.news import Entry
from ..game.rules import Rules
from ..game.verbs import Replaced
from ..kernel.errors import InputError, Refused
from ..kernel.seats import GM, Seat, Viewer
from ..kernel.setup import Setup
from . import file, patch
from .chronicle import Chronicle
from .commitment import commitment
from .log import Logged, StepCounts, action_entry, entry_to_json
from .outbox import Outbox

_CANNOT_UNDO = {"new": "the start of the game", "migration": "an update of the ruleset"}


class Command(NamedTuple):
    id: int
    summary: str


class SavedGame:
    """Step `game`, `record` each step, then `finish` the command: that is what undo takes back."""

    def __init__(self, db: sqlite3.Connection, game: Game, snapshot: dict[str, Any]) -> None:
        self.db = db
        self.game = game
        self.outbox = Outbox(db)
        self.counts = StepCounts(snapshot.get("steps", {}))
        self.new_round = False
        """Whether a step recorded here opened a round."""
        self._snapshot = snapshot
        self._counts_before = StepCounts(self.counts)
        self._recorded: list[tuple[int, list[Entry]]] = []
        self.command: int = db.execute("SELECT ifnull(max(id), 0) + 1 FROM commands").fetchone()[0]
        """The id of the command being recorded."""

    @classmethod
    @contextmanager
    def create(cls, path: Path, game: Game) -> Iterator[Self]:
        """Saves a game that has just been started."""
        assert game.setup is not None
        with file.created(path) as db:
            rules = game.rules
            house_rules = json.dumps([rule.id for rule in rules.house_rules])
            plugins = (rules.plugin, *rules.house_rules)
            packages = ", ".join(f"{plugin.package} {plugin.version}" for plugin in plugins)
            salt, version = secrets.token_bytes(32), game.ruleset.state_version
            db.execute(
                "INSERT INTO game VALUES (?, ?, ?, ?, ?, '', ?, '')",
                (rules.plugin.id, house_rules, packages, game.seed, salt, version),
            )
            saved = cls(db, game, {**game.snapshot(), "steps": {}})
            saved.store_setup(game.setup)
            db.execute("UPDATE game SET commitment = ?", (commitment(db),))
            saved._write_step(GM, "new", [Entry.of(told) for told in game.table.told], None)
            saved.finish("new", "new")
            yield saved

    @classmethod
    @contextmanager
    def open(cls, path: Path, *, write: bool = False, dry_run: bool = False) -> Iterator[Self]:
        with file.opened(path, write=write) as db:
            ruleset, house_rules, packages, seed, version, text = db.execute(
                "SELECT ruleset, house_rules, packages, seed, state_version, snapshot FROM game"
            ).fetchone()
            try:
                rules = Rules.choose(ruleset, json.loads(house_rules))
            except InputError as error:
                raise InputError(f"{path} was made with {packages}. {error}") from error
            today = rules.ruleset.state_version
            if version > today:
                raise InputError(f"{path} needs a newer {rules.plugin.package}. Update it.")
            try:
                snapshot = json.loads(text)
                for older in range(version, today):
                    snapshot["state"] = rules.ruleset.migrate(snapshot["state"], older)
                saved = cls(db, Game(rules, seed, *rules.load(snapshot)), snapshot)
            except (ValueError, LookupError) as error:
                raise InputError(f"{path}: its game is damaged. Put back a copy of it.") from error
            if write and version < today:
                db.execute("UPDATE game SET state_version = ?", (today,))
                saved.finish("migration", f"state version {version} to {today}")
            yield saved
            if dry_run:
                db.rollback()

    def chronicle(self, name: str | None = None) -> Chronicle:
        """The whole game as a player, `gm` or the public (None) knows it."""
        return Chronicle(self, self.game.viewer(name))

    def record(self, seat: Seat, action: str, entered: Sequence[int] | None = None) -> None:
        """Writes down the step that the game has just made."""
        table = self.game.table
        entries = [action_entry(seat, action, entered), *map(Entry.of, table.told)]
        self.counts.count(entries)
        self.new_round |= table.opened_round
        self._write_step(seat, action, entries, entered)
        for event, _ in table.told:
            if isinstance(event, Replaced):
                self.outbox.repeat(event.seat, self.command)

    def store_setup(self, setup: Setup) -> None:
        """It is in force from the command being recorded."""
        text = setup.model_dump_json(exclude_unset=True, serialize_as_any=True)
        self.db.execute("INSERT INTO setups VALUES (?, ?)", (self.command, text))

    def finish(self, kind: str, summary: str) -> None:
        after = {**self.game.snapshot(), "steps": dict(self.counts)}
        self.db.execute("UPDATE commands SET status = 'dropped' WHERE status = 'undone'")
        self.db.execute(
            "INSERT INTO commands VALUES (?, ?, ?, ?, 'done', 0)",
            (self.command, kind, summary, json.dumps(patch.diff(self._snapshot, after))),
        )
        self.command += 1
        self._store(after)

    def checkpoint(self) -> None:
        """Makes the commands finished so far last, whatever happens next."""
        self.db.commit()
        self.db.execute("BEGIN IMMEDIATE")

    def news(self, viewer: Viewer) -> list[Logged]:
        """What a viewer saw of the steps recorded here."""
        counts, log = StepCounts(self._counts_before), list[Logged]()
        for number, entries in self._recorded:
            if number:
                counts.count(entries)
            log += (Logged(counts.of(viewer), entry) for entry in entries if entry.seen_by(viewer))
        return log

    def undo(self, count: int) -> list[Command]:
        query = (
            "SELECT id, kind, summary, patch FROM commands WHERE status = 'done' ORDER BY id DESC"
        )
        rows = self.db.execute(f"{query} LIMIT ?", (count,)).fetchall()
        for possible, (_, kind, _, _) in enumerate(rows):
            if kind in _CANNOT_UNDO:
                raise Refused(f"Undo stops at {_CANNOT_UNDO[kind]}: {_only(possible, 'undo')}")
        return self._replay(rows, "status = 'undone', times_undone = times_undone + 1", True)

    def redo(self, count: int) -> list[Command]:
        query = "SELECT id, kind, summary, patch FROM commands WHERE status = 'undone' ORDER BY id"
        rows = self.db.execute(f"{query} LIMIT ?", (count,)).fetchall()
        if len(rows) < count:
            raise Refused(f"Redo puts back what was just undone: {_only(len(rows), 'redo')}")
        return self._replay(rows, "status = 'done'", False)

    def _replay(self, rows: list[Any], change: str, backward: bool) -> list[Command]:
        snapshot = self._snapshot
        for command, _, _, changes in rows:
            patch.apply(snapshot, json.loads(changes), backward=backward)
            self.db.execute(f"UPDATE commands SET {change} WHERE id = ?", (command,))
        self.game.restore(snapshot)
        self.counts = StepCounts(snapshot["steps"])
        self._counts_before, self._recorded = StepCounts(self.counts), []
        self._store(snapshot)
        return [Command(command, summary) for command, _, summary, _ in rows]

    def _write_step(
        self, seat: Seat, action: str, entries: list[Entry], entered: Sequence[int] | None
    ) -> None:
        table = self.game.table
        # A named zone is kept, because a day added in it is not always 24 hours.
        zone = getattr(table.now.tzinfo, "key", None)
        lead = len(entries) - len(table.told)
        openings = [(lead + after, turn) for after, turn in table.openings]
        self.db.execute(
            "INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                self.command,
                self.counts.of(GM),
                seat,
                action,
                table.now.isoformat() + (f"[{zone}]" if zone else ""),
                self.game.rules.plugin.version,
                json.dumps(table.drawn),
                entered and json.dumps(entered),
                json.dumps([entry_to_json(entry) for entry in entries]),
                json.dumps(openings) if openings else None,
            ),
        )
        for entry in entries:
            self.outbox.add(entry, self.command)
        self._recorded.append((self.counts.of(GM), entries))

    def _store(self, snapshot: dict[str, Any]) -> None:
        self._snapshot = snapshot
        self.db.execute("UPDATE game SET snapshot = ?", (json.dumps(snapshot),))


def _only(count: int, verb: str) -> str:
    return f"you can {verb} {count} at most." if count else f"there is nothing to {verb}."
