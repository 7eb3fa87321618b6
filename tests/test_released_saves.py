"""A game saved by any release opens whole, and plays on.

`saves/` has a folder for each released format. Beside each game is what the GM's `status` and
`log` gave when it was made. These files are never changed.
"""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from rulewright import Game, SavedGame
from rulewright.plugins.discovery import RULESETS, installed
from rulewright.testing import run

SAVES = sorted(Path(__file__).parent.glob("saves/*/*.game"))


def holds(now, then):
    """A later release may add to a view, and must lose nothing from it."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def standing(path):
    words = (path, "--as", "gm", "--format", "json")
    return {command: run(command, *words).json for command in ("status", "log")}


@pytest.mark.parametrize("save", SAVES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_released_save_opens_whole_and_plays_on(save, tmp_path):
    path = shutil.copy(save, tmp_path)
    then = json.loads(save.with_suffix(".json").read_text("utf-8"))
    assert holds(standing(path), then)
    rng = Random(1)
    for _ in range(5):
        with SavedGame.open(Path(path)) as saved:
            name = saved.game.waiting_on[0]
            run_words = name, "--", rng.choice(saved.game.moves(name))
        run("act", path, *run_words)
    run("undo", path, 5)
    assert holds(standing(path)["status"], then["status"])
    # A newer ruleset may word a step otherwise, which is exit 3. No die or step may be wrong.
    assert run("verify", path, "--format", "json", code=None).json["problems"] == []
    run("undo", path, 3)
    run("redo", path, 3)
    assert holds(standing(path)["status"], then["status"])


def test_every_shipped_ruleset_has_one(root):
    packages = {f"rulewright_{folder.name}" for folder in (root / "plugins").iterdir()}
    modules = {name: type(Game.new(name).ruleset).__module__ for name in installed(RULESETS)}
    shipped = {name for name, module in modules.items() if module.split(".")[0] in packages}
    assert shipped and shipped <= {save.stem for save in SAVES}


def test_a_format_1_save_knows_its_posts_and_its_old_steps_stay_in_order(tmp_path):
    """It has read Ana's votes of days 1 and 2, and Bo's of noon on day 2."""
    path = shutil.copy(Path(__file__).parent / "saves/format-1/mafia-thread.game", tmp_path)
    posts = [
        "[2027-01-04 10:00] Ana\n**Vote: Bo**",
        "[2027-01-04 11:11] Cy\n**Vote: Bo**",
        "[2027-01-06 10:00] Ana\n**Vote: Cy**",
        "[2027-01-06 11:00] Bo\n**Vote: Ana**",
        "[2027-01-06 12:30] Cy\n**Vote: Ana**",
    ]
    report = run("read", path, "-", "--format", "json", stdin="\n\n".join(posts)).json
    assert report["read_before"] == 2
    assert [(post["author"], post["action"]) for post in report["applied"]] == [("Cy", "vote Ana")]
    waiting = run("inbox", path, "--format", "json").json["inbox"]
    assert [post["author"] for post in waiting] == ["Cy", "Bo"]
    assert "Cy (2): Ana, Bo" in run("status", path).out


@pytest.mark.parametrize(
    "save", [save for save in SAVES if save.parent.name == "format-2"], ids=lambda path: path.stem
)
def test_a_format_2_save_keeps_its_inbox_and_its_rulings(save, tmp_path):
    """Each has a post on which the GM has ruled, an undone note, and a message that waits."""
    path = shutil.copy(save, tmp_path)
    words = (path, "--as", "gm", "--format", "json")
    assert [post["text"] for post in run("inbox", *words).json["inbox"]] == ["Is anybody there?"]
    listed = run("verify", *words, code=None).json["listed"]
    assert {"rule", "undone"} <= {item["kind"] for item in listed}
