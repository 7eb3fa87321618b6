"""Mafia's long runs: reading saved forum threads, odd posts, and `blind` against `mafia ev`.

Run: uv run python benchmarks/mafia.py [read] [odd] [blind]
"""

import json
import sys
import time
from datetime import datetime, timedelta
from fractions import Fraction
from multiprocessing import Process
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from timing import command, keep_bytecode

from rulewright import Game
from rulewright_mafia.bots import blind
from rulewright_mafia.tools import town_wins

NAMES = [
    *("Harbor Light", "xXMothmanXx", "Tin Can Telephone", "Beatrix", "pepper_jack42", "Dr. Oolong"),
    *("Søren", "TheGreatNimbus", "Quill", "riceandbeans", "Idle Stranger", "Lantern77", "Wicket"),
]
TYPED = ["harbor", "Mothman", "TCT", "Beatirx", "pepper", "Oolong", "Soren", "Nimbus", *NAMES[8:]]
WORDS = (
    "I think that the case on her is weak but his last post reads like scum to me and we should "
    "look at who joined the wagon before the deadline because a vote there says more than a claim"
).split()
POST = """<div id="p{number}" class="post has-profile bg1"><div class="inner">
<dl class="postprofile" id="profile{number}"><dt><a href="./memberlist.php?u=7">{author}</a></dt>
<dd>Goon</dd><dd><strong>Posts:</strong> 812</dd><dd><strong>Joined:</strong> May 4, 2019</dd></dl>
<div class="postbody"><h3><a href="#p{number}">Re: Mini Normal 9000</a></h3>
<p class="author"><a href="./viewtopic.php?p={number}#p{number}"><img src="post.gif" alt="Post"></a>
by <strong><a href="./memberlist.php?u=7">{author}</a></strong> &raquo; {time} </p>
<div class="content">{text}</div>
<div id="sig{number}" class="signature"><b>Vote: early, vote often</b></div></div>
<div class="back2top"><a href="#wrap" class="top" title="Top">Top</a></div></div></div>
"""
MARKDOWN = {
    "<blockquote><div><cite>": "> ",
    "</cite>": " ",
    "</div></blockquote>": "",
    "<br>": "\n",
    '<span class="bbvote" title="An official vote.">': "**",
    **dict.fromkeys(["</span>", "<b>", "</b>"], "**"),
}
FILES = {
    "pages of 25": "pages",
    "one page": "whole.html",
    "Discord JSON": "export.json",
    "typed text": "typed.txt",
}
START = datetime(2027, 1, 4)
ODD_POSTS = {
    "votes": "<b>vote: xy</b> " * 6_000,
    "one bold run": f"<b>{'unvote vote ' * 8_000}</b>",
    "plain votes": "vote: " * 16_000,
    "open tags": "".join(f"<b id={n}>" for n in range(1_900)) + "<p>x" * 12_000,
    "nested quotes": "<blockquote><div>" * 950,
    "stray closings": "<i>" * 1_900 + "</b>" * 15_000,
    "bbcode": "[quote][b][v]x" * 3_500 + "[/v][/b][/quote]" * 3_000,
    "brackets": "[b=" * 33_000,
    "punctuation": f"<b>vote{'.' * 99_000}x</b>",
    "spaces": f"vote: <b>{' ' * 99_000}abstain x</b>",
    "one word": f"<b>Vote: {'a' * 99_000}</b>",
    "v/la": "I am " + "going " * 16_000 + "x v/la",
    "lines": "<b>a</b><br>" * 20_000,
}


def time_of(number: int) -> str:
    moment = START + timedelta(minutes=number)
    return f"{moment:%a %b %d, %Y %I:%M} {'am' if moment.hour < 12 else 'pm'}"


def page(posts: list[tuple[str, str]], first: int = 0) -> str:
    body = "".join(
        POST.format(number=1000 + number, author=author, text=text, time=time_of(number))
        for number, (author, text) in enumerate(posts, first)
    )
    return f"<!DOCTYPE html><html><head><title>Mini</title></head><body>{body}</body></html>"


