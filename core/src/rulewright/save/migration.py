"""Bringing a save of format 1 up to date, inside the caller's transaction.

Format 1 had no record. Its steps and posts become sealed inputs: they are known, so that nothing
is applied twice, and they are never played again. Each of its commands becomes one stretch.
"""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any

from .schema import FORMAT, SEEN_BY_ALL, TABLES
from .times import moment_of, time_from_text

_OLD_TABLES = ("commands", "setups", "steps", "outbox", "posts")
_WAS = {0: "refused", 3: "talk"}

_COPIES = (
    """INSERT INTO commands (id, kind, summary, status, times_undone)
        SELECT id, kind, summary, status, times_undone FROM old_commands""",
    """INSERT INTO stretches (id, command, live, patch)
        SELECT id, id, status = 'done', patch FROM old_commands""",
    "INSERT INTO setups SELECT command, setup, state_version FROM old_setups, game",
    """INSERT INTO steps (
            id, command, live, stretch, number, kind, seat, action, time, plugin_version, drawn,
            streams, entered, events, openings
        )
        SELECT s.id, command, status = 'done', command, number,
            CASE WHEN kind IN ('new', 'edit', 'update') THEN kind ELSE 'old' END,
            seat, action, time, plugin_version, drawn, '{}', entered, events, openings
        FROM old_steps AS s JOIN old_commands ON old_commands.id = command""",
    """INSERT INTO outbox (id, command, live, seat, entry, sent)
        SELECT o.id, command, ifnull(status = 'done', 1), seat, entry, sent
        FROM old_outbox AS o LEFT JOIN old_commands ON old_commands.id = command""",
)


def migrate(db: sqlite3.Connection) -> None:
    db.execute("DROP INDEX unsent")
    for table in _OLD_TABLES:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in (*TABLES, *_COPIES):
        db.execute(statement)
    _number_streams(db)
    db.executemany(
        "INSERT INTO inputs (id, key, rank, command, live, kind, moment, time, zoned, seat,"
        " site_id, digest, body, status)"
        " VALUES (?1, ?1, ?1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'sealed')",
        [(key, *row) for key, row in enumerate(sorted(_inputs(db), key=lambda row: row[0]), 1)],
    )
    for table in _OLD_TABLES:
        db.execute(f"DROP TABLE old_{table}")
    db.execute(f"PRAGMA user_version = {FORMAT}")


def _number_streams(db: sqlite3.Connection) -> None:
    """Each step that drew dice had the next stream. An undone one had the next at its time."""
    in_force = 0
    of_undone: dict[int, int] = {}
    for step, command, live, patch in db.execute(
        "SELECT steps.id, stretch, steps.live, patch FROM steps"
        " JOIN stretches ON stretches.id = stretch WHERE drawn != '[]' ORDER BY steps.id"
    ).fetchall():
        if live:
            number, in_force = in_force, in_force + 1
        else:
            before = {tuple(path): old for path, _, old, _ in json.loads(patch)}
            number = of_undone.get(command, before.get(("record", "draws"), 0))
            of_undone[command] = number + 1
        db.execute("UPDATE steps SET streams = ? WHERE id = ?", (json.dumps({"": number}), step))


def _inputs(db: sqlite3.Connection) -> Iterator[tuple[Any, ...]]:
    for command, live, time, seat, action, number, events in db.execute(
        "SELECT command, live, time, seat, action, number, events FROM steps ORDER BY id"
    ):
        public = number > 0 and any(to is None for _, _, to, *_ in json.loads(events))
        words = [action, SEEN_BY_ALL] if public else [action]
        moment, body = moment_of(time_from_text(time)), json.dumps([words, None])
        yield command, live, "act", moment, time, 1, seat, None, None, body
    for command, live, time, zoned, seat, site_id, digest, private, applied in db.execute(
        "SELECT command, status = 'done', time, zoned, seat, p.id, digest, private, applied"
        " FROM old_posts AS p JOIN commands ON commands.id = command ORDER BY p.rowid"
    ):
        about = {"private": bool(private), "was": _WAS.get(applied, "applied")}
        moment, body = moment_of(time_from_text(time)), json.dumps([[""], [], about])
        yield command, live, "post", moment, time, zoned, seat, site_id, digest, body
