"""How long `act` and `status` take, and how much memory, early and late in a game.

The baseline is what any program on the same libraries pays: importing them, and one model.
Run: uv run python benchmarks/startup.py
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from timing import RULEWRIGHT, keep_bytecode, measure

from rulewright import Game, SavedGame, shipped_setup
from rulewright_mas_arena import Arena

ROUNDS = 21
BASELINE = """
import typer, pydantic, pluggy, sqlite3, rich.console
class Model(pydantic.BaseModel):
    value: int
"""


def save_at_step(path: Path, steps: int) -> None:
    """The shipped characters, with HP enough to last, played by the random bot."""
    setup = shipped_setup(Arena).model_dump(mode="json", exclude_unset=True)
    setup["players"] = [player | {"hp": 10**7} for player in setup["players"]]
    for skill in setup["skills"]:
        skill["damage"] = 30 if "hp" in skill.get("damage", "") else skill.get("damage", 0)
    game, rng = Game.new("mas-arena", setup, seed=1), Random(1)
    with SavedGame.create(path, game) as saved, saved.transaction():
        while steps > 0 or game.view()["phase"] != "free":
            name = game.waiting_on[0]
            saved.act(name, rng.choice(game.moves(name)))
            steps -= 1


def main(folder: Path) -> None:
    keep_bytecode(folder)
    commands = {"baseline": [sys.executable, "-c", BASELINE]}
    for steps in (10, 10_000):
        path = folder / f"{steps}.game"
        # In a process of its own, as a child's peak memory is never less than its parent's.
        subprocess.run([sys.executable, __file__, path, str(steps)], check=True)
        print(f"step {steps:,}: {path.stat().st_size / 1e6:.2f} MB on disk")
        commands[f"status, step {steps:,}"] = [RULEWRIGHT, "status", str(path)]
        commands[f"act, step {steps:,}"] = [RULEWRIGHT, "act", str(path), "Marrow", "block"]
    runs = [{name: measure(command) for name, command in commands.items()} for _ in range(ROUNDS)]
    seconds = {name: statistics.median(run[name][0] for run in runs) for name in commands}
    for name, time in seconds.items():
        peak = max(run[name][1] for run in runs)
        print(f"{name:20} {time * 1000:4.0f} ms  {time / seconds['baseline']:.2f}×  {peak:3.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:]:
        save_at_step(Path(sys.argv[1]), int(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as temporary:
            main(Path(temporary))
