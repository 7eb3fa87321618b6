"""The server, as a browser with no script meets it."""

import io
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count
from random import Random
from threading import Thread, Timer

import httpx
import openpyxl
import pytest
from selectolax.lexbor import LexborHTMLParser

from rulewright import Game, SavedGame, bot_names
from rulewright.testing import run
from rulewright_web.bots import Bots, seat_bots

KILLS = int(os.environ.get("RULEWRIGHT_KILLS", 2))
NUMBERS = count()


@pytest.fixture
def town(server):
    """A game of Mafia, with a visitor for each seat and for the public."""
    name = f"town {next(NUMBERS)}"
    path = server.new("mafia", name)
    *players, public = server.visitors(name)
    return path, players, public, public.address.replace("/watch", "/gm")


def actions(path):
    events = run("log", path, "--as", "gm", "--format", "json").json["events"]
    return [e["text"] for e in events if e["kind"] == "action" and not e.get("taken_back")]


def words(response):
    return LexborHTMLParser(response.text).body.text()


@contextmanager
def updates(visitor):
    with visitor.stream("GET", f"{visitor.address}/events") as response:
        yield (line[6:] for line in response.iter_lines() if line.startswith("data: "))


def test_twins_that_differ_in_a_secret_send_the_same_bytes_and_updates(start_server, tmp_path):
    sent = []
    for number, secrets in enumerate([[], ["note Dee is the traitor", "adjust Marrow +1 x"]]):
        server, at = start_server(tmp_path / str(number)), ["--at", "2027-01-04T18:00"]
        path = server.new("mas-arena", "twin", "--players", 3, *at)
        *_, player, public = server.visitors("twin")
        with updates(player) as first, updates(public) as second:
            tags = [next(first), next(second)]
            for secret in secrets:
                run("act", path, "gm", secret, *at)
            # This makes the server look at the game again, before the next public step.
            server.gm.post("/games/twin/gm/bots")
            server.gm.get("/games/twin/gm")
            run("act", path, "Marrow", "dodge" if secrets else "block", *at)
            tags += [next(first), next(second)]
        tails = ("", "/story", "/messages")
        pages = [one.get(one.address + tail) for one in (player, public) for tail in tails]
        headers = [{**page.headers, "date": ""} for page in pages]
        sent.append([tags, headers, [page.content for page in pages]])
    assert sent[0] == sent[1]
    assert len(set(sent[0][0])) == 4


def test_a_link_opens_only_its_own_place(server, town):
    path, (ana, bo, *_), public, gm = town
    before = path.read_bytes()
    move = {"words": "vote Cy", "turn": ana.hidden("turn")}
    borrowed = {"Cookie": f"link={ana.link.rpartition('/')[2]}; gm={ana.link.rpartition('/')[2]}"}
    refused = [
        ana.get(ana.link[:-3] + "abc"),
        ana.get("/link/abc"),
        ana.get("/link/no-such-game/abc"),
        *(ana.get(to, headers=borrowed) for to in (bo.address, f"{bo.address}/events", gm, "/")),
        *(ana.post(to, data=move, headers=borrowed) for to in (bo.address, gm, f"{gm}/undo")),
        ana.post(ana.address, data={"preview": "vote Cy"}),
        public.post(public.address, data=move),
    ]
    assert {response.status_code for response in refused} == {403}
    assert path.read_bytes() == before
    assert ana.link.rpartition("/")[2].encode() not in before
    assert server.link.rpartition("/")[2] not in (path.parent / ".rulewright-gm-links").read_text()


def test_a_link_dies_when_it_is_revoked_or_its_player_is_replaced(server, town):
    path, (ana, bo, cy, *_), _, gm = town
    with updates(ana) as tags:
        next(tags)
        server.gm.post(f"{gm}/links", data={"revoke": "seat/1"})
        assert list(tags) == ["gone"]
    run("act", path, "gm", "replace Bo Zed")
    assert [one.get(one.address).status_code for one in (ana, bo, cy)] == [403, 403, 200]
    assert [one.get(one.link).status_code for one in (ana, bo, cy)] == [403, 403, 200]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Host": "other.example"}, 400),
    ],
)
def test_a_move_from_another_site_is_refused(town, headers, status):
    path, (ana, *_), _, _ = town
    assert ana.move("vote Bo", headers=headers).status_code == status
    assert actions(path) == []


