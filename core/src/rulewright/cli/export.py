from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument

from ..blocks import Report, Text
from ..kernel.errors import InputError
from ..kernel.names import listed
from ..plugins.discovery import extension, extensions
from ..save.saved import SavedGame
from .options import As, Format, FormatOption, GameFile
from .output import show
from .writing import write_export


def command(
    path: GameFile,
    file: Annotated[Path, Argument(metavar="FILE", help="The .html or .xlsx file to write.")],
    viewer: As = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Write the game as one page, or as a workbook. It holds only what its reader may see.

    It replaces an earlier export of this game that nobody has changed, and no other file.

    Example: rulewright export my.game page.html
    """
    ending = file.suffix.lower().removeprefix(".")
    if ending not in extensions("exports"):
        endings = listed([f".{name}" for name in extensions("exports")], "or")
        raise InputError(f"{file}: end an export's name with {endings}")
    with SavedGame.open(path) as saved:
        chronicle = saved.chronicle(viewer)
        render = partial(extension("exports", ending).render, chronicle)
        write_export(file, render, chronicle.game_id, private=chronicle.viewer is not None)
    done = Text(f"Wrote {file}. {chronicle.audience}.")
    show(Report([done], {"file": str(file), "as": chronicle.game.named(chronicle.viewer)}), output)
