"""The file itself: making it, connecting to it, and what to say when SQLite fails."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..kernel.errors import InputError
from .schema import APPLICATION_ID, FORMAT, GAME, TABLES

WAIT_SECONDS = 120
_PAGES_KEPT_BACK = 25_000
"""About 100 MB. Until a command has changed more, the file is not touched before it commits."""

_REMEDIES = {
    "SQLITE_BUSY": "Another command has held it for minutes: let that one finish.",
    "SQLITE_FULL": "Make room on the disk.",
    "SQLITE_READONLY": "You need the right to write to it and to its folder.",
    "SQLITE_CANTOPEN": "Check your rights to it and to its folder.",
}


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty database that only its owner can read. It is removed again if the block fails."""
    if journal_of(path).exists() and not path.exists():
        raise InputError(
            f"{journal_of(path)} is left from an earlier save of this name, and would damage the "
            "new one. Delete it, or choose another name."
        )
    try:
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except FileExistsError:
        raise InputError(f"{path} already exists, and is left alone. Choose a new name.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot create it: {error.strerror}. Check the folder.") from None
    try:
        with explained(path), closing(connect(path)) as db:
            yield db
    except BaseException:
        path.unlink()
        raise


def make_tables(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
    for statement in (GAME, *TABLES):
        db.execute(statement)


def connect(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise InputError(f"{path}: no such save. Check the name, or start one: rulewright new")
    with explained(path):
        # A plain path, since SQLite refuses the URI of a file on a Windows share.
        db = sqlite3.connect(
            path.absolute(), timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            db.execute(f"PRAGMA cache_spill = {_PAGES_KEPT_BACK}")
        except sqlite3.Error:
            db.close()
            raise
    return db


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """Refuses a file that is no save, or is from a later release."""
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise _no_save(path)
    saved_format: int = db.execute("PRAGMA user_version").fetchone()[0]
    if saved_format > FORMAT:
        raise InputError(f"{path} was saved by a newer Rulewright. Update Rulewright.")
    # A stranger's file could hide SQL of its own in these, and a save has none.
    if db.execute("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')").fetchone():
        raise _no_save(path)
    return saved_format


def in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    """A copy, which can be changed while the file is not."""
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    db.backup(copy)
    return copy


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def put_back(path: Path) -> str:
    """What to do about a damaged save."""
    return f"Delete {journal_of(path)} if it is there, and then put back a backup."


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's errors into messages."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if code == "SQLITE_NOTADB":
            raise _no_save(path) from error
        remedy = put_back(path) if code == "SQLITE_CORRUPT" else _REMEDIES.get(code)
        remedy = remedy or "Check the disk and the file."
        raise InputError(f"{path}: {error}. Nothing has changed. {remedy}") from error


def _no_save(path: Path) -> InputError:
    return InputError(f"{path} is not a Rulewright save. Name the file that `rulewright new` made.")
