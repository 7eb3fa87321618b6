"""Whole runs of the shipped dungeon."""

import ast
from pathlib import Path
from random import Random

import pytest

import rulewright_dungeon
import rulewright_mas_arena
from rulewright import Game
from rulewright.testing import check_ruleset, run


def unreached_floors(game, viewer):
    """An exit is known from the moment that the party enters the floor before it."""
    state = game.state
    reached = [*state.path, *state.abandoned]
    known = {*reached, *(way for floor in reached for way in state.floors[floor].exits)}
    return [floor for floor in state.floors if floor not in known]


@pytest.mark.parametrize(("players", "seed"), [(1, 1), (2, 2)])
def test_conformance(players, seed):
    check_ruleset("dungeon", players=players, seeds=[seed], secrets=unreached_floors)


def winner(players, seed):
    game, rng = Game.new("dungeon", players=players, seed=seed), Random(seed)
    ruleset = game.ruleset
    while game.outcome is None:
        seat = game.seat(game.waiting_on[0])
        view, moves = ruleset.view(game.state, seat), game.legal(seat)
        game.step(seat, ruleset.bots()["delver"](view, seat, moves, rng))
    return game.outcome.winners[0]


@pytest.mark.parametrize("players", range(1, 7))
def test_the_bots_both_win_and_lose(players):
    winners = set()
    for seed in range(30):
        winners.add(winner(players, seed))
        if len(winners) == 2:
            break
    assert winners == {"party", "dungeon"}


def test_play_runs_to_an_end():
    assert "Game over" in run("play", "dungeon", "--players", 1, "--seed", 1).out


def test_it_imports_only_what_the_arena_exports():
    sources = Path(rulewright_dungeon.__file__).parent.rglob("*.py")
    imports = [
        (node.module, alias.name)
        for source in sources
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and "mas_arena" in (node.module or "")
        for alias in node.names
    ]
    assert {module for module, _ in imports} == {"rulewright_mas_arena"}
    assert {name for _, name in imports} <= set(rulewright_mas_arena.__all__)
