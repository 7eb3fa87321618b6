"""SPX: how often the campaign is won, and how enemies harden with level.

Run it as: python benchmarks/spx.py [GAMES]
"""

import sys
from collections import Counter
from random import Random

from rulewright import Game


def bot_move(game: Game, rng: Random) -> None:
    seat = game.seat(game.waiting_on[0])
    view = game.ruleset.view(game.state, seat)
    game.act(seat, game.ruleset.bots()["veteran"](view, seat, game.legal(seat), rng))


def campaigns(games: int, players: int) -> None:
    stages: Counter[int] = Counter()
    wins = steps = deaths = 0
    for seed in range(games):
        game, rng = Game.new("spx", players=players, seed=seed), Random(seed)
        while game.outcome is None:
            bot_move(game, rng)
            steps += 1
        wins += game.outcome.winners == ["party"]
        stages[game.state.stage] += 1
        deaths += sum(player.dead for player in game.state.players.values())
    print(f"Campaigns won by a party of {players} bots: {wins} of {games} ({wins / games:.0%})")
    print(f"  fights won: {dict(sorted(stages.items()))}")
    print(f"  a game has {steps / games:.0f} steps and {deaths / games:.2f} dead characters")


def levels(fights: int) -> None:
    print(f"A new party against four spawned enemies, {fights} fights a level:")
    for level in (1, 2, 3, 4, 5, 6, 8, 10):
        wins = 0
        for seed in range(fights):
            game, rng = Game.new("spx", seed=seed), Random(seed)
            game.act("gm", f"fight level {level} count 4")
            while game.state.battle:
                bot_move(game, rng)
            wins += any(player.training_points for player in game.state.players.values())
        print(f"  level {level:2}: {wins / fights:4.0%} won")


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    campaigns(count, 4)
    for size in (1, 2, 3, 6, 8):
        campaigns(count // 2, size)
    levels(count // 2)
