"""Discord's Markdown in and out, and the dates of its exports."""

import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright import Grid, InputError, Text
from rulewright.builtin.chat.markdown import messages
from rulewright.posts.dates import read_dates
from rulewright.posts.markdown import read_markdown
from rulewright.posts.thread import read_threads


@pytest.mark.parametrize(
    ("source", "said", "bold"),
    [
        ("**a** b", ["a b"], ["a"]),
        ("x**a! **b", ["xa! b"], ["a! "]),
        ("***a*** __b__ _c_", ["a b c"], ["a"]),
        ("**a\nb**", ["a", "b"], ["a", "b"]),
        ("**a", ["**a"], []),
        (r"\*\*a\*\*", ["**a**"], []),
        ("pepper_jack_42 and 2 * 3 * 4", ["pepper_jack_42 and 2 * 3 * 4"], []),
        ("> **a**\nb", ["", "b"], []),
        ("> **a\nb **c**", ["", "b c"], ["c"]),
        ("a\n>>> b\n**c**", ["a", "", ""], []),
        (">_> a", [">_> a"], []),
        ("a ||**b**|| ~~**c**~~ `**d**`", ["a   "], []),
        ("```\n**a**\n```b", ["", "b"], []),
        ("    **a**", ["    a"], ["a"]),
        ("# a\nb", ["a", "b"], ["a"]),
        ("<@!123> <:wave:456>", ["@123 :wave:"], []),
    ],
)
def test_the_authors_own_words_are_told_from_the_rest(source, said, bold):
    lines = read_markdown(source)
    assert [line.text for line in lines] == said
    assert [span for line in lines for span in line.bold] == bold


def dates(*texts, day_first=None):
    return read_dates(texts, [f"line {n}" for n, _ in enumerate(texts, 1)], day_first)


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-14 18:02",
        "2027/01/14 18:02",
        "1/14/2027 6:02\u202fPM",
        "14/01/2027 18:02",
        "14.01.2027 18:02",
        "14.1.2027 18.02",
        "14. 1. 2027 18:02",
        "2027. 01. 14. 18:02",
        "14-Jan-27 06:02 PM",
        "Thu Jan 14, 2027 6:02 pm",
        "14th January 2027 at 18:02",
    ],
)
def test_a_date_is_read_in_any_spelling(text):
    assert dates(text) == [datetime(2027, 1, 14, 18, 2)]


@pytest.mark.parametrize("zone", ["+01:00", " +0100", " UTC+1"])
def test_a_zone_is_kept(zone):
    assert dates(f"2027-01-14 18:02{zone}") == [datetime(2027, 1, 14, 17, 2, tzinfo=UTC)]


def test_the_rest_of_the_file_settles_day_and_month_and_then_the_option():
    assert dates("04/01/2027 10:00", "13/01/2027 10:00", day_first=False)[0].month == 1
    assert dates("04/01/2027 10:00", "04/13/2027 10:00")[0].month == 4
    assert dates("12/01/2027 10:00", "01/02/2027 10:00")[0].month == 1
    assert dates("04/01/2027 10:00", day_first=True)[0].month == 1
    assert dates("2027/04/01 10:00", day_first=True)[0].month == 4
    with pytest.raises(InputError, match=r"line 1.*day_first"):
        dates("04/01/2027 10:00", "05/01/2027 10:00")
    with pytest.raises(InputError, match="one way"):
        dates("13/01/2027 10:00", "01/14/2027 10:00")


def test_a_large_export_is_read_in_pieces_and_must_be_whole(tmp_path):
    post = {"timestamp": "2027-01-04T18:02:00Z", "author": {"name": "Dan"}, "embeds": "x" * 70_001}
    messages = [post | {"content": f"{number} 🔥"} for number in range(300)]
    text = json.dumps({"messages": messages}, indent=2, ensure_ascii=False)
    (file := tmp_path / "channel").write_text(text, "utf-8-sig", newline="\r\n")
    [posts] = read_threads([file], None)
    assert [post.text for post in posts] == [message["content"] for message in messages]
    file.write_text(text[:-100], "utf-8")
    with pytest.raises(InputError, match="message 300: this JSON is cut off"):
        read_threads([file], None)


texts = st.builds(lambda a, n: a * n, st.text("a`*@\n🔥 ", max_size=6), st.integers(1, 700))
blocks = st.builds(Text, texts, st.sampled_from(["plain", "strong", "code", "message"]))
grids = st.builds(lambda cell, n: Grid(["x"], [[cell[:50]]] * n), texts, st.integers(0, 99))


@settings(max_examples=50)
@given(st.lists(blocks | grids, max_size=5))
def test_every_message_fits_and_closes_its_code_blocks(shown):
    for message in messages(shown):
        assert len(message.encode("utf-16-le")) // 2 <= 2000
        assert message.count("```") == message.split("\n").count("```")
        assert message.count("```") % 2 == 0
