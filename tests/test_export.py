"""The page and the workbook: what they show, what they keep back, and how the page looks."""

import html
import json
import os
import re
import shutil
import subprocess
from random import Random

import openpyxl
import pytest
from selectolax.lexbor import LexborHTMLParser

from rulewright import Bars, Game, Graph, SavedGame, Series, Text, Timeline
from rulewright.builtin.chat.markdown import messages
from rulewright.builtin.page.cast import PlayerColours
from rulewright.builtin.page.export import render_report
from rulewright.builtin.page.pictures import chart, layout
from rulewright.plugins.discovery import RULESETS, installed
from rulewright.report.terminal import as_text
from rulewright.testing import run

CHROMIUM = shutil.which("chromium")


def play(path, game, steps):
    rng = Random(1)
    with SavedGame.create(path, game) as saved, saved.transaction():
        for _ in range(steps):
            for name in game.waiting_on[:1]:
                saved.act(name, rng.choice(game.moves(name)))
    return path


def exported(game, suffix, *options):
    path = game.with_suffix(suffix)
    run("export", game, path, *options)
    return path


def page(game, *options):
    return LexborHTMLParser(exported(game, ".html", *options).read_text("utf-8"))


def events(game, *options):
    return [
        event["text"] for event in run("log", game, "--format", "json", *options).json["events"]
    ]


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    return {
        name: play(folder / f"{name}.game", Game.new(name, seed=1), 30)
        for name in installed(RULESETS)
    }


@pytest.mark.parametrize("ruleset", installed(RULESETS))
def test_an_export_holds_what_its_seat_has_seen_and_no_more(ruleset, games):
    game = games[ruleset]
    everything = events(game, "--as", "gm")
    for seat in ([], ["--as", Game.new(ruleset).players[0]], ["--as", "gm"]):
        seen = events(game, *seat)
        known = "\n".join([*seen, run("status", game, *seat).out])
        secrets = {text for text in everything if text not in known}
        source = html.unescape(exported(game, ".html", *seat).read_text("utf-8"))
        source = re.sub(r"</?bdi.*?>", "", source)
        assert not re.search(r"<script|\b(src|href)=(?!\"#)|url\(|[\ufdd0\ufdd1]", source)
        assert [secret for secret in secrets if secret in source] == []
        book = openpyxl.load_workbook(exported(game, ".xlsx", *seat), read_only=True)
        assert [row[2] for row in list(book["log"].values)[1:]] == seen
        book.close()


def test_a_secret_changes_nothing_in_the_public_page(new_arena):
    plain, noted = new_arena("plain.game"), new_arena("noted.game")
    noted("act", "gm", "note", "Dan is the traitor")
    noted("edit", "Dan.vp", 55)
    for arena in (plain, noted):
        arena("act", "Dani", "torrent Dan")
        arena("act", "gm", "advance")
    # Each page holds its own game's name, and a stamp made from its public commitment.
    own = re.compile(r"Rulewright export \w+|plain|noted")
    assert own.sub("", page(plain.path).html) == own.sub("", page(noted.path).html)
    assert "traitor" in page(noted.path, "--as", "gm").html


def test_the_story_is_in_rounds_with_pictures(arena):
    for _ in range(3):
        arena("act", "Dani", "torrent Dan")
        arena("act", "gm", "advance")
    arena("undo", 2)
    shown = page(arena.path)
    rounds = {one.css_first("summary").text(): one for one in shown.css("#story details")}
    assert list(rounds) == ["Chapter 1", "Chapter 2"]
    assert "enter the Arena" in rounds["Chapter 1"].text()
    assert "222 HP" in rounds["Chapter 1"].text()  # 300 − 60 × 1.3
    assert "144 HP" in rounds["Chapter 2"].text()
    assert rounds["Chapter 2"].css(".timeline")
    dan = next(path for path in shown.css(".trend path") if path.text() == "Dan")
    # 300, 222 and 144 on a scale of 400, measured from the top.
    assert dan.attrs["d"] == "M0.00 25.00h0L50.00 44.50L100.00 64.00"


def test_the_story_sets_routine_and_working_apart(arena):
    arena("act", "Dani", "torrent Dan")
    arena("act", "Dan", "block")
    arena("act", "gm", "advance")
    assert page(arena.path).css_first("p.routine").text() == "Dani has posted. Dan has posted."
    workings = [one.text() for one in page(arena.path, "--as", "gm").css("small")]
    assert any("60 × 1.3" in working for working in workings)


def test_what_a_player_must_do_comes_first_and_a_hand_is_never_folded(tmp_path):
    run("new", "spirit-summoner", tmp_path / "a.game")
    shown = page(tmp_path / "a.game", "--as", "Ana")
    order = [one.id or "yours" for one in shown.css("section")]
    assert order[:4] == ["now", "latest", "yours", "board"]
    assert shown.css(".yours .card.playable") and not shown.css(".yours details .card.playable")


def test_a_name_cannot_turn_the_numbers_beside_it_round():
    assert PlayerColours(["Bo", "דן"])("דן 12, Bo 3, Bob <b> מלך הים 5") == (
        '<bdi class="p1">דן</bdi> 12, <bdi class="p0">Bo</bdi> 3, Bob &lt;b&gt; '
        '<bdi class="">מלך הים</bdi> 5'
    )


def test_the_workbook_has_the_views_numbers_for_those_who_may_see_them(arena):
    def players(*seat):
        header, *rows = openpyxl.load_workbook(exported(arena.path, ".xlsx", *seat))[
            "players"
        ].values
        return {row[0]: dict(zip(header, row, strict=True)) for row in rows}

    assert players()["Dan"]["hp"] == 300
    assert "vp" not in players()["Dan"]
    assert [players("--as", "Dan")[name]["vp"] for name in ("Dan", "Dani")] == [100, None]
    assert players("--as", "gm")["Dani"]["vp"] == 120


