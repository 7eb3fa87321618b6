from ..save.saved import SavedGame
from .games import tell_saved
from .options import (
    As,
    At,
    Format,
    FormatOption,
    GameFile,
    HouseRules,
    Players,
    RulesetId,
    Seed,
    Settings,
    SetupFile,
)
from .starting import start_game


def command(
    ruleset: RulesetId,
    path: GameFile,
    setup: SetupFile = None,
    players: Players = None,
    seed: Seed = None,
    house_rules: HouseRules = None,
    settings: Settings = None,
    at: At = None,
    viewer: As = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Start a game. An existing file is never overwritten.

    It prints a commitment to the dice and the setup. Post it, for `verify` after the game.

    Example: rulewright new RULESET my.game --setup setup.toml
    """
    game = start_game(ruleset, setup, players, seed, house_rules, settings, at)
    game.viewer(viewer)  # A wrong name must be refused before anything is saved.
    with SavedGame.create(path, game) as saved:
        tell_saved(saved.start, path, viewer, output)
