from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..kernel.seats import GM
from ..posts.fetch import is_address
from ..save.sources import read_sources
from .games import changing, tell_saved, time_in
from .options import As, DryRun, Format, FormatOption, GameFile, Rewrite


def command(
    path: GameFile,
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE...",
            help="The thread: files, a folder of pages, a forum's address, or - (standard input).",
        ),
    ],
    private: Annotated[
        bool, Option("--private", help="It is a private channel, where secret actions count.")
    ] = False,
    until: Annotated[
        str | None, Option(metavar="TIME", help="Leave the posts after this time for later.")
    ] = None,
    from_start: Annotated[
        bool, Option("--from-start", help="Fetch an address from its first page again.")
    ] = False,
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
        done = read_sources(
            saved,
            [source if is_address(source) else Path(source) for source in files],
            private=private,
            until=time_in(saved, until, "--until"),
            rewrite=rewrite,
            dry_run=dry_run,
            from_start=from_start,
        )
        tell_saved(done, path, viewer, output, dry_run=dry_run)
