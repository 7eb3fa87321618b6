"""A year of a 200-character MUSH in one save: its size, and the time of `act` on it.

Run: python benchmarks/d6_legends.py
"""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from timing import command, keep_bytecode

from rulewright import Game, SavedGame, ThreadPost

START = datetime(2027, 1, 4, 12, tzinfo=UTC)
CHARACTERS = 200
WEEKS = 52
RUNS = 15


def new_save(path: Path, players: int) -> None:
    with SavedGame.create(path, Game.new("d6-legends", {}, players, seed=1, at=START)):
        pass


def live_a_year(path: Path) -> int:
    """Each week has a payday, and an award and two requests for everybody. Returns the steps."""
    rng = Random(1)
    with SavedGame.open(path, write=True) as saved, saved.transaction():
        players, book = saved.game.players, saved.game.state.catalogue
        traits = [*book.spellings.values(), "Ranged: SMG", "Repair: Rovers"]
        wishes = {name: rng.sample(traits, 15) for name in players}
        for day in range(WEEKS * 7):
            today, some = START + timedelta(day), players[day % 7 :: 7]
            if day % 7 == 0:
                saved.act("gm", "payday", at=today)
            saved.act("gm", f"award {', '.join(some)} {rng.randint(4, 12)} xp", at=today)
            saved.read(
                ThreadPost(name, today, f"+request {wish}", id=f"{day} {name} {wish}")
                for name in some
                for wish in rng.sample(wishes[name], 2)
            )
        return saved.status("gm").report().data["step"]


def act_seconds(path: Path) -> float:
    return command("act", path, "gm", "award Ilsa 1 xp")[0]


def main() -> None:
    with TemporaryDirectory() as folder:
        keep_bytecode(Path(folder))
        saves = {"new, 6 characters": 6, "new": CHARACTERS, "after a year": CHARACTERS}
        paths = {label: Path(folder, f"{number}.game") for number, label in enumerate(saves)}
        for label, players in saves.items():
            new_save(paths[label], players)
        steps = live_a_year(paths["after a year"])
        size = paths["after a year"].stat().st_size / 1e6
        print(f"{CHARACTERS} characters, {WEEKS} weeks: {steps:,} steps, {size:.1f} MB")
        # In turns, so that a busy machine slows all three alike.
        runs = [[act_seconds(path) for path in paths.values()] for _ in range(RUNS)]
        times = [median(column) for column in zip(*runs, strict=True)]
        for label, seconds in zip(saves, times, strict=True):
            print(f"act, {label}: {seconds * 1000:.0f} ms (a year on: {times[-1] / seconds:.2f}×)")


if __name__ == "__main__":
    main()