def test_a_request_that_is_too_large_or_too_often_is_refused(town):
    path, (ana, bo, *_), _, _ = town
    assert ana.move("vote Bo" + " " * 70_000).status_code == 413
    in_pieces = iter([b"words=vote+Bo&turn=1.0&x=", *[b"x" * 10_000] * 7])
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert ana.post(ana.address, content=in_pieces, headers=form).status_code == 413
    flood = (ana.post(f"{ana.address}/messages", follow_redirects=False) for _ in range(2000))
    assert 429 in (response.status_code for response in flood)
    assert bo.move("vote Cy").status_code == 200
    assert actions(path) == ["Bo: vote Cy"]


def test_a_move_that_is_sent_twice_or_too_late_is_made_once(server, town):
    path, (ana, bo, cy, *_), _, gm = town
    turns = [one.hidden("turn") for one in (ana, bo, cy)]
    with ThreadPoolExecutor(4) as pool:
        move = {"words": "vote Bo", "turn": turns[0]}
        sent = pool.map(lambda _: ana.post(ana.address, data=move).status_code, range(4))
        assert sorted(sent) == [200, 409, 409, 409]
    # Another player's move does not make a page stale. A new round does.
    assert bo.post(bo.address, data={"words": "vote Cy", "turn": turns[1]}).status_code == 200
    advance = {"words": "advance", "turn": server.gm.hidden("turn", gm)}
    assert [server.gm.post(gm, data=advance).status_code for _ in range(2)] == [200, 409]
    assert cy.post(cy.address, data={"words": "pass", "turn": turns[2]}).status_code == 409
    undo = {"tag": server.gm.hidden("tag", gm)}
    assert [server.gm.post(f"{gm}/undo", data=undo).status_code for _ in range(2)] == [200, 409]
    assert actions(path) == ["Ana: vote Bo", "Bo: vote Cy"]


def test_names_and_posts_stay_text(server):
    name = "<img src=x>\"'{{7*7}}"
    fields = {"ruleset": "mafia", "name": "markup", "names": f"{name}\nBo\nCy\nDee\nEli"}
    gm = server.gm.post("/new", data=fields).raise_for_status().url.path
    thread = "[2020-01-04 18:02] Bo: **VOTE: </blockquote><script>alert(1)</script>**"
    pages = [server.gm.post(f"{gm}/read", data={"pasted": thread}), server.gm.post(f"{gm}/links")]
    pages.append(server.gm.move(f"say {name}", gm))
    pages += [server.gm.get(to) for to in ("/", f"{gm}/actions", f"{gm}/post?format=bbcode")]
    for page in pages:
        assert name in words(page.raise_for_status())
        assert not LexborHTMLParser(page.text).css("img, script:not([src]), [style]")
        assert "unsafe" not in page.headers["content-security-policy"]


def test_private_messages_deliver_themselves_but_not_to_a_gm_who_looks(server):
    path = server.new("mafia", "letters")

    def unsent():
        with SavedGame.open(path) as saved:
            return {letter.to for letter in saved.outbox().letters}

    assert "Your role" in words(server.gm.get("/games/letters/seat/1"))
    assert "Ana" in unsent()
    ana, *_ = server.visitors("letters")
    assert unsent() == set()
    run("act", path, "Ana", "investigate Bo", code=1)
    assert "was refused" in ana.page().css_first("#letters").text()
    ana.post(f"{ana.address}/messages", data={"letter": ana.hidden("letter")})
    assert unsent() == set()
    assert "was refused" in words(ana.get(f"{ana.address}/messages"))


def test_a_setups_errors_are_shown_by_cell(server):
    book = openpyxl.load_workbook(io.BytesIO(server.gm.get("/template?ruleset=mas-arena").content))

    def upload():
        book.save(file := io.BytesIO())
        fields = {"ruleset": "mas-arena", "name": "uploaded"}
        return server.gm.post("/new", data=fields, files={"setup": ("mine.xlsx", file.getvalue())})

    hp = next(cell for cell in book["players"][1] if cell.value == "hp").offset(1)
    hp.value = "lots"
    refused = upload()
    assert refused.status_code == 422
    assert re.search(rf'(?<![/\\])mine.xlsx, sheet "players".*cell {hp.coordinate}', words(refused))
    assert not (server.folder / "uploaded.game").exists()
    hp.value = 123
    assert "123/123" in words(upload().raise_for_status())
    assert "already" in words(upload())


@pytest.mark.parametrize("name", ["../out", "a/b", "nul", ".hidden", ""])
def test_a_games_name_is_no_path(server, name):
    assert server.gm.post("/new", data={"ruleset": "mafia", "name": name}).status_code == 422


