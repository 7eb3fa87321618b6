"""Logs, as the clients of a MUSH save them."""

from datetime import datetime

import pytest


def said(posts):
    return [(post.author, post.text) for post in posts]


@pytest.mark.parametrize(
    "line",
    [
        "[2027-01-04 19:00:01] \x1b[1;32mKara Voss\x1b[0m: +roll Dodge",
        "[Mon Jan 04 19:00:01 2027] Kara Voss: +roll Dodge",
        "2027-01-04 19:00:01 Kara Voss: +roll Dodge",
        "[19:00:01] Kara Voss: +roll Dodge",
        "7:00:01 PM <Kara Voss> +roll Dodge",
        '[2027-01-04 19:00:01] Kara Voss says, "+roll Dodge"',
        '[2027-01-04 19:00:01] <OOC> Kara Voss says, "+roll Dodge"',
        "[2027-01-04 19:00:01] <Crew> Kara Voss: +roll Dodge",
        "[2027-01-04 19:00:01] [Public] Kara Voss: +roll Dodge",
        "[2027-01-04 19:00:01] Kara Voss pages: +roll Dodge",
        "Logging started: Mon Jan 04 19:00:01 2027\nThe Bar\nKara Voss: +roll Dodge\nLog stopped.",
        "Log session starting at 19:00:01 on Monday, 4 January 2027.\nKara Voss: +roll Dodge",
        "<html><body>[2027-01-04 19:00:01] <b>Kara Voss</b>: +roll Dodge<br></body></html>",
    ],
)
def test_a_command_is_found_whatever_its_stamp_and_channel(posts_in, line):
    [post] = posts_in(line)
    assert said([post]) == [("Kara Voss", "+roll Dodge")]
    assert post.time == datetime(2027, 1, 4, 19, 0, 1)


def test_a_pose_is_skipped_and_speech_stays_dialogue(posts_in):
    posts = posts_in(
        "[2027-01-04 18:02] Ana: +roll Dodge\n"
        "[2027-01-04 18:03] Bo ducks behind a crate.\n"
        '[2027-01-04 18:03] Bo says, "Attack!"\n'
        "[2027-01-04 18:04] <OOC> Bo Vance: one\nand more\n"
        "[2027-01-04 18:05] <Ana> note: fine\n"
        "[2027-01-04 18:06] +roll Throw\n"
    )
    assert said(posts) == [
        ("Ana", "+roll Dodge"),
        ("Bo", '"Attack!"'),
        ("Bo Vance", "one\nand more"),
        ("Ana", "note: fine"),
        ("You", "+roll Throw"),
    ]


def test_a_log_with_only_clocks_ends_before_it_was_saved(posts_in):
    posts = posts_in("[23:50] Ana: one\n[00:10] Bo: two\n")
    assert [post.time for post in posts] == [
        datetime(2027, 1, 4, 23, 50),
        datetime(2027, 1, 5, 0, 10),
    ]
    assert all(post.relative_day for post in posts)
