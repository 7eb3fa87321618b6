"""From the options of `new` to a game."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..kernel.errors import InputError

if TYPE_CHECKING:
    from ..game.game import Game


def start_game(
    ruleset: str,
    setup: Path | None,
    players: int | None,
    seed: int | None,
    house_rules: list[str] | None,
    settings: list[str] | None,
    at: str | None,
) -> "Game":
    from ..game.game import Game
    from ..posts.dates import read_date

    time = None if at is None else read_date(at, "--at", None)
    return Game.new(ruleset, setup, players, seed, house_rules or (), options_in(settings), time)


def options_in(settings: list[str] | None) -> dict[str, str]:
    options = {}
    for setting in settings or ():
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f'--set "{setting}": write it as KEY=VALUE.')
        options[key] = value
    return options