def test_only_an_export_is_overwritten(arena, tmp_path):
    run("template", "mas-arena", tmp_path / "setup.xlsx")
    (tmp_path / "mine.html").write_text("mine")
    for name in ("setup.xlsx", "mine.html"):
        before = (tmp_path / name).read_bytes()
        assert "left alone" in arena("export", tmp_path / name, code=2).err
        assert (tmp_path / name).read_bytes() == before
    assert ".html or .xlsx" in arena("export", tmp_path / "a.pdf", code=2).err
    assert "cannot write it" in arena("export", tmp_path / "no/a.html", code=2).err


@pytest.mark.parametrize("name", ["page.html", "book.xlsx"])
def test_only_this_games_untouched_export_is_replaced(new_arena, tmp_path, name):
    ours, theirs, file = new_arena("a.game"), new_arena("b.game"), tmp_path / name
    ours("export", file)
    first = file.read_bytes()
    assert "left alone" in theirs("export", file, code=2).err
    assert file.read_bytes() == first
    ours("act", "gm", "advance")
    ours("export", file)
    assert file.read_bytes() != first
    if name.endswith("html"):
        file.write_bytes(file.read_bytes().replace(b"</body>", b"<p>My notes</p></body>"))
    else:
        book = openpyxl.load_workbook(file)
        book["board"]["H1"] = "My notes"
        book.save(file)
    written_in = file.read_bytes()
    assert "left alone" in ours("export", file, code=2).err
    assert file.read_bytes() == written_in


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes of this kind")
def test_an_export_with_secrets_is_as_private_as_the_save(arena):
    umask = os.umask(0o022)
    try:
        seats = ([], ["--as", "gm"], [], ["--as", "Dan"])
        modes = [exported(arena.path, ".html", *seat).stat().st_mode & 0o777 for seat in seats]
    finally:
        os.umask(umask)
    assert modes == [0o644, 0o600, 0o644, 0o600]


def test_a_series_is_drawn_in_every_format():
    wagons = Series("Wagons", [("Bo", [0, 1, 2, 4]), ("Cy", [None, 2, 1, 0])], stepped=True)
    assert re.sub(r"\x1b.\d+m", "", as_text([wagons])).split("\n")[1:] == [
        "  Bo  ·▂▄█  4",
        "  Cy  ·▄▂·  0",
    ]
    assert "Bo  ·▂▄█  4" in messages([wagons])[0]
    assert [words for words, _ in chart(wagons).levels] == ["0", "1", "2", "3", "4"]
    assert len(LexborHTMLParser(render_report("Day 1", [wagons], "")).css("path")) == 2


def test_a_chart_of_many_lines_keeps_those_that_move_the_most():
    drawn = chart(Series("HP", [(str(n), [100, 100 - n]) for n in range(20)]))
    assert [line.label for line in drawn.lines] == [str(n) for n in range(8, 20)]
    assert drawn.not_drawn == 8


def test_a_fork_is_drawn_side_by_side():
    nodes = [(label, False, "") for label in "ABCD"]
    drawn = layout(Graph(nodes, [("A", "B"), ("A", "C"), ("B", "D"), ("C", "D")]))
    assert [(node.x, node.tier) for node in drawn.nodes] == [(50, 0), (25, 1), (75, 1), (50, 2)]


def test_empty_pictures_can_be_drawn():
    blocks = [Bars([]), Timeline([]), Graph([], []), Series("a", []), Series("b", [("c", [])])]
    assert len(LexborHTMLParser(render_report("", [*blocks, Text("")], "")).css("figure")) == 5


MEASURE = """<pre></pre><script>onload = () => {
  document.querySelector("pre").textContent = JSON.stringify(
    [...document.querySelectorAll("iframe")].map(frame => {
      const page = frame.contentDocument, boxes = css =>
        [...page.querySelectorAll(css)].map(one => one.getBoundingClientRect());
      page.querySelectorAll("details").forEach(round => round.open = true);
      const [board, story] = boxes("#board, #story"), labels = boxes(".node, .tick");
      return {
        page: frame.name,
        too_wide: page.documentElement.scrollWidth > frame.width,
        fetched: frame.contentWindow.performance.getEntriesByType("resource").length,
        side_by_side: story.left > board.right,
        too_small: boxes(".track, svg").filter(box => box.width < 15 || box.height < 5).length,
        overlaps: labels.filter((a, n) => labels.slice(0, n).some(b =>
          a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length,
      };
    }));
}</script>"""


@pytest.mark.skipif(not CHROMIUM, reason="Chromium (chromium) is not installed")
def test_every_page_fits_a_phone_and_a_desk_in_chromium(games, tmp_path):
    frames, expected = [], []
    for ruleset, game in games.items():
        source = html.escape(exported(game, ".html", "--as", "gm").read_text("utf-8"))
        for width in (360, 1280):
            name = f"{ruleset} at {width}"
            frames.append(f'<iframe name="{name}" width="{width}" srcdoc="{source}"></iframe>')
            sound = {"too_wide": False, "fetched": 0, "too_small": 0, "overlaps": 0}
            expected.append({"page": name, "side_by_side": width > 1000, **sound})
    harness = tmp_path / "harness.html"
    harness.write_text(f"<!doctype html><meta charset=utf-8>{MEASURE}{''.join(frames)}", "utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    browser = [CHROMIUM, *flags, f"--user-data-dir={tmp_path}", "--dump-dom", harness.as_uri()]
    dom = subprocess.run(browser, check=True, capture_output=True, timeout=120).stdout
    assert json.loads(LexborHTMLParser(dom).css_first("pre").text()) == expected
