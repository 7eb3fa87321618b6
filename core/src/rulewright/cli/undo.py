from ..save.saved import SavedGame
from .games import tell_saved
from .options import Count, Format, FormatOption, GameFile


def command(path: GameFile, count: Count = 1, output: FormatOption = Format.TEXT) -> None:
    """Take back the last N commands. A whole read is one.

    Example: rulewright undo my.game 2
    """
    with SavedGame.open(path, write=True) as saved:
        tell_saved(saved.undo(count), path, None, output)
