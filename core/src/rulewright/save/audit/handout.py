"""A copy of a save for the players to check, without what is none of their business."""

import json
import sqlite3

from ...game.news import LogEntry
from ...kernel.seats import GM
from ..steps import action_entry, entry_to_json

NOTE = "note (private)"
_NOTES = "seat = 'gm' AND action LIKE 'note %'"


def is_note(seat: str, action: str) -> bool:
    return seat == GM and action.startswith("note ")


def make_handout(copy: sqlite3.Connection) -> None:
    """It keeps the seed, the setup and every action. Notes, posts and messages are taken out."""
    entries = [action_entry(GM, NOTE, None), LogEntry("message", "Note: (private)", (GM,), {})]
    events = json.dumps(list(map(entry_to_json, entries)))
    for table in ("outbox", "people", "memory"):
        copy.execute(f"DELETE FROM {table}")
    copy.execute("DELETE FROM inputs WHERE kind != 'update'")
    copy.execute("UPDATE commands SET summary = ? WHERE summary LIKE 'gm: note %'", (NOTE,))
    copy.execute(f"UPDATE steps SET action = ?, events = ? WHERE {_NOTES}", (NOTE, events))
    # Deleted text stays in a file's free pages until it is rebuilt.
    copy.execute("VACUUM")
