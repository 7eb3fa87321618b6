"""What the record costs: a post in order and a late one, one `act`, and the size of a save.

Run: uv run python benchmarks/record.py
"""

import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from rulewright import Game, SavedGame, ThreadPost

START = datetime(2027, 1, 4, tzinfo=UTC)
RULESETS = ("mafia", "mas-arena", "raid-boss", "dungeon", "spirit-summoner", "d6-legends", "spx")


def milliseconds(work: Callable[[int], object], times: int = 41) -> float:
    """The median by the clock, since waiting for the disk is much of it."""
    taken = []
    for number in range(times):
        began = time.perf_counter()
        work(number)
        taken.append(time.perf_counter() - began)
    return 1000 * statistics.median(taken)


def vote(names: list[str], number: int, seconds: int = 0) -> ThreadPost:
    """No wagon reaches a majority."""
    target = names[(number + 1 + number // len(names) % 2) % len(names)]
    when = START + timedelta(minutes=number, seconds=seconds)
    return ThreadPost(
        names[number % len(names)], when, f"**Vote: {target}**", f"{number}.{seconds}"
    )


def posts(folder: Path) -> None:
    for steps in (10, 10_000):
        game = Game.new("mafia", players=13, seed=1, at=START)
        with SavedGame.create(folder / f"{steps}.game", game) as saved:
            names = game.players
            saved.read(vote(names, number) for number in range(steps))
            cost = milliseconds(lambda n: saved.read([vote(names, steps + n)]))  # noqa: B023
            print(f"a post in order, at step {steps:,}: {cost:.1f} ms")
            for behind in (10, 100, 1000) if steps > 1000 else ():
                late = vote(names, steps + 41 - behind, seconds=30)
                cost = milliseconds(lambda _: saved.read([late], dry_run=True), 5)  # noqa: B023
                print(f"a post with {behind:,} after it: {cost:.0f} ms")


def acts(folder: Path) -> None:
    with closing(sqlite3.connect(folder / "bare.db")) as db:
        db.execute("CREATE TABLE rows (text)")

    def bare(_: int) -> None:
        with closing(sqlite3.connect(folder / "bare.db")) as db, db:
            db.execute("INSERT INTO rows VALUES ('one')")

    for ruleset in RULESETS:
        path, game, rng = folder / f"{ruleset}.game", Game.new(ruleset, seed=1), Random(1)
        with SavedGame.create(path, game):
            pass
        moves = []
        while len(moves) < 41 and game.waiting_on:
            name = game.waiting_on[0]
            moves.append((name, str(rng.choice(game.moves(name)))))
            game.act(*moves[-1])

        def act(number: int, path: Path = path, moves: list[tuple[str, str]] = moves) -> None:
            with SavedGame.open(path, write=True) as saved:
                saved.act(*moves[number])

        ours, floor = milliseconds(act, len(moves)), milliseconds(bare)
        print(f"open and act, {ruleset}: {ours:.1f} ms, {ours / floor:.1f}× one row of SQLite")


def sizes(folder: Path) -> None:
    for players in (50, 500):
        path = folder / f"night-{players}.game"
        roles = ["mafioso", "cop", "doctor", "townie"]
        rows = [{"name": f"Player {n}", "role": roles[n % 4]} for n in range(players)]
        game, rng = Game.new("mafia", {"players": rows}, seed=1), Random(1)
        with SavedGame.create(path, game) as saved, saved.transaction():
            saved.act("gm", "advance")
            while (name := game.waiting_on[0]) != "gm":
                saved.act(name, rng.choice(game.moves(name)))
            saved.act("gm", "advance")
        print(f"Mafia after one night, {players} players: {path.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for part in (posts, acts, sizes):
            part(Path(temporary))
