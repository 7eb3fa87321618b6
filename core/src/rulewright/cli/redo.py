from ..save.saved import SavedGame
from .games import tell_saved
from .options import Count, Format, FormatOption, GameFile


def command(path: GameFile, count: Count = 1, output: FormatOption = Format.TEXT) -> None:
    """Put back the last N commands that were undone.

    Example: rulewright redo my.game
    """
    with SavedGame.open(path, write=True) as saved:
        tell_saved(saved.redo(count), path, None, output)
