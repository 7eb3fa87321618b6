from pathlib import Path
from typing import Annotated

from typer import Option

from rulewright.commands import (
    At,
    Format,
    FormatOption,
    HouseRules,
    Players,
    RulesetId,
    Seed,
    Settings,
    SetupFile,
    start_game,
)


def command(
    ruleset: RulesetId,
    person: Annotated[
        str | None, Option("--as", metavar="SEAT", help="Play this seat yourself.")
    ] = None,
    save: Annotated[
        Path | None, Option(metavar="GAME", help="Keep the game in this new file.")
    ] = None,
    bot: Annotated[
        str | None, Option(metavar="NAME", help="random, search, or one of the ruleset's own.")
    ] = None,
    setup: SetupFile = None,
    players: Players = None,
    seed: Seed = None,
    house_rules: HouseRules = None,
    settings: Settings = None,
    at: At = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Watch bots play one whole game, or play against them with --as.

    Example: rulewright play RULESET --players 4
    """
    from rulewright import SavedGame

    from .match import Match

    game = start_game(ruleset, setup, players, seed, house_rules, settings, at)
    match = Match(game, game.viewer(person), bot, seed, output)
    if save is None:
        match.play()
    else:
        with SavedGame.create(save, game):
            match.play()
    match.close()
