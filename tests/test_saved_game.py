"""`SavedGame`, as a program uses it."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from rulewright import Game, InputError, Person, Refused, SavedGame, ThreadPost
from rulewright.save import migration
from rulewright.testing import run

NOON = datetime(2027, 1, 4, 12)
OLD_SAVE = Path(__file__).parent / "saves/format-1/mafia.game"


@pytest.fixture
def path(tmp_path):
    with SavedGame.create(str(tmp_path / "town.game"), Game.new("mafia", players=5, at=NOON)):
        return str(tmp_path / "town.game")


def steps(path):
    with SavedGame.open(path) as saved:
        assert saved.verify().ok
        return [item.entry.text for item in saved.log("gm", kind="action").events]


def test_the_games_own_act_and_edit_are_saved(path):
    with SavedGame.open(path, write=True) as saved:
        (event, *_) = saved.game.act("Ana", "vote Bo")
        saved.game.edit("options.day_first", "true")
        with pytest.raises(InputError, match="kept in a save"):
            saved.game.restore(saved.game.snapshot())
    assert "Ana votes for Bo" in event.text
    assert len(steps(path)) == 2


def test_the_game_given_to_create_is_kept_in_step(tmp_path):
    game = Game.new("mafia", players=5)
    with SavedGame.create(tmp_path / "a.game", game):
        game.act("Ana", "vote Bo")
    assert len(steps(tmp_path / "a.game")) == 1


def test_a_game_that_has_moved_cannot_be_saved(tmp_path):
    game = Game.new("mafia", players=5)
    game.act("Ana", "vote Bo")
    with pytest.raises(InputError, match="just started"), SavedGame.create(tmp_path / "a", game):
        pass
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda saved: saved.act("Ana", "vote Bo"),
        lambda saved: saved.game.act("Ana", "vote Bo"),
        lambda saved: saved.read([ThreadPost("Ana", NOON, "**Vote: Bo**")]),
        lambda saved: saved.edit("options.day_first", "true"),
        lambda saved: saved.undo(),
        lambda saved: saved.mark_sent(1),
        lambda saved: saved.remember("key", 1),
    ],
)
def test_a_game_opened_for_reading_cannot_be_changed(path, change):
    before = Path(path).read_bytes()
    with SavedGame.open(path) as saved, pytest.raises(InputError, match="write=True"):
        change(saved)
    assert Path(path).read_bytes() == before


def test_two_programs_keep_one_save_open(path):
    with SavedGame.open(path, write=True) as one, SavedGame.open(path, write=True) as other:
        one.act("Ana", "vote Bo")
        other.act("Cy", "vote Bo")
        assert one.game.view() == other.game.view()
    assert len(steps(path)) == 2


def test_a_transaction_is_whole_or_not_at_all(path):
    with SavedGame.open(path, write=True) as saved:
        before = saved.game.view("gm")
        with pytest.raises(Refused), saved.transaction():
            saved.act("Ana", "vote Bo")
            saved.remember("key", 1)
            saved.act("Ana", "fly")
        assert (saved.game.view("gm"), saved.recall("key")) == (before, None)


def test_a_result_stays_as_it_was_when_the_game_goes_on(path):
    with SavedGame.open(path, write=True) as saved:
        preview, status = saved.act("gm", "advance", dry_run=True), saved.status()
        before = status.report()
        saved.act("Ana", "vote Bo")
    assert status.report() == before
    assert "Night 1 begins." in [event["text"] for event in preview.report().data["events"]]
    assert len(steps(path)) == 1


def test_each_message_is_marked_by_itself_and_can_be_shown_again(path):
    with SavedGame.open(path, write=True) as saved:
        first, *rest = saved.outbox().letters
        saved.mark_sent(first.id)
        assert saved.outbox().letters == rest
    assert run("outbox", path, "--sent", "--format", "json").json["outbox"] == [
        {"to": first.to, "messages": [first.text]}
    ]


def test_a_viewers_mark_changes_only_with_what_they_can_see(path):
    with SavedGame.open(path, write=True) as saved:
        public, gms = saved.mark(), saved.mark("gm")
        saved.act("gm", "note hmm")
        assert (saved.mark() == public, saved.mark("gm") == gms) == (True, False)
        saved.act("gm", "say Rain falls.")
        rain = saved.mark()
        saved.undo()
        saved.act("gm", "say Snow falls.")
        assert len({public, rain, saved.mark()}) == 3


def test_a_deleted_post_and_one_through_a_proxy_wait_for_the_gm(path):
    with SavedGame.open(path, write=True) as saved:
        vote = ThreadPost("Ana", NOON, "**Vote: Bo**", id="1")
        masked = ThreadPost(Person("Cy", is_bot=True, is_proxy=True), NOON, "**Vote: Bo**", id="2")
        saved.read([vote, masked])
        saved.read([vote._replace(text="", deleted=True)])
        waiting = {post.status: post.number for post in saved.inbox().posts}
        assert set(waiting) == {"proxy", "deleted"}
        saved.rule(waiting["deleted"], accept=True)
        saved.edit("options.proxies", "true")
        assert "Bo (1): Cy" in run("status", path).out
        assert saved.inbox().posts == []


def test_a_backup_is_whole_and_private_and_overwrites_nothing(path, tmp_path):
    copy = tmp_path / "monday.game"
    with SavedGame.open(path, write=True) as saved, saved.transaction():
        saved.act("Ana", "vote Bo")
        run("backup", path, copy)
        # The file is not touched before the commit, so even a plain copy is whole.
        plain = shutil.copy(path, tmp_path / "plain.game")
    assert steps(copy) == steps(plain) == []
    assert sys.platform == "win32" or copy.stat().st_mode & 0o077 == 0
    assert "left alone" in run("backup", path, copy, code=2).err


def test_a_save_opens_whatever_its_name_has(tmp_path):
    path = tmp_path / "50% #1 & more.game"
    run("new", "mafia", path)
    run("status", path)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_command_whose_report_cannot_be_printed_says_that_it_was_saved(path):
    words = [sys.executable, "-m", "rulewright", "act", path, "gm", "advance"]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (result.returncode, len(steps(path))) == (0, 1)
    assert "carried out and saved" in result.stderr
    assert "rulewright log" in result.stderr


def saved_format(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_an_old_save_is_migrated_only_when_it_is_changed(tmp_path):
    path = Path(shutil.copy(OLD_SAVE, tmp_path))
    for words in (["status"], ["log"], ["outbox"], ["inbox"], ["act", "gm", "note x", "--dry-run"]):
        run(words[0], path, *words[1:])
    assert path.read_bytes() == OLD_SAVE.read_bytes()
    letters = run("outbox", path).out
    run("act", path, "gm", "note x")
    assert (saved_format(path), run("outbox", path).out) == (2, letters)


def test_a_failed_migration_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    path = Path(shutil.copy(OLD_SAVE, tmp_path))
    monkeypatch.setattr(migration, "_inputs", lambda db: [()])
    assert "damaged" in run("act", path, "gm", "note x", code=2).err
    assert path.read_bytes() == OLD_SAVE.read_bytes()
