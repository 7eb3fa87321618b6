"""A page that states its zone, and a turn that is typed over several lines of a log."""

import pytest

from rulewright.testing import run

NEW_YORK = 'All times are <span title="America/New_York">UTC-05:00</span>'


def page(footer, *posts):
    """Each post is a date, an author and the player whom they vote for."""
    body = "".join(
        f'<div id="p{number}"><p class="author">by <strong>{author}</strong> » {date}</p>'
        f'<div class="content"><b>Vote: {target}</b></div></div>'
        for number, (date, author, target) in enumerate(posts, 1)
    )
    return f"<!DOCTYPE html><html><body>{body}<p>{footer}</p></body></html>"


def town(tmp_path, *options):
    game = tmp_path / "town.game"
    run("new", "mafia", game, "--players", 7, "--at", "2026-07-01", *options)
    return game


def read(game, thread):
    return run("read", game, "-", "--format", "json", stdin=thread).json


@pytest.mark.parametrize(
    ("footer", "timezone", "offset"),
    [
        (NEW_YORK, "UTC", "-04:00"),
        (NEW_YORK, "Europe/Oslo", "-04:00"),
        ("All times are GMT +2.", "America/New_York", "+02:00"),
        ("All times are UTC-05:00", "UTC", "-05:00"),
        ("All times are UTC-05:00", "America/New_York", "-04:00"),
    ],
)
def test_a_summer_post_is_dated_by_its_pages_zone(tmp_path, footer, timezone, offset):
    game = town(tmp_path, "--set", f"options.timezone={timezone}")
    [vote] = read(game, page(footer, ("Jul 02, 2026 6:02 pm", "Ana", "Bo")))["applied"]
    assert vote["time"] == f"2026-07-02T18:02:00{offset}"


def test_a_thread_that_was_read_with_no_zone_goes_on_with_none(tmp_path):
    game, first = town(tmp_path), ("Jul 02, 2026 6:02 pm", "Ana", "Bo")
    read(game, page("", first))
    later = page("All times are GMT +2.", first, ("Jul 02, 2026 6:30 pm", "Ana", "Cy"))
    assert "times are in UTC+02:00" in run("read", game, "-", "--dry-run", stdin=later).err
    [vote] = read(game, later)["applied"]
    assert (vote["action"], vote["time"]) == ("vote Cy", "2026-07-02T18:30:00+00:00")


@pytest.fixture
def fight(tmp_path):
    game = tmp_path / "mush.game"
    run("new", "d6-legends", game, "--seed", 1, "--at", "2027-01-01")
    run("act", game, "gm", "fight Ilsa vs Raider distance 30", "--at", "2027-01-02")
    if "Ilsa" not in run("status", game, "--format", "json").json["waiting_on"]:
        run("act", game, "gm", "advance", "--at", "2027-01-02")
    return game


def log(*lines):
    return "".join(f"[2027-01-03 19:{time}] Ilsa: {words}\n" for time, words in lines)


def test_commands_in_a_row_are_one_turn(fight):
    turn = log(("01:50", "+move Raider"), ("02:10", "+attack Raider"))
    report = read(fight, turn)
    assert [post["action"] for post in report["applied"]] == ["move Raider 1, attack Raider 1"]
    assert read(fight, turn)["applied"] == []


def test_a_later_command_is_another_turn(fight):
    report = read(fight, log(("01:00", "+move Raider"), ("09:00", "+attack Raider")))
    assert report["applied"][0]["action"] == "move Raider 1"


def test_commands_that_are_not_one_action_are_judged_apart(fight):
    report = read(fight, log(("01:00", "+roll Dodge"), ("01:05", "+pay Pell 999999")))
    assert [post["action"] for post in report["applied"]] == ["roll Dodge"]
    assert len(report["refused"]) == 1
