"""An open save: its transactions, and the game that it holds."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any, TypeAlias

from pydantic_core import from_json, to_json

from ..game.game import Game
from ..game.rules import Rules
from ..kernel.columns import FROM_A_SAVE
from ..kernel.errors import InputError
from ..kernel.setup import Setup
from ..report.position import Position
from . import file
from .schema import FORMAT

Snapshot: TypeAlias = dict[str, Any]
"""A game's own snapshot, with `steps` (how many each viewer has seen), `version` (the state's),
`setup` (the command that gave the one in force) and `early` (posts that wait for a turn)."""


class Store:
    game: Game
    """It is one object for as long as the save is open."""
    snapshot: Snapshot
    """As it is in the file, so its state may be of an older version."""
    position: Position
    command = 0
    """The id of the command that is being made."""

    def __init__(self, path: Path, connection: sqlite3.Connection, game: Game | None) -> None:
        self.path = path
        self.db = self.file = connection
        """For an older format, until it is changed, this is a migrated copy in memory."""
        if game:
            self.game = game
        self._lock = RLock()
        self._file_version: int | None = None

    def close(self) -> None:
        self.db.close()
        self.file.close()

    @contextmanager
    def transaction(self, *, write: bool = False, keep: bool = True) -> Iterator[None]:
        """Whole or not at all. Inside another, it can fail without spoiling that one."""
        with self._lock, file.explained(self.path):
            inner = self.file.in_transaction
            begin = "BEGIN IMMEDIATE" if write else "BEGIN"
            self.file.execute("SAVEPOINT part" if inner else begin)
            before = None
            try:
                self._catch_up(write)
                before = self.position.text if write else None
                yield
                if keep:
                    self.file.execute("RELEASE part" if inner else "COMMIT")
                    return
            except BaseException:
                self._roll_back(inner, before)
                raise
            self._roll_back(inner, before)

    def _roll_back(self, inner: bool, before: str | None) -> None:
        # SQLite has rolled back already, if the disk was full.
        if self.file.in_transaction:
            self.file.execute("ROLLBACK TO part" if inner else "ROLLBACK")
            if inner:
                self.file.execute("RELEASE part")
        if before is not None:
            self._file_version = None
            self._show(before)

    def _catch_up(self, write: bool) -> None:
        """Loads the game, unless no other program has changed the file since it was loaded."""
        (version,) = self.file.execute("PRAGMA data_version").fetchone()
        if version != self._file_version or (write and self.db is not self.file):
            self._file_version = None
            self._connect(write)
            self._load()
            self._file_version = version

    def _connect(self, write: bool) -> None:
        if self.db is not self.file:
            self.db.close()
            self.db = self.file
        if file.format_of(self.file, self.path) < FORMAT:
            from .migration import migrate

            if not write:
                self.db = file.in_memory(self.file)
            try:
                migrate(self.db)
            except (ValueError, LookupError, TypeError) as error:
                raise self._damaged() from error

    def _load(self) -> None:
        ruleset, house_rules, self.packages, self.seed, self._usual_version, text = self.db.execute(
            "SELECT ruleset, house_rules, packages, seed, state_version, snapshot FROM game"
        ).fetchone()
        if hasattr(self, "game"):
            self.rules = self.game.rules
        else:
            try:
                self.rules = Rules.choose(ruleset, json.loads(house_rules))
            except InputError as error:
                raise InputError(f"{self.path} was made with {self.packages}. {error}") from error
        self._show(text)

    def _show(self, text: str) -> None:
        try:
            self.snapshot = from_json(text)
            self.go_to(self.snapshot)
        except (ValueError, LookupError) as error:
            raise self._damaged() from error
        self.position = Position(text, self.snapshot["steps"], self.game, self._game_from_text)

    def _damaged(self) -> InputError:
        return InputError(f"{self.path}: its game is damaged. {file.put_back(self.path)}")

    # The game.

    def go_to(self, snapshot: Snapshot) -> None:
        """Makes `game` the one in a snapshot."""
        if hasattr(self, "position"):
            self.position.let_go()
        if hasattr(self, "game"):
            self.game.become(self.game_from(snapshot))
            self.game.table.number_stream = None
        else:
            self.game = self.game_from(snapshot)

    def game_from(self, snapshot: Snapshot) -> Game:
        ruleset = self.rules.ruleset
        version, state = snapshot.get("version", self._usual_version), snapshot["state"]
        if version > ruleset.state_version:
            raise InputError(f"{self.path} needs a newer {self.rules.plugin.package}. Update it.")
        if version < ruleset.state_version:
            state = json.loads(json.dumps(state))  # A migration may change what it is given.
            for older in range(version, ruleset.state_version):
                state = ruleset.migrate(state, older)
        loaded = self.rules.load(snapshot | {"state": state}, FROM_A_SAVE)
        return Game(self.rules, self.seed, *loaded)

    def _game_from_text(self, text: str) -> Game:
        return self.game_from(from_json(text))

    def keep(self, snapshot: Snapshot) -> None:
        """Saves the snapshot of `game`."""
        text = to_json(snapshot).decode()
        self.db.execute("UPDATE game SET snapshot = ?", (text,))
        self.snapshot = snapshot
        self.position = Position(text, snapshot["steps"], self.game, self._game_from_text)

    # Commands.

    def begin_command(self) -> None:
        self.position.let_go()
        (self.command,) = self.db.execute("SELECT ifnull(max(id), 0) + 1 FROM commands").fetchone()

    def end_command(self, kind: str, summary: str, *, rewrite: bool = False) -> None:
        self.db.execute("UPDATE commands SET status = 'dropped' WHERE status = 'undone'")
        self.db.execute(
            "INSERT INTO commands (id, kind, summary, rewrite) VALUES (?, ?, ?, ?)",
            (self.command, kind, summary, rewrite),
        )

    def retire(self, table: str, rows: Iterable[int]) -> None:
        """Takes rows out of force, so that undo can bring them back."""
        pairs = [(self.command, row) for row in rows]
        self.db.executemany(f"DELETE FROM {table} WHERE command = ? AND id = ?", pairs)
        self.db.executemany(f"UPDATE {table} SET live = 0, until = ? WHERE id = ?", pairs)

    # Setups.

    def add_setup(self, setup: Setup) -> None:
        """It is known by the command that is being made."""
        text = setup.model_dump_json(exclude_unset=True, serialize_as_any=True)
        version = self.rules.ruleset.state_version
        self.db.execute("INSERT INTO setups VALUES (?, ?, ?)", (self.command, text, version))

    def setup_id(self, snapshot: Snapshot) -> int:
        """The command that gave the setup in force. Format 1 did not put it in the snapshot."""
        query = (
            "SELECT max(setups.command) FROM setups JOIN stretches ON id = setups.command"
            " WHERE live AND moment IS NULL"
        )
        command: int = snapshot.get("setup") or self.db.execute(query).fetchone()[0]
        return command

    def setup(self, command: int) -> Setup:
        ruleset = self.rules.ruleset
        query = "SELECT setup, state_version FROM setups WHERE command = ?"
        text, version = self.db.execute(query, (command,)).fetchone()
        try:
            tables = json.loads(text)
            for older in range(version, ruleset.state_version):
                tables = ruleset.migrate_setup(tables, older)
            return ruleset.Setup.model_validate_json(json.dumps(tables), context=FROM_A_SAVE)
        except ValueError as error:
            package = self.rules.plugin.package
            raise InputError(f"The installed {package} cannot read this game's setup.") from error
