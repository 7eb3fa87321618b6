from pathlib import Path
from typing import Annotated

from typer import Argument

from .games import changing, tell_saved, time_in
from .options import As, At, DryRun, Format, FormatOption, GameFile, Rewrite


def command(
    path: GameFile,
    file: Annotated[
        Path, Argument(metavar="FILE", help="The changed setup, in any form that `new` takes.")
    ],
    at: At = None,
    rewrite: Rewrite = False,
    dry_run: DryRun = False,
    viewer: As = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Take a changed setup into a running game, and show what differs.

    Tables and options that the file leaves out stay as they are. Undo takes the update back.

    Example: rulewright update my.game setup.xlsx --dry-run
    """
    with changing(path, viewer, output) as saved:
        done = saved.update(file, at=time_in(saved, at), rewrite=rewrite, dry_run=dry_run)
        tell_saved(done, path, viewer, output, dry_run=dry_run)
