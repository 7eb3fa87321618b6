from random import Random

from rulewright import Action, Game, Seat


def random(game: Game, seat: Seat, rng: Random) -> Action:
    """Plays any of the listed moves."""
    return rng.choice(game.legal(seat, game.table.now))
