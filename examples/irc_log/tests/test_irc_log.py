import pytest

from rulewright.testing import run

LOG = """\
2020-01-04T18:00:00 * X has joined
2020-01-04T18:02:11 <@X> mark 5
2020-01-04T18:03:00 <O> good move
2020-01-04T18:03:20 <O> mark 1
"""


@pytest.fixture
def log(tmp_path):
    (path := tmp_path / "channel.log").write_text(LOG)
    return path


def test_a_game_reads_the_log(log, tmp_path):
    run("new", "tic-tac-toe", game := tmp_path / "my.game")
    applied = run("read", game, log, "--format", "json").json["applied"]
    assert [(post["author"], post["action"]) for post in applied] == [
        ("X", "mark 5"),
        ("O", "mark 1"),
    ]


def test_the_command_counts_posts(log):
    assert run("posters", log, "--format", "json").json == {"posts": {"X": 1, "O": 2}}


def test_list_shows_both():
    added = run("list").out.partition("Added by rulewright-irc-log")[2]
    assert "posters" in added and "irc-log" in added
