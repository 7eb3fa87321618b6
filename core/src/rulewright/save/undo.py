"""Undo and redo. They apply stored patches and run no rule, so they outlast a change of rules."""

import json

from ..kernel.errors import InputError, Refused
from . import patch
from .schema import UNDOABLE
from .store import Store

_CANNOT_UNDO = {"new": "the start of the game", "migration": "an update of the ruleset"}

# Rows are in the order of their commands, so those of a recent one are found from the end.
_MADE_BY = """command = ?1 AND id > ifnull(
    (SELECT id FROM {table} WHERE command < ?1 ORDER BY id DESC LIMIT 1), 0)"""
_RETIRED_BY = "until = ?1"


def undo(store: Store, count: int) -> dict[int, str]:
    """Returns the summary of each command, by its id."""
    rows = _commands(store, "status = 'done' ORDER BY id DESC", count)
    for possible, (_, kind, _) in enumerate(rows):
        if kind in _CANNOT_UNDO:
            raise Refused(f"Undo stops at {_CANNOT_UNDO[kind]}: {_only(possible, 'undo')}")
    change = "status = 'undone', times_undone = times_undone + 1"
    return _swap(store, rows, change, leaving=_MADE_BY, coming=_RETIRED_BY)


def redo(store: Store, count: int) -> dict[int, str]:
    rows = _commands(store, "status = 'undone' ORDER BY id", count)
    if len(rows) < count:
        raise Refused(f"Redo puts back what was just undone: {_only(len(rows), 'redo')}")
    return _swap(store, rows, "status = 'done'", leaving=_RETIRED_BY, coming=_MADE_BY)


def _commands(store: Store, which: str, count: int) -> list[tuple[int, str, str]]:
    if count < 1:
        raise InputError(f"{count} is not a number of commands. Give 1 or more.")
    query = f"SELECT id, kind, summary FROM commands WHERE {which} LIMIT ?"
    return store.db.execute(query, (count,)).fetchall()


def _swap(
    store: Store, rows: list[tuple[int, str, str]], change: str, leaving: str, coming: str
) -> dict[int, str]:
    db, snapshot = store.db, json.loads(store.position.text)
    for command, _, _ in rows:
        for which, order in ((leaving, "DESC"), (coming, "ASC")):
            query = f"SELECT patch FROM stretches WHERE {which} ORDER BY id {order}"
            for (changes,) in db.execute(query.format(table="stretches"), (command,)):
                patch.apply(snapshot, json.loads(changes), backward=which == leaving)
            for table in UNDOABLE:
                statement = f"UPDATE {table} SET live = ?2 WHERE {which.format(table=table)}"
                db.execute(statement, (command, which == coming))
        db.execute(f"UPDATE commands SET {change} WHERE id = ?", (command,))
    store.go_to(snapshot)
    store.keep(snapshot)
    return {command: summary for command, _, summary in rows}


def _only(count: int, verb: str) -> str:
    return f"you can {verb} {count} at most." if count else f"there is nothing to {verb}."
