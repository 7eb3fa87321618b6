from typing import Annotated

from typer import Option

from ..save.saved import SavedGame
from .games import tell
from .options import As, Format, FormatOption, GameFile


def command(
    path: GameFile,
    since: Annotated[
        int | None, Option(metavar="STEP", help="Show only the steps after this one.")
    ] = None,
    kind: Annotated[str | None, Option(help="Show only events of this kind.")] = None,
    about: Annotated[
        str | None, Option(metavar="SEAT", help="Show only events that name this player.")
    ] = None,
    viewer: As = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Show what has happened.

    Example: rulewright log my.game --since 12 --as gm
    """
    with SavedGame.open(path) as saved:
        tell(saved.log(viewer, since=since, kind=kind, about=about), viewer, output)
