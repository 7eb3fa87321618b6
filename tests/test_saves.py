"""Undo, redo, edits, the keyed dice, and the file itself."""

import sqlite3
import sys
from contextlib import closing

import pytest

from rulewright.testing import run
from rulewright_mas_arena import Arena


def gm_status(arena):
    return arena.json("status", "--as", "gm")


def test_undo_takes_back_commands_and_redo_puts_them_back(arena):
    states = [gm_status(arena)]
    for words in [("read", arena.chapter_1), ("act", "gm", "advance"), ("edit", "Dan.hp", 0)]:
        arena(*words)
        states.append(gm_status(arena))
    arena("undo", 2)
    assert gm_status(arena) == states[1]
    arena("undo")
    assert gm_status(arena) == states[0]
    assert "nothing to undo" in arena("undo", code=1).err
    arena("redo", 3)
    assert gm_status(arena) == states[3]
    assert "nothing to redo" in arena("redo", code=1).err


def test_a_new_command_ends_the_chance_to_redo_but_erases_nothing(arena):
    arena("act", "Dan", "slash", "Zoë")
    arena("undo")
    arena("act", "Dan", "block")
    arena("redo", code=1)
    events = arena.json("log", "--as", "gm", "--since", 0)["events"]
    actions = [(e["text"], e.get("taken_back", False)) for e in events if e["kind"] == "action"]
    assert actions == [("Dan: use Slash on Zoë", True), ("Dan: block", False)]
    assert len(arena.json("log", "--since", 0)["events"]) == 1


def test_undo_takes_back_unsent_messages_and_warns_of_sent_ones(arena):
    arena("outbox", "--done")
    arena("act", "gm", "advance")
    arena("undo")
    assert arena.json("outbox")["outbox"] == []
    arena("redo")
    arena("outbox", "--done")
    assert "already sent to Dan" in arena("undo").err


def test_undoing_posting_again_or_a_note_moves_no_roll(arena):
    def rolls():
        arena("act", "gm", "advance")
        view = gm_status(arena)["view"]
        arena("undo")
        return view["areas"], view["duels"]

    arena("act", "Dan", "duel", "Dani")
    first = rolls()
    arena("act", "gm", "note", "hmm")
    arena("act", "Dan", "block")
    arena("act", "Dan", "duel", "Dani")
    assert first[1]
    assert rolls() == first


@pytest.mark.parametrize(
    ("path", "value", "column", "expected"),
    [
        ("players.Dan.hp", 120, "hp", 120),
        ("players.0.hp", 120, "hp", 120),
        ("dan/DP", 50, "dp", 50),
        ("Dan.area", "old mill", "area", "Old Mill"),
        ("Dan.properties", "water, gun", "properties", ["Water", "Firearm"]),
        ("Dan.hp", 0, "out", True),
    ],
)
def test_an_edit_overrides_one_value(arena, path, value, column, expected):
    arena("edit", path, value, "--why", "a potion")
    assert arena.column(column)["Dan"] == expected
    assert "a potion" in arena("log", "--as", "gm").out
    assert "a potion" not in arena("log").out


def test_a_save_is_one_file_that_only_its_owner_can_read(arena):
    arena("read", arena.chapter_1)
    assert list(arena.path.parent.iterdir()) == [arena.path]
    assert sys.platform == "win32" or arena.path.stat().st_mode & 0o077 == 0


def test_a_rule_that_fails_half_way_leaves_the_save_as_it_was(arena, monkeypatch):
    def apply(self, state, seat, action, table):
        state.players[seat].hp = 1
        raise KeyError("oops")

    before = arena.path.read_bytes()
    monkeypatch.setattr(Arena, "apply", apply)
    failure = arena("read", arena.chapter_1, code=2)
    assert "--debug" in failure.err
    assert "Traceback" not in failure.err
    with pytest.raises(KeyError):
        arena("act", "Dan", "block", "--debug")
    assert arena.path.read_bytes() == before


def test_an_older_state_is_migrated_and_undo_goes_back_past_that(arena, monkeypatch):
    arena("act", "Dan", "block")
    monkeypatch.setattr(Arena, "state_version", Arena.state_version + 1)
    monkeypatch.setattr(Arena, "migrate", lambda self, state, version: state | {"chapter": 7})
    assert gm_status(arena)["view"]["chapter"] == 7
    arena("act", "Dani", "block")
    arena("undo", 2)
    assert (gm_status(arena)["view"]["chapter"], gm_status(arena)["step"]) == (7, 0)
    arena("redo", 2)
    monkeypatch.undo()
    assert "newer rulewright-mas-arena" in arena("status", code=2).err


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        ("PRAGMA user_version = 99", "newer Rulewright"),
        ("CREATE TRIGGER t AFTER UPDATE ON game BEGIN SELECT 1; END", "not a Rulewright save"),
        ("UPDATE game SET snapshot = '{}'", "damaged"),
        ("UPDATE game SET ruleset = 'chess'", "pip install"),
        ("UPDATE game SET house_rules = '[\"gone\"]'", 'No house rule "gone"'),
    ],
)
def test_a_save_that_cannot_be_opened_says_why(arena, damage, says):
    with closing(sqlite3.connect(arena.path)) as db, db:
        db.execute(damage)
    assert says in arena("act", "Dan", "block", code=2).err


def test_a_new_player_is_sent_the_seats_messages_again(tmp_path):
    path = tmp_path / "town.game"
    run("new", "mafia", path, "--seed", 1)

    def outbox():
        waiting = run("outbox", path, "--done", "--format", "json").json["outbox"]
        return {row["to"]: row["messages"] for row in waiting}

    role = outbox()["Ana"]
    for old, new in [("Ana", "Zed"), ("Zed", "Yan")]:
        run("act", path, "gm", "replace", old, new)
        assert outbox() == {new: [message.replace("Ana", new) for message in role]}
    run("act", path, "gm", "replace", "Yan", "Wyn")
    run("undo", path)
    assert outbox() == {}
