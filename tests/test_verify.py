"""`verify`: honest games pass, and a changed save is caught at its step."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from rulewright.plugins.discovery import RULESETS, installed
from rulewright.testing import run


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def verdict(path, *options, code=0):
    return run("verify", path, "--as", "gm", "--format", "json", *options, code=code).json


def first_problem(path):
    return verdict(path, code=1)["problems"][0]


@pytest.fixture
def played(arena):
    """Steps 1 to 6. Dan's dodges are rolled in steps 3 and 6."""
    for _ in range(2):
        arena("act", "Dani", "torrent Dan")
        arena("act", "Dan", "dodge")
        arena("act", "gm", "advance")
    return arena


@pytest.mark.parametrize("ruleset", installed(RULESETS))
def test_a_game_verifies_until_a_roll_or_its_state_is_changed(ruleset, tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.builtin.play.match.MOST_STEPS", 50)
    game, copy = tmp_path / "a.game", tmp_path / "copy.game"
    steps = run("play", ruleset, "--seed", 1, "--save", game, "--format", "json").json["step"]
    honest = verdict(game, "--handout", copy, "--unfinished")
    assert (honest["ok"], honest["listed"]) == (True, [])
    assert honest["replayed"] == honest["steps"] >= steps
    sql(game, "UPDATE stretches SET patch = '[]' WHERE id = 3")
    assert first_problem(game)["step"] == 2
    for number, drawn in sql(copy, "SELECT number, drawn FROM steps WHERE drawn != '[]' LIMIT 1"):
        (sides, face, owner), *rest = json.loads(drawn)
        changed = json.dumps([[sides, face + 1, owner], *rest])
        sql(copy, "UPDATE steps SET drawn = ? WHERE number = ?", changed, number)
        assert first_problem(copy) == {
            "step": number,
            "reason": f"die 1, a d{sides}, is on record as {face + 1}. The seed gives {face}.",
        }


def test_the_commitment_that_new_prints_is_the_one_to_check(new_arena):
    one, twin = new_arena("one.game"), new_arena("twin.game")
    promised, other = (verdict(game.path)["commitment"] for game in (one, twin))
    assert promised in one.new.out
    assert promised != other, "the salt must differ, even when seed and setup do not"
    assert "Verified" in one("verify", "--commitment", promised.upper()).out
    assert other in one("verify", "--commitment", other, code=1).out
    assert "64 digits" in one("verify", "--commitment", promised[:20], code=2).err


@pytest.mark.parametrize(
    ("statement", "step", "words"),
    [
        ("UPDATE game SET seed = zeroblob(32)", None, "commitment"),
        ("UPDATE game SET salt = zeroblob(32)", None, "commitment"),
        ("UPDATE setups SET setup = replace(setup, '350', '351')", None, "commitment"),
        ("UPDATE game SET snapshot = replace(snapshot, '350', '349')", 6, "Big Mo.hp at 349"),
        ("UPDATE steps SET drawn = '[]' WHERE number = 3", 3, "dice on record"),
        ("UPDATE steps SET drawn = 'x' WHERE number = 3", 3, "damaged"),
        ("UPDATE steps SET events = replace(events, 'Dan', 'Don') WHERE number = 3", 3, "log has"),
        ("UPDATE steps SET events = '[[]]' WHERE number = 2", 2, "damaged"),
        ("UPDATE steps SET action = 'block' WHERE number = 5", 5, "log has"),
        ("UPDATE steps SET action = 'fly' WHERE number = 5", 5, "cannot be played again"),
        ("DELETE FROM steps WHERE number = 4", 3, "left"),
        ("UPDATE steps SET streams = replace(streams, ': 1', ': 0') WHERE number = 6", 6, "die 1"),
        ("DELETE FROM commands WHERE id = 5", 4, "missing"),
    ],
)
def test_a_changed_save_is_caught(played, statement, step, words):
    sql(played.path, statement)
    problem = first_problem(played.path)
    assert (problem["step"], words in problem["reason"]) == (step, True), problem


def test_a_value_changed_between_two_commands_is_caught_at_the_step_that_used_it(played):
    sql(played.path, "UPDATE game SET snapshot = replace(snapshot, '350', '349')")
    played("act", "Dan", "slash Big Mo")
    played("act", "gm", "advance")
    assert "Step 8: " in played("verify", "--as", "gm", code=1).out


def test_what_the_gm_did_by_hand_is_listed(arena, tmp_path):
    (tmp_path / "more.toml").write_text("options = { penalties = 5 }")
    arena("act", "Dani", "torrent Dan")
    arena("act", "Dan", "dodge")
    arena("act", "gm", "advance")
    arena("undo")
    arena("edit", "players.Big Mo.hp", 99, "--why", "a trap")
    arena("act", "gm", "adjust Dan +10 mud")
    arena("undo")
    arena("redo")
    arena("update", tmp_path / "more.toml")
    arena("act", "gm", "replace", "Dan", "=1+1")
    arena("act", "gm", "advance")
    found = verdict(arena.path)
    assert [(item["step"], item["kind"]) for item in found["listed"]] == [
        (3, "undone"),
        (3, "edit"),
        (4, "redone"),
        (4, "ruling"),
        (5, "update"),
    ]
    assert "a trap" in arena("verify", "--as", "gm").out
    sql(arena.path, "UPDATE stretches SET patch = replace(patch, '99', '199')")
    assert first_problem(arena.path)["step"] == 3


def test_real_dice_are_listed(arena):
    arena("act", "Dani", "torrent Dan")
    arena("act", "Dan", "dodge")
    enough = (arena("act", "gm", "advance", "--dice", "1" + ",1" * n, code=None) for n in range(9))
    assert any(result.code == 0 for result in enough)
    assert [(one["step"], one["kind"]) for one in verdict(arena.path)["listed"]] == [(3, "by_hand")]


def test_a_thread_in_a_named_zone_verifies(new_arena):
    arena = new_arena("a.game", "--set", "timezone=Europe/Oslo", "--with", "first-blood")
    arena("read", arena.chapter_1)
    arena("act", "gm", "advance", "--at", "2027-01-05 18:00")
    assert verdict(arena.path)["replayed"] == 5


def test_a_step_is_played_again_whatever_its_label(played):
    sql(played.path, "UPDATE steps SET plugin_version = '0.0.1' WHERE number IN (0, 6)")
    assert verdict(played.path)["replayed"] == 6
    sql(played.path, "UPDATE steps SET events = replace(events, 'Dan', 'Don') WHERE number = 3")
    assert first_problem(played.path)["step"] == 3


def test_a_step_that_only_another_version_could_vouch_for_exits_3_and_names_it(played):
    sql(played.path, "UPDATE steps SET plugin_version = '0.0.1' WHERE number = 3")
    sql(played.path, "UPDATE steps SET events = replace(events, 'Dan', 'Don') WHERE number = 3")
    assert "install rulewright-mas-arena 0.0.1" in played("verify", code=3).out
    assert verdict(played.path, code=3)["replayed"] == 5
    sql(played.path, "UPDATE steps SET drawn = '[[6, 7]]' WHERE number = 3")
    assert first_problem(played.path)["step"] == 3


def test_an_honest_game_does_not_fail_after_a_house_rule_is_upgraded(new_arena):
    arena = new_arena("a.game", "--with", "first-blood")
    arena("act", "Dani", "torrent Dan")
    arena("act", "gm", "advance")
    older = "replace(plugin_version, 'first-blood 0.1.0', 'first-blood 0.0.9')"
    sql(arena.path, f"UPDATE steps SET plugin_version = {older}")
    sql(arena.path, "UPDATE steps SET events = replace(events, ' 2 (', ' 3 (') WHERE number = 2")
    assert verdict(arena.path, code=3)["versions"] == ["rulewright-first-blood 0.0.9"]


@pytest.mark.parametrize("output", ["text", "markdown", "bbcode", "json"])
def test_in_mid_game_the_secrets_go_to_standard_error(tmp_path, output):
    path = tmp_path / "town.game"
    (tmp_path / "roles.csv").write_text("name,role\nAna,cop\nBo,mafioso\nCy,townie\nDi,townie\n")
    run("new", "mafia", path, "--setup", (tmp_path / "roles.csv").rename(tmp_path / "players.csv"))
    run("act", path, "gm", "advance")
    run("act", path, "Bo", "kill Cy")
    run("undo", path)
    run("edit", path, "options.day_first", "true", "--why", "Ana asked")
    result = run("verify", path, "--format", output)
    for secret in ("kill Cy", "Ana asked"):
        assert (secret in result.out, secret in result.err) == (False, True)


def test_a_handout_waits_for_the_end_and_leaves_out_the_gms_notes(played, tmp_path):
    copy = tmp_path / "players.game"
    played("act", "gm", "note", "Dan is a sore loser")
    assert "has not ended" in played("verify", "--handout", copy, code=1).err
    assert not copy.exists()
    played("verify", "--handout", copy, "--unfinished")
    assert b"sore loser" not in copy.read_bytes()
    assert verdict(copy) == verdict(played.path)
    before = shutil.copy(played.path, tmp_path / "before").read_bytes()
    played("verify", "--handout", played.path, "--unfinished", code=2)
    assert played.path.read_bytes() == before
