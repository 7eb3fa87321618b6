"""BBCode, in a post and as output."""

import re

import pytest

from rulewright import Grid, Report, Text
from rulewright.builtin.chat.bbcode import render
from rulewright.posts.bbcode import with_bbcode
from rulewright.posts.markdown import read_markdown
from rulewright.testing import run


def as_bbcode(blocks):
    return render(Report(blocks, {}))


@pytest.mark.parametrize(
    ("source", "bold"),
    [
        ("a [B]b\nc[/b] d", ["b", "c"]),
        ("[b]a [color=#f00]b[/color][/b]", ["a b"]),
        ("[v]Bo[/v] [vote]Cy[/vote]", ["VOTE: Bo", "VOTE: Cy"]),
        ("[unvote]Bo[/unvote][unvote]", ["UNVOTE: Bo", "UNVOTE"]),
        ('[quote="[x] y" post_id=4][quote]a[/quote][b]b[/b][/quote][b]c[/b]', ["c"]),
        ("[s][b]a[/b][/s][spoiler=why][v]b[/v][/spoiler][code][b]c[/b][/code]", []),
        ("`[b]a[/b]`\n> [v]b[/v]", []),
        ("[b]a", []),
    ],
)
def test_bold_in_a_post(source, bold):
    assert [text for line in with_bbcode(read_markdown(source)) for text in line.bold] == bold


def test_blocks_as_bbcode():
    blocks = [Text("Day 1", "heading"), Text("Bo", "item"), Grid(("A", "B"), [("x", 10)], "Sums")]
    assert as_bbcode(blocks) == "[b][u]Day 1[/u][/b]\n• Bo\n[b]Sums[/b]\n[code]A   B\nx  10[/code]"


def test_a_players_text_makes_no_tag_and_no_ping():
    words = "[/b][/code][url=x]y[/url] @all"
    output = as_bbcode([Text(words, "strong"), Grid((), [(words,)])])
    assert re.findall(r"\[/?\w+", output) == ["[b", "[/b", "[code", "[/code"]
    assert "@all" not in output
    assert output.replace("\u200b", "").count(words) == 2


def test_a_command_prints_bbcode():
    assert "[code]" in run("odds", "1d4", "--format", "bbcode").out
