from typing import Annotated

from typer import Argument, Option

from .games import changing, tell_saved, time_in
from .options import As, At, DryRun, Format, FormatOption, GameFile, Rewrite


def command(
    path: GameFile,
    place: Annotated[str, Argument(metavar="PATH", help="Such as players.Dan.hp")],
    value: Annotated[str, Argument(metavar="VALUE", help="A number, a word, or JSON.")],
    why: Annotated[str, Option(metavar="TEXT", help="The reason, for the GM's log.")] = "",
    at: At = None,
    rewrite: Rewrite = False,
    dry_run: DryRun = False,
    viewer: As = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Override one value. It is checked and logged, and can be undone.

    Example: rulewright edit my.game players.Dan.hp 120 --why "a potion"
    """
    with changing(path, viewer, output) as saved:
        done = saved.edit(
            place, value, why, at=time_in(saved, at), rewrite=rewrite, dry_run=dry_run
        )
        tell_saved(done, path, viewer, output, dry_run=dry_run)