def thread(count: int) -> list[tuple[str, str]]:
    """A third of the posts quote, and one in eight votes. No wagon reaches a majority."""
    rng = Random(1)

    def paragraph() -> str:
        return " ".join(rng.choices(WORDS, k=rng.randint(5, 45))).capitalize() + "."

    posts = []
    for _ in range(count):
        author = rng.randrange(len(NAMES))
        parts = [paragraph() for _ in range(rng.randint(1, 3))]
        if rng.random() < 1 / 3:
            quoted = f"<cite>Quill wrote:</cite>{paragraph()}<b>Vote: Wicket</b>"
            parts.insert(0, f"<blockquote><div>{quoted}</div></blockquote>")
        if rng.random() < 1 / 8:
            target = TYPED[(author + rng.randint(1, 4)) % len(NAMES)]
            parts.append(f'<span class="bbvote" title="An official vote.">VOTE: {target}</span>')
        posts.append((NAMES[author], "<br><br>".join(parts)))
    return posts


def write_setup(folder: Path) -> Path:
    setup = folder / "setup.toml"
    setup.write_text("".join(f'[[players]]\nname = "{name}"\n' for name in NAMES), "utf-8")
    return setup


def new_game(folder: Path) -> Path:
    game, setup = folder / "bench.game", write_setup(folder)
    game.unlink(missing_ok=True)
    command("new", "mafia", game, "--setup", setup, "--seed", 1, "--at", "2027-01-04")
    return game


def as_text(html: str) -> str:
    """One of the posts above, in Discord's Markdown."""
    for tag, mark in MARKDOWN.items():
        html = html.replace(tag, mark)
    return html


def write_thread(folder: Path, count: int) -> None:
    """The same posts in each format."""
    posts, pages = thread(count), folder / "pages"
    pages.mkdir()
    for first in range(0, count, 25):
        (pages / f"{first:06}.html").write_text(page(posts[first : first + 25], first), "utf-8")
    (folder / "whole.html").write_text(page(posts), "utf-8")
    messages = [
        {
            "id": str(10**18 + number),
            "timestamp": (START + timedelta(minutes=number)).isoformat(),
            "content": as_text(text),
            "author": {"id": str(10**17 + NAMES.index(author)), "name": author},
        }
        for number, (author, text) in enumerate(posts)
    ]
    (folder / "export.json").write_text(json.dumps({"messages": messages}), "utf-8")
    typed = (f"[{m['timestamp']}] {m['author']['name']}\n{m['content']}\n\n" for m in messages)
    (folder / "typed.txt").write_text("".join(typed), "utf-8")


def read(folder: Path, count: int = 20_000) -> None:
    (file := folder / "one.html").write_text(page(thread(1)), "utf-8")
    start_up = min(command("read", new_game(folder), file)[0] for _ in range(3))
    print(f"read of one post, which is the command's start-up: {start_up:.2f} s")
    # In a process of its own, as a child's peak memory is never less than its parent's.
    writer = Process(target=write_thread, args=(folder, count))
    writer.start()
    writer.join()
    for label, name in FILES.items():
        game = new_game(folder)
        for turn in ("read", "read again"):
            seconds, memory = command("read", game, folder / name)
            print(
                f"{count:,} posts, {label}, {turn}: {seconds:.2f} s, "
                f"{count / seconds:,.0f} a second, {memory:.0f} MB"
            )


def odd(folder: Path) -> None:
    game = new_game(folder)
    for label, text in {"an ordinary post": "Hello.", **ODD_POSTS}.items():
        (file := folder / "odd.html").write_text(page([("Quill", text)]), "utf-8")
        print(f"{label}: {command('read', game, file, '--dry-run')[0]:.2f} s, with start-up")


def blind_games(folder: Path, games: int = 20_000) -> None:
    for players, mafia in [(5, 1), (9, 2), (13, 3)]:
        rng, wins, steps, began = Random(1), 0, 0, time.process_time()
        setup = Game.new("mafia", players=players).setup
        for seed in range(games):
            game = Game.new("mafia", setup, seed=seed)
            while game.outcome is None:
                seat = game.seat(game.waiting_on[0])
                view = game.ruleset.view(game.state, seat)
                game.act(seat, blind(view, seat, game.legal(seat), rng))
                steps += 1
            wins += "town" in game.outcome.winners
        exact: Fraction = town_wins(players, mafia)
        errors = (wins / games - exact) / (exact * (1 - exact) / games) ** 0.5
        print(
            f"{mafia} of {players}: town wins {wins / games:.4f} of {games:,} games, against "
            f"{float(exact):.4f} ({errors:+.1f} standard errors); "
            f"{steps / (time.process_time() - began):,.0f} moves a second"
        )


if __name__ == "__main__":
    parts = {"read": read, "odd": odd, "blind": blind_games}
    with TemporaryDirectory() as scratch:
        keep_bytecode(Path(scratch))
        for name in sys.argv[1:] or parts:
            parts[name](Path(scratch))
