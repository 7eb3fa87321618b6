from ..save.saved import SavedGame
from .games import tell
from .options import As, Format, FormatOption, GameFile


def command(path: GameFile, viewer: As = None, output: FormatOption = Format.TEXT) -> None:
    """Show the board, and who is up next.

    Example: rulewright status my.game --as gm
    """
    with SavedGame.open(path) as saved:
        tell(saved.status(), viewer, output)