def test_the_post_and_the_exports_hold_no_secret(server, town):
    path, (ana, *_), _, gm = town
    ana.move("vote Bo")
    for format in ("markdown", "bbcode"):
        *_, board = server.gm.page(f"{gm}/post?format={format}").css("textarea")
        assert board.text() == run("status", path, "--format", format).out.strip()
    public, secret = (server.gm.get(f"{gm}/export?as=html&for={who}") for who in ("", "gm"))
    assert "Mafioso" in secret.text and "Mafioso" not in public.text
    book = openpyxl.load_workbook(io.BytesIO(server.gm.get(f"{gm}/export?as=xlsx").content))
    assert "log" in book
    (copy := path.with_suffix(".copy")).write_bytes(server.gm.get(f"{gm}/backup").content)
    assert actions(copy) == ["Ana: vote Bo"]


def go_ahead(visitor, response):
    """Presses the button of a page that asks a question."""
    form = LexborHTMLParser(response.text).css_first("main form")
    fields = {field.attrs["name"]: field.attrs["value"] or "" for field in form.css("input")}
    return visitor.post(form.attrs["action"], data=fields).raise_for_status()


@pytest.fixture
def forum():
    """A thread's address on loopback, and the paths that it has been asked for."""
    asked = []

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"[2020-01-04 18:02] Ana: **VOTE: Bo**\n")

    with HTTPServer(("127.0.0.1", 0), Page) as site:
        Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}/thread", asked
        site.shutdown()


def test_only_the_gm_has_a_thread_fetched_by_its_address(start_server, tmp_path, forum):
    server, (address, asked) = start_server(tmp_path, os.environ | {"no_proxy": "*"}), forum
    path, read, form = server.new("mafia", "g"), "/games/g/gm/read", {"address": address}
    ana, *_, public = server.visitors("g")
    refused = [
        *(one.post(to, data=form) for one in (ana, public) for to in (read, f"{one.address}/read")),
        server.gm.post(read, data=form, headers={"Origin": "https://other.example"}),
        server.gm.get(read, params=form),
    ]
    assert [response.status_code for response in refused] == [403, 404, 403, 404, 403, 405]
    assert asked == []
    preview = server.gm.post(read, data=form | {"preview": "yes"})
    assert "vote Bo" in words(preview) and actions(path) == []
    go_ahead(server.gm, preview)
    assert (actions(path), set(asked)) == (["Ana: vote Bo"], {"/thread"})


def test_a_ruling_on_a_round_that_is_over_needs_the_gms_consent(server, town):
    path, _, _, gm = town
    server.gm.post(f"{gm}/read", data={"pasted": "[2020-01-04 18:02] Dee: vote Eli"})
    server.gm.move("advance", gm)
    ruling = {"number": server.gm.hidden("number", gm), "how": "accept"}
    question = server.gm.post(f"{gm}/rule", data=ruling)
    assert question.status_code == 409 and "Dee votes for Eli" in words(question)
    assert "--rewrite" not in words(question) and "Dee: vote Eli" not in actions(path)
    go_ahead(server.gm, question)
    assert "Dee: vote Eli" in actions(path)


def test_a_player_who_has_acted_at_night_is_no_longer_asked_to(server, tmp_path):
    roles = {"Ana": "Mafioso", "Bo": "Cop", "Cy": "Townie", "Dee": "Townie"}
    rows = (f'[[players]]\nname = "{name}"\nrole = "{role}"\n' for name, role in roles.items())
    (setup := tmp_path / "town.toml").write_text("".join(rows))
    run("act", server.new("mafia", "night", "--setup", setup), "gm", "advance")
    ana, bo, cy, *_ = server.visitors("night")
    bo.move("investigate Ana")
    titles = [one.page().css_first("#now h2").text() for one in (ana, bo, cy)]
    assert titles == ["Your move", "Waiting for others", "Waiting for others"]
    assert ana.page().css_first(".prompt").text() == "Choose your action: kill or pass."
    ana.move("kill Cy")
    run("act", server.folder / "night.game", "gm", "advance")
    assert cy.page().css_first(".prompt").text().startswith("You are dead.")


def test_a_button_says_its_move_in_plain_words(server):
    server.new("raid-boss", "labels")
    buttons = server.gm.page("/games/labels/seat/1").css("#now .card button")
    labels = {button.attrs["value"]: button.text() for button in buttons}
    cut = "use Spade Cut on The Drowned Carillon"
    assert labels[cut] == "use it on The Drowned Carillon"
    assert labels[f"wait 3 {cut}"] == "wait 3, then use it on The Drowned Carillon"
    assert labels[f"active Grit {cut}"] == f"use it, then {cut}"


