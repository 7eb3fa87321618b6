from random import Random

from rulewright import Action, Game, Seat


def random(game: Game, seat: Seat, rng: Random) -> Action:
    """Plays any of the listed moves."""
    return game.random_move(seat, rng, game.table.now)
