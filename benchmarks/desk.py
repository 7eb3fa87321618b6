"""The GM's desk at full size: a workbook of 500 players, 10,000 steps, a 200 MB Discord export.

Run it with: uv run python benchmarks/desk.py
Times are processor seconds of the whole command, the best of three.
"""

import json
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import xlsxwriter
from timing import command, keep_bytecode

from rulewright import Game, SavedGame

PLAYERS, STEPS, THREAD_BYTES = 500, 10_000, 199_000_000
START = datetime(2027, 1, 4, tzinfo=UTC)


def best(*words: object) -> float:
    return min(command(*(str(word).format(run) for word in words))[0] for run in range(3))


def compare(what: str, seconds: float, status: float) -> None:
    print(f"{what:<44}{seconds:5.2f} s, {seconds / status:.1f} × status ({status:.2f} s)")


def tables(players: int, hp: int) -> dict[str, list[dict[str, object]]]:
    names = [f"Fighter {number}" for number in range(players)]
    kinds = {"Cut": "primary", "Jab": "secondary", "Arc": "unique", "Hex": "skill", "End": "strong"}
    return {
        "players": [{"name": name, "hp": hp, "vp": 100, "properties": "Fire"} for name in names],
        "skills": [
            {"owner": owner, "name": name, "kind": kind, "damage": 40, "properties": "Blade"}
            for owner in names
            for name, kind in kinds.items()
        ],
    }


def workbook(folder: Path) -> None:
    with xlsxwriter.Workbook(folder / "big.xlsx") as book:
        for name, rows in tables(PLAYERS, 300).items():
            sheet = book.add_worksheet(name)
            for number, cells in enumerate([rows[0], *(row.values() for row in rows)]):
                sheet.write_row(number, 0, list(cells))
    new = best("new", "mas-arena", folder / "big{}.game", "--setup", folder / "big.xlsx")
    compare("new, from 500 players and 2,500 skills", new, best("status", folder / "big0.game"))


def long_game(folder: Path) -> None:
    path, rng = folder / "long.game", Random(1)
    game = Game.new("mas-arena", tables(8, 1_000_000), seed=1)
    with SavedGame.create(path, game) as saved, saved.transaction():
        for _ in range(STEPS):
            name = game.waiting_on[0]
            saved.act(name, rng.choice(game.moves(name)))
    status = best("status", path)
    for name in ("long.html", "long.xlsx"):
        for seat in ([], ["--as", "gm"]):
            seconds = best("export", path, folder / name, *seat)
            compare(f"export {name} {' '.join(seat)}", seconds, status)
    print(f"{'verify, 10,000 steps':<44}{command('verify', path)[0]:5.2f} s")


def thread(folder: Path) -> None:
    path, count = folder / "thread.json", 0
    with path.open("w", encoding="utf-8") as file:
        file.write('{"guild": {"id": "1"}, "channel": {"id": "2"}, "messages": [')
        while file.tell() < THREAD_BYTES:
            name = f"Fighter {count % 8}"
            message = {
                "id": str(10**17 + count),
                "type": "Default",
                "timestamp": (START + timedelta(seconds=count)).isoformat(),
                "timestampEdited": None,
                "content": f"Post {count}, in which I boast 🔥 " + "and then some more " * 8,
                "author": {"id": str(count % 8), "name": name, "nickname": name, "isBot": False},
                **{key: [] for key in ("attachments", "embeds", "reactions", "mentions")},
            }
            file.write("," * bool(count) + json.dumps(message, indent=2, ensure_ascii=False))
            count += 1
        file.write("]}")
    with SavedGame.create(folder / "read.game", Game.new("mas-arena", tables(8, 300))):
        pass
    seconds, megabytes = command("read", folder / "read.game", path)
    print(f"{f'read, 199 MB and {count:,} posts':<44}{seconds:5.2f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        keep_bytecode(Path(temporary))
        for part in (workbook, long_game, thread):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(Path(temporary))
