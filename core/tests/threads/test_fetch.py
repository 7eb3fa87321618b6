"""Fetching a thread, from a small forum of our own on loopback."""

import threading
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from rulewright import Game, InputError, SavedGame
from rulewright.posts import fetch
from rulewright.posts.fetch import fetch_pages
from rulewright.threads import read_sources


def page(*posts, following=""):
    link = f'<div class="pagination"><a rel="next" href="{following}">Next</a></div>'
    body = "".join(
        f'<div id="p{number}"><p class="author">by <strong>{author}</strong> » Mon Jan 04, 2027 '
        f'1:{number:02} pm</p><div class="content">{text}</div></div>'
        for number, author, text in posts
    )
    return f"<!DOCTYPE html><html><body>{body}{link if following else ''}</body></html>"


class Forum(ThreadingHTTPServer):
    """`pages` has for each path a page, a status, or a status and where it leads."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.asked = {}, []


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.pages.get(self.path, (404,))
        status, *location = (200,) if isinstance(answer, str) else answer
        self.send_response(status)
        if location:
            self.send_header("Location", *location)
        self.end_headers()
        if isinstance(answer, str):
            self.wfile.write(answer.encode())

    def log_message(self, *words):
        pass


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(fetch, "sleep", taken.append)
    monkeypatch.setenv("no_proxy", "*")
    return taken


@pytest.fixture
def serve(pauses):
    servers = []

    def start():
        servers.append(server := Forum())
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def forum(serve):
    forum = serve()
    forum.pages = {
        "/t": page((1, "Ana", "<b>Vote: Bo</b>"), following="t?start=1"),
        "/t?start=1": page((2, "Cy", '<a rel="next" href="/trap">look</a>')),
    }
    return forum


def test_it_follows_the_forums_own_links_with_a_pause_between_pages(forum, pauses):
    forum.pages["/old"] = (301, "/t")
    fetched = fetch_pages(f"{forum.address}/old#p1")
    assert [[post.id for post in posts] for posts in fetched.pages] == [["1"], ["2"]]
    assert fetched.pages[0][0].link == f"{forum.address}/viewtopic.php?p=1#p1"
    assert (forum.asked, pauses, fetched.unfinished) == (["/old", "/t", "/t?start=1"], [1.0], "")


def test_it_asks_nothing_of_another_site(forum, serve):
    other = serve()
    forum.pages["/t"] = page((1, "Ana", "x"), following=f"{other.address}/t")
    assert "another site" in fetch_pages(f"{forum.address}/t").unfinished
    forum.pages["/t"] = (302, f"{other.address}/login")
    with pytest.raises(InputError, match="another site"):
        fetch_pages(f"{forum.address}/t")
    assert other.asked == []


@pytest.mark.parametrize(
    "answer", [(401,), (403,), (503,), (302, "/t"), "<html><body>Just a moment...</body></html>"]
)
def test_a_login_or_a_check_for_bots_says_to_save_the_pages(forum, answer):
    forum.pages["/t"] = answer
    with pytest.raises(InputError, match="save its pages as HTML"):
        fetch_pages(f"{forum.address}/t")


def test_a_later_page_that_fails_leaves_the_earlier_ones(forum):
    forum.pages["/t?start=1"] = (500,)
    fetched = fetch_pages(f"{forum.address}/t")
    assert len(fetched.pages) == 1
    assert "answered 500" in fetched.unfinished


def test_pages_that_lead_in_a_circle_are_each_fetched_once(forum):
    forum.pages["/t?start=1"] = page((2, "Cy", "x"), following="/t")
    assert len(fetch_pages(f"{forum.address}/t").pages) == len(forum.asked) == 2


def test_the_limits_on_pages_and_size(forum, monkeypatch):
    monkeypatch.setattr(fetch, "MOST_PAGES", 1)
    assert "Read it again to go on" in fetch_pages(f"{forum.address}/t").unfinished
    forum.pages["/t"] = " " * 10_000_001
    with pytest.raises(InputError, match="10 MB at most"):
        fetch_pages(f"{forum.address}/t")


@pytest.fixture
def saved(tmp_path):
    game = Game.new("mafia", players=7, seed=1, at=datetime(2027, 1, 4))
    with SavedGame.create(tmp_path / "town.game", game) as saved:
        yield saved


def applied(saved, forum, **options):
    forum.asked.clear()
    done = read_sources(saved, [f"{forum.address}/t"], **options)
    return [taken.action for post in done.posts for taken in post.taken]


def test_the_next_read_starts_at_the_page_where_the_last_one_stopped(saved, forum):
    assert applied(saved, forum) == ["vote Bo"]
    forum.pages["/t?start=1"] = page((2, "Cy", "look"), (3, "Bo", "<b>Vote: Cy</b>"))
    assert (applied(saved, forum), forum.asked) == (["vote Cy"], ["/t?start=1"])
    assert (applied(saved, forum, from_start=True), forum.asked) == ([], ["/t", "/t?start=1"])


@pytest.mark.parametrize("first", ["undone", "a dry run", "cut short"])
def test_no_page_is_skipped_after_a_read_that_did_not_stand(saved, forum, first):
    until = datetime(2027, 1, 4, 12) if first == "cut short" else None
    applied(saved, forum, dry_run=first == "a dry run", until=until)
    if first == "undone":
        saved.undo()
    assert applied(saved, forum) == ["vote Bo"]
