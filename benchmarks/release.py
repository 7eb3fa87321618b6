"""Whole commands beside those of release 0.1.0, in one run, for work that has no peer.

The release is taken from git and installed in a temporary folder, so this needs git and uv.
Run: uv run python benchmarks/release.py [start] [read] [verify] [--release FOLDER]
"""

import argparse
import shutil
import subprocess
import sys
from collections.abc import Callable
from multiprocessing import Process
from pathlib import Path
from tempfile import TemporaryDirectory

import mafia
from timing import keep_bytecode, measure

RELEASE = "15edcca"
RULESETS = ("mafia", "mas-arena", "raid-boss", "dungeon", "spirit-summoner", "d6-legends", "spx")
# Each version makes its own saves. Release 0.1.0 has no `SavedGame.act`, so both use the command.
PLAY = """
import sys
from pathlib import Path
from random import Random
from rulewright import SavedGame
from rulewright.testing import run

ruleset, path, steps, *options = sys.argv[1:]
run("new", ruleset, path, "--seed", 1, *options)
with SavedGame.open(Path(path)) as saved:
    game, rng = saved.game.copy(), Random(1)
step = 0
while step < int(steps) and not game.outcome:
    step += 1
    name = game.waiting_on[0]
    move = rng.choice(game.moves(name))
    run("act", path, name, str(move))
    game.act(name, move)
print(step)
"""
VERIFY = """
import sys, time
from rulewright.testing import run

run("verify", sys.argv[1])
began = time.process_time()
run("verify", sys.argv[1])
print(time.process_time() - began)
"""


class Version:
    def __init__(self, programs: Path, folder: Path) -> None:
        self.programs, self.folder = programs, folder
        folder.mkdir()

    def seconds(self, *words: object) -> float:
        return measure([str(self.programs / "rulewright"), *map(str, words)])[0]

    def play(self, ruleset: str, steps: int, *options: object) -> tuple[Path, int]:
        """A save of a random game, and how many steps it has."""
        path = self.folder / f"{len(list(self.folder.iterdir()))}.game"
        command = [self.programs / "python", "-c", PLAY, ruleset, path, steps, *options]
        return path, int(subprocess.check_output(list(map(str, command))))


def compare(label: str, unit: str, works: list[Callable[[], float]], rounds: int) -> None:
    """The versions take turns, and each one's best round counts."""
    old, new = map(min, zip(*([work() for work in works] for _ in range(rounds)), strict=True))
    print(f"{label:36}{old:8.2f} → {new:8.2f} {unit:10}{old / new:5.2f}× as fast", flush=True)


def start(versions: list[Version]) -> None:
    for words in (["roll", "3d6"], ["odds", "4d6kh3"], ["list"]):
        works = [lambda v=version, w=words: 1000 * v.seconds(*w) for version in versions]
        compare(" ".join(words), "ms", works, 11)
    for ruleset in RULESETS:
        saves = {version: version.play(ruleset, 10)[0] for version in versions}
        for command, *rest in (["status"], ["act", "gm", "advance", "--dry-run"]):
            if command == "status" or ruleset == "mafia":
                works = [
                    lambda v=version, s=save, c=command, r=rest: 1000 * v.seconds(c, s, *r)
                    for version, save in saves.items()
                ]
                compare(f"{command}, {ruleset}", "ms", works, 11)


def read(versions: list[Version]) -> None:
    threads = versions[0].folder.parent
    # In a process of its own, as a child's peak memory is never less than its parent's.
    writer = Process(target=mafia.write_thread, args=(threads, 20_000))
    writer.start()
    writer.join()
    setup = mafia.write_setup(threads)

    def into_a_new_game(version: Version, thread: Path) -> float:
        (game := version.folder / "read.game").unlink(missing_ok=True)
        version.seconds("new", "mafia", game, "--setup", setup, "--seed", 1, "--at", "2027-01-04")
        return version.seconds("read", game, thread)

    for label, name in mafia.FILES.items():
        works = [lambda v=version, n=name: into_a_new_game(v, threads / n) for version in versions]
        compare(f"read 20,000 posts, {label}", "s", works, 3)


def verify(versions: list[Version]) -> None:
    """Inside one process, since start-up would drown the few steps of a short game."""

    def per_step(version: Version, ruleset: str, *options: object) -> Callable[[], float]:
        path, steps = version.play(ruleset, 500, *options)
        command = [version.programs / "python", "-c", VERIFY, path]
        return lambda: 1000 * float(subprocess.check_output(command)) / steps

    games = {ruleset: (ruleset,) for ruleset in RULESETS}
    for players in (50, 500):
        roles = ["mafioso", "cop", "doctor", "townie"] * players
        rows = (f'[[players]]\nname = "P{n}"\nrole = "{roles[n]}"\n' for n in range(players))
        (setup := versions[0].folder.parent / f"{players}.toml").write_text("".join(rows), "utf-8")
        games[f"mafia, {players} players"] = ("mafia", "--setup", setup)
    for label, game in games.items():
        compare(f"verify, {label}", "ms a step", [per_step(v, *game) for v in versions], 3)


def install_release(folder: Path) -> Path:
    root = Path(__file__).parent.parent
    subprocess.run(["git", "archive", "-o", folder / "release.zip", RELEASE], cwd=root, check=True)
    shutil.unpack_archive(folder / "release.zip", folder / "release")
    subprocess.run(["uv", "sync", "-q", "--no-dev"], cwd=folder / "release", check=True)
    return folder / "release"


def main(folder: Path) -> None:
    parts = {"start": start, "read": read, "verify": verify}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--release", type=Path, help="a checkout of it that has a .venv")
    given = parser.parse_args()
    keep_bytecode(folder)
    old = Version((given.release or install_release(folder)) / ".venv/bin", folder / "old")
    new = Version(Path(sys.executable).parent, folder / "new")
    for name in given.parts or parts:
        parts[name]([old, new])


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
