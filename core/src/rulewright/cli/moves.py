from typing import Annotated

from typer import Option

from ..report.help import verb_help
from ..save.saved import SavedGame
from .options import Format, FormatOption, GameFile
from .output import show


def command(
    path: GameFile,
    name: Annotated[str, Option("--as", metavar="SEAT", help="A player's name, or gm.")],
    verbs: Annotated[
        bool, Option("--verbs", help="Show how every action is written, instead.")
    ] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """List what a seat can do now, in words that `act` takes.

    Example: rulewright moves my.game --as Dan
    """
    with SavedGame.open(path) as saved:
        report = saved.moves(name).report()
        show(report._replace(blocks=verb_help(saved.game, name)) if verbs else report, output)
