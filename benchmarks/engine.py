"""Moves per CPU second in random play, beside the Python peers, in one run.

Every engine plays whole games, start included, and only the players' moves are counted.
Run: uv run --group bench python benchmarks/engine.py
"""

import time
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random

import pyspiel
from open_spiel.python import games  # noqa: F401 (it registers OpenSpiel's Python games)
from pettingzoo.classic.tictactoe.tictactoe import raw_env

from rulewright import Game
from rulewright.dice import Seeded
from rulewright.plugins.discovery import RULESETS, installed

ROUNDS, SECONDS = 5, 0.4
rng, seeds, stream = Random(1), count(), Seeded(1)


def ours(ruleset: str, keyed: bool = False) -> int:
    game, moves = Game.new(ruleset, seed=next(seeds) if keyed else stream), 0
    while game.outcome is None:
        seat = game.waiting_on[0]
        game.act(seat, rng.choice(game.moves(seat)))
        moves += 1
    return moves


def as_simulated(ruleset: str) -> int:
    """As `simulate` and the search bot play: with seats, and with no move turned into names."""
    game, moves = Game.new(ruleset, seed=stream), 0
    while game.outcome is None:
        seat = game.ruleset.waiting_on(game.state)[0]
        game.step(seat, game.random_move(seat, rng))
        moves += 1
    return moves


def open_spiel(game: pyspiel.Game) -> int:
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choice(state.chance_outcomes())[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            moves += 1
    return moves


def petting_zoo(env: raw_env) -> int:
    env.reset()
    moves = 0
    while not env.terminations[env.agent_selection]:
        mask = env.observe(env.agent_selection)["action_mask"]
        env.step(rng.choice([square for square, free in enumerate(mask.tolist()) if free]))
        moves += 1
    return moves


def rate(play: Callable[[], int]) -> float:
    start, moves = time.process_time(), 0
    while (spent := time.process_time() - start) < SECONDS:
        moves += sum(play() for _ in range(20))
    return moves / spent


def main() -> None:
    def spiel(name: str) -> Callable[[], int]:
        return partial(open_spiel, pyspiel.load_game(name))

    runs = {
        "tic-tac-toe: OpenSpiel, C++": spiel("tic_tac_toe"),
        "tic-tac-toe: OpenSpiel, Python": spiel("python_tic_tac_toe"),
        "tic-tac-toe: PettingZoo": partial(petting_zoo, raw_env()),
        "kuhn-poker: OpenSpiel, C++": spiel("kuhn_poker"),
        "kuhn-poker: OpenSpiel, Python": spiel("python_kuhn_poker"),
        "kuhn-poker, with a saved game's keyed dice": partial(ours, "kuhn-poker", keyed=True),
        **{ruleset: partial(ours, ruleset) for ruleset in installed(RULESETS)},
        **{f"{each}, as simulated": partial(as_simulated, each) for each in installed(RULESETS)},
    }
    rounds = [{name: rate(play) for name, play in runs.items()} for _ in range(ROUNDS)]
    best = {name: max(rates[name] for rates in rounds) for name in runs}
    for name, speed in best.items():
        game = name.partition(",")[0]
        peers = [p for p in best if p.startswith(f"{game}:") and "C++" not in p]
        peer = max(peers, key=best.__getitem__, default="tic-tac-toe: OpenSpiel, Python")
        ratio = "" if ":" in name else f"{speed / best[peer]:5.2f}× {peer}"
        print(f"{name:44}{speed:>10,.0f}  {ratio}")


if __name__ == "__main__":
    main()
