"""Finding a bot: one of the ruleset's own, or one that a plugin offers for any ruleset."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from random import Random
from typing import Any, TypeAlias

from .game.game import Game
from .kernel.action import Action
from .kernel.errors import InputError
from .kernel.names import Names
from .kernel.ruleset import Bot, Ruleset
from .kernel.seats import GM, Seat
from .plugins.discovery import extension, extensions

GameBot: TypeAlias = Callable[[Game, Seat, Random], Action]
"""It chooses one of `game.legal(seat)`, and learns of secrets only through `game.guess`."""


def bot_names(ruleset: Ruleset[Any]) -> list[str]:
    """The usual one comes first: the ruleset's first, or else `random`."""
    general = sorted(extensions("bots"), key=lambda name: name != "random")
    return list(dict.fromkeys([*ruleset.bots(), *general]))


def find_bot(ruleset: Ruleset[Any], name: str) -> GameBot:
    """A number after a colon, as in `search:20000`, is passed to the bot as its `budget`."""
    if own := ruleset.bots().get(name):
        return partial(ask, own)
    kind, colon, budget = name.partition(":")
    if kind not in extensions("bots"):
        raise InputError(Names(bot_names(ruleset)).missing(name, "bot"))
    bot: Callable[..., Action] = extension("bots", kind)
    if not colon:
        return bot
    if "budget" not in signature(bot).parameters:
        raise InputError(f'The bot "{kind}" takes no number. Leave out ":{budget}".')
    if not budget.isdecimal() or len(budget) > 12 or not int(budget):
        raise InputError(f'"{name}": write a whole number above 0 after the colon.')
    return partial(bot, budget=int(budget))


def ask(bot: Bot, game: Game, seat: Seat, rng: Random) -> Action:
    """A bot need not know the GM's seat, where all that it could do there is `advance`."""
    moves = game.legal(seat, game.table.now)
    if seat == GM and len(moves) == 1:
        return moves[0]
    return bot(game.ruleset.view(game.state, seat), seat, moves, rng)
