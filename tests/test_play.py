"""Games against bots."""

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from rulewright import Game
from rulewright.builtin.play.prompt import Prompt
from rulewright.testing import run

RULESETS = [ruleset["id"] for ruleset in run("list", "--format", "json").json["rulesets"]]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_bots_play_a_whole_game_and_a_seed_repeats_it(ruleset):
    game = run("play", ruleset, "--seed", 1)
    assert "Game over" in game.out.splitlines()[-1]
    assert run("play", ruleset, "--seed", 1).out == game.out


def test_a_played_game_can_be_kept(tmp_path):
    path = tmp_path / "bots.game"
    played = run("play", "mas-arena", "--players", 3, "--save", path, "--format", "json").json
    assert played["outcome"]["winners"]
    assert run("status", path, "--format", "json").json["outcome"] == played["outcome"]
    assert run("log", path, "--format", "json").json["events"] == played["events"]
    assert "The game is over" in run("act", path, "gm", "advance", code=1).err


def test_a_person_plays_at_a_prompt(arena, tmp_path):
    path = tmp_path / "mine.game"
    typed = "help\nmoves\nslahs zoe\nslash zoe\nquit\n"
    words = ["--setup", arena.setup, "--as", "dan", "--seed", 1, "--save", path]
    result = run("play", "mas-arena", *words, stdin=typed)
    assert "Dan's sheet" in result.out
    assert "Dani's sheet" not in result.out
    assert "reveal PART" in result.out
    assert "use Jab on Big Mo" in result.out
    assert '"Slash"?' in result.err
    assert "Slash on Zoë" in run("log", path).out


def test_the_prompt_completes_moves(arena):
    game = Game.new("mas-arena", arena.setup)
    found = Prompt(game, game.seat("Dan")).get_completions(
        Document("flame arc on z"), CompleteEvent()
    )
    assert [completion.text for completion in found] == ["use Flame Arc on Zoë"]
