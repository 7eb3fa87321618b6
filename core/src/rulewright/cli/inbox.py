from typing import Annotated

from typer import Option

from ..save.saved import SavedGame
from .games import tell
from .options import As, Format, FormatOption, GameFile


def command(
    path: GameFile,
    everything: Annotated[
        bool, Option("--all", help="Also list this round's other posts, with their numbers.")
    ] = False,
    viewer: As = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Show the posts that wait for the GM, each with a number for `rule`.

    Example: rulewright inbox my.game --as gm
    """
    with SavedGame.open(path) as saved:
        tell(saved.inbox(everything=everything), viewer, output)
