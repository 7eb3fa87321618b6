"""Private messages that have yet to be sent."""

import json
from collections.abc import Iterable, Iterator

from ..game.news import LogEntry
from ..kernel.seats import GM, Seat
from .steps import entry_from_json, entry_to_json
from .store import Store

_UNSENT = "live AND NOT sent"
_NOT_FOR_A_NEWCOMER = ("refusal", "correction")


def letters_in(entries: Iterable[LogEntry]) -> Iterator[tuple[Seat, LogEntry]]:
    """Each player's own copy of each private event. A public one needs no message."""
    for entry in entries:
        for seat in entry.to or ():
            if seat != GM:
                detail = entry.detail(seat)
                yield seat, entry._replace(to=(seat,), details={seat: detail} if detail else {})


def plain_letter(kind: str, seat: Seat, text: str) -> LogEntry:
    return LogEntry(kind, text, (seat,), {})


def add(store: Store, seat: Seat, entry: LogEntry, *, undoable: bool = True) -> None:
    store.db.execute(
        "INSERT INTO outbox (command, seat, entry, receipt) VALUES (?, ?, ?, ?)",
        (store.command if undoable else None, seat, _text(entry), entry.routine),
    )


def withdraw(store: Store, seat: Seat, entry: LogEntry) -> bool:
    """Takes back a message that is no longer true. Returns whether it had been sent."""
    row = store.db.execute(
        "SELECT id, sent FROM outbox WHERE live AND seat = ? AND entry = ? ORDER BY id DESC",
        (seat, _text(entry)),
    ).fetchone()
    if row:
        store.retire("outbox", row[:1])
    return bool(row and row[1])


def drop_receipts(store: Store) -> None:
    """Once a round is over, nobody needs to be told that their action was noted."""
    rows = store.db.execute(f"SELECT id FROM outbox WHERE {_UNSENT} AND receipt").fetchall()
    store.retire("outbox", [row for (row,) in rows])


def repeat(store: Store, seat: Seat) -> None:
    """Queues again, for a seat's new player, what the seat has been sent."""
    sent = store.db.execute(
        "SELECT entry FROM outbox WHERE seat = ? AND sent AND live GROUP BY entry ORDER BY min(id)",
        (seat,),
    )
    for entry in [entry_from_json(json.loads(text)) for (text,) in sent]:
        if entry.kind not in _NOT_FOR_A_NEWCOMER:
            add(store, seat, entry._replace(to=(seat,)))


def is_empty(store: Store) -> bool:
    return not store.db.execute(f"SELECT 1 FROM outbox WHERE {_UNSENT} LIMIT 1").fetchone()


def messages(store: Store, *, sent: bool) -> list[tuple[int, Seat, LogEntry]]:
    which = "live AND sent" if sent else _UNSENT
    rows = store.db.execute(f"SELECT id, seat, entry FROM outbox WHERE {which} ORDER BY id")
    return [(row, seat, entry_from_json(json.loads(entry))) for row, seat, entry in rows]


def mark_sent(store: Store, ids: Iterable[int]) -> None:
    store.db.executemany("UPDATE outbox SET sent = 1 WHERE id = ?", [(row,) for row in ids])


def already_told(store: Store, commands: Iterable[int]) -> list[Seat]:
    rows = store.db.execute(
        "SELECT DISTINCT seat FROM outbox"
        " WHERE sent AND command IN (SELECT value FROM json_each(?))",
        (json.dumps(list(commands)),),
    )
    return [seat for (seat,) in rows]


def _text(entry: LogEntry) -> str:
    return json.dumps(entry_to_json(entry))
