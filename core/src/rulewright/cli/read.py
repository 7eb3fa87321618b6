from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..kernel.seats import GM
from ..posts.thread import read_threads
from .games import changing, tell_saved, time_in
from .options import As, DryRun, Format, FormatOption, GameFile, Rewrite


def command(
    path: GameFile,
    files: Annotated[
        list[Path],
        Argument(metavar="FILE...", help="The thread, or a folder of pages; - is standard input."),
    ],
    private: Annotated[
        bool, Option("--private", help="It is a private channel, where secret actions count.")
    ] = False,
    until: Annotated[
        str | None, Option(metavar="TIME", help="Leave the posts after this time for later.")
    ] = None,
    rewrite: Rewrite = False,
    dry_run: DryRun = False,
    viewer: As = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Find the actions in a thread, and apply the new ones at their times.

    Example: rulewright read my.game channel.json
    """
    viewer = GM if private else viewer
    with changing(path, viewer, output) as saved:
        thread = read_threads(files, saved.game.table.record.options.day_first)
        end = time_in(saved, until, "--until")
        done = saved.read(*thread, private=private, until=end, rewrite=rewrite, dry_run=dry_run)
        tell_saved(done, path, viewer, output, dry_run=dry_run)