def test_a_round_may_last_part_of_an_hour(server, town):
    gm = town[-1]
    server.gm.post(f"{gm}/schedule", data={"hours": "0.5"})
    assert server.gm.hidden("hours", gm) == "0.5"
    assert server.gm.post(f"{gm}/schedule", data={"hours": "soon"}).status_code == 422


def wait_for(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def test_bots_move_once_and_wait_for_a_person(server, town):
    path, (ana, *_), _, gm = town
    server.gm.post(f"{gm}/bots", data={"seat/2": "random", "seat/3": "random"})
    wait_for(lambda: len(actions(path)) == 2)
    ana.get(ana.address)
    assert [action.partition(":")[0] for action in actions(path)] == ["Bo", "Cy"]


def test_bots_do_not_end_a_day_before_a_person_has_voted(tmp_path):
    """Of nine, five votes execute. In ten games, some wagon would have reached that."""
    for seed in range(10):
        with SavedGame.create(tmp_path / f"{seed}.game", Game.new("mafia", seed=seed)) as saved:
            others = ["gm", *saved.game.table.seats[1:]]
            seat_bots(saved, dict.fromkeys(others, bot_names(saved.game.ruleset)[0]))
            bots, moves = Bots(), 0
            while bots.move(saved):
                moves += 1
            assert moves >= 4 and "Ana" in saved.game.waiting_on
            assert saved.chronicle().rounds[-1].title == "Day 1"


def test_a_form_comes_back_with_what_was_typed_in_it(server, town):
    fields = {"ruleset": "mafia", "name": "Friday night!", "names": "Al\r\nBea"}
    page = LexborHTMLParser(server.gm.post("/new", data=fields).text)
    assert page.css_first("textarea[name=names]").text() == "Al\nBea"
    refused = server.gm.post(f"{town[3]}/read", data={"pasted": "Ana\r\nvote Bo"})
    assert refused.status_code == 422 and "no posts found" in words(refused)
    assert LexborHTMLParser(refused.text).css_first("#pasted").text() == "Ana\nvote Bo"


def test_a_round_that_is_due_advances_by_itself_if_the_gm_has_asked(server):
    path = server.new("mas-arena", "due", "--at", "2020-01-04T18:00")
    answer = server.gm.post("/games/due/gm/schedule", data={"hours": 1})
    assert "The deadline has passed: Sat 04 Jan, 19:00" in words(answer)
    assert actions(path) == []
    server.gm.post("/games/due/gm/schedule", data={"hours": 1, "advance": "yes"})
    wait_for(lambda: actions(path) == ["gm: advance"])


def test_a_plugin_that_raises_spoils_one_request(start_server, tmp_path):
    (about := tmp_path / "faulty-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[rulewright.house_rules]\nfaulty = faulty\n")
    (tmp_path / "faulty.py").write_text(
        "from rulewright import hook\n@hook\ndef after_action(action):\n"
        "    if str(action) == 'mark 5': raise KeyError('a secret')\n"
    )
    server = start_server(tmp_path / "games", os.environ | {"PYTHONPATH": str(tmp_path)})
    (server.folder / "broken.game").write_text("not a save")
    server.gm.post("/new", data={"ruleset": "tic-tac-toe", "name": "g", "with": "faulty"})
    x, *_ = server.visitors("g")
    spoilt = x.move("mark 5")
    assert spoilt.status_code == 500 and "a secret" not in spoilt.text
    assert x.move("mark 1").status_code == 200
    assert "".join(cell.text() for cell in x.page().css("#board td")).count("X") == 1
    assert "not a Rulewright save" in words(server.gm.get("/"))


def test_no_confirmed_move_is_lost_or_made_twice_when_the_server_is_killed(start_server, tmp_path):
    """Each move is sent again until it is answered. Set RULEWRIGHT_KILLS for a longer run."""
    server, rng = start_server(tmp_path), Random(1)
    path, gm, made = server.new("mafia", "g"), "/games/g/gm", []
    for _ in range(KILLS):
        killer = Timer(rng.uniform(0.1, 0.4), server.process.kill)
        turn = server.gm.hidden("turn", gm)
        killer.start()
        try:
            while True:
                move = {"words": f"note {len(made)}", "turn": turn}
                made.append(f"gm: {move['words']}")
                assert server.gm.post(gm, data=move, follow_redirects=False).status_code == 303
                turn = f"1.{int(turn[2:]) + 1}"
                time.sleep(0.005)
        except httpx.TransportError:
            server.kill()
            server.start()
        assert actions(path) in (made, made[:-1])
        assert server.gm.post(gm, data=move).status_code in (200, 409)
        assert actions(path) == made
        server.gm.get(server.link)  # Each start prints one more, and only the latest are kept.
    run("verify", path)
