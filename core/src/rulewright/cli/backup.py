from pathlib import Path
from typing import Annotated

from typer import Argument

from ..blocks import Report, Text
from ..save.saved import SavedGame
from .options import Format, FormatOption, GameFile
from .output import show


def command(
    path: GameFile,
    file: Annotated[Path, Argument(metavar="FILE", help="The new file to write.")],
    output: FormatOption = Format.TEXT,
) -> None:
    """Copy a save safely, even while another command is changing it.

    Example: rulewright backup my.game monday.game
    """
    with SavedGame.open(path) as saved:
        saved.backup(file)
    done = Text(f"Wrote {file}. It holds every secret of the game.")
    show(Report([done], {"file": str(file)}), output)
