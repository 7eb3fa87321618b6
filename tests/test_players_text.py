"""Players' text stays text."""

import re

import openpyxl
import pytest
from selectolax.lexbor import LexborHTMLParser

from rulewright import Game
from rulewright.plugins.discovery import RULESETS, installed
from rulewright.testing import run

HOSTILE = ["=1+1", "<script>@everyone[/b]", "\x1b[2Jwiped```", "<r>{0}%s&</r>"]
NAMES = ["@everyone", "**bold** `x`", "```", "\x1b[2Jwiped", "[a](http://b)", "# big", "\x9b1m"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_cannot_act_on_a_terminal_or_a_chat(arena, name):
    arena("act", "gm", "replace", "Dan", name)
    arena("act", "Dani", "torrent", name)
    arena("act", "gm", "advance")
    assert arena.column("hp")[name] == 300 - 78
    for command in ("status", "log", "outbox"):
        for output in ("text", "json", "markdown"):
            printed = arena(command, "--format", output).out
            assert not re.search("[\x1b\x9b]", printed)
        fences = [line for line in printed.splitlines() if "```" in line]
        assert set(fences) <= {"```"}
        assert len(fences) % 2 == 0
        outside_code = "".join(printed.split("```")[::2])
        assert "@everyone" not in printed
        assert not re.search(r"\*\*bold|(?<!\\)\]\(|^# big", outside_code, re.M)


def check_text(*words, stdin=None):
    """Runs a command once for each format, and returns all that it printed as plain text."""
    printed = {}
    for output in ("json", "markdown", "bbcode", "text"):
        result = run(*words, "--format", output, stdin=stdin, code=None)
        assert "a fault in Rulewright" not in result.err
        assert not re.search("[\x1b\ufdd0\ufdd1]", result.out + result.err)
        printed[output] = result.out
    chat, forum = printed["markdown"], printed["bbcode"]
    assert "@everyone" not in chat + forum
    assert forum.count("[/b]") == forum.count("[b]")
    for message in re.split(r"\n\n✂ .* ✂\n\n", chat.rstrip()):
        assert len(message) <= 2000
        assert message.count("```") % 2 == 0
    return result.out + result.err


@pytest.mark.parametrize("ruleset", installed(RULESETS))
def test_names_stay_text_in_every_output(ruleset, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("rulewright.builtin.play.match.MOST_STEPS", 20)
    run("template", ruleset, "a.xlsx")
    book = openpyxl.load_workbook("a.xlsx")
    names = dict(zip(Game.new(ruleset).players, HOSTILE, strict=False))
    for cell in (cell for sheet in book for row in sheet for cell in row if cell.value in names):
        cell.value, cell.data_type = names[cell.value].replace("\x1b", "_x001B_"), "s"
    for heading, *cells in book["players"].columns:
        for cell, shipped in zip(cells, names, strict=False):
            if heading.value == "character":
                cell.value = shipped
    book.save("a.xlsx")
    played = run("play", ruleset, "--setup", "a.xlsx", "--seed", 1, "--save", "a.game")
    assert "\x1b" not in played.out
    name = HOSTILE[1]
    assert name in check_text("log", "a.game", "--as", "gm")
    check_text("status", "a.game", "--as", "gm")
    check_text("outbox", "a.game")
    check_text("moves", "a.game", "--as", name)
    thread = "".join(f"[2030-01-04 18:02] {one}\n**attack {name}**\n\n" for one in HOSTILE)
    check_text("read", "a.game", "-", "--dry-run", stdin=thread)
    for suffix in ("html", "xlsx"):
        run("export", "a.game", f"out.{suffix}", "--as", "gm")
    page = LexborHTMLParser((tmp_path / "out.html").read_text("utf-8"))
    assert name in page.body.text()
    assert not page.css("script")
    assert "\x1b" not in page.html
    written = [
        cell for sheet in openpyxl.load_workbook("out.xlsx") for row in sheet for cell in row
    ]
    assert {cell.data_type for cell in written} <= {"s", "n"}
    assert any("=1+1" in str(cell.value) for cell in written)


def test_any_name_survives_a_workbook(arena, tmp_path):
    for name, seat in zip(HOSTILE[::3], ("Dan", "Dani"), strict=True):
        arena("act", "gm", "replace", seat, name)
    arena("export", tmp_path / "a.xlsx")
    players = openpyxl.load_workbook(tmp_path / "a.xlsx")["players"]
    assert [cell.value for cell in players["A"][1:3]] == HOSTILE[::3]
