from typing import Annotated

from typer import Argument, Option

from ..kernel.errors import InputError
from .games import changing, no_stray_option, tell_saved
from .options import As, DryRun, Format, FormatOption, GameFile, Rewrite


def command(
    path: GameFile,
    posts: Annotated[
        str, Argument(metavar="POST", help="Its number. Or several, as 14,15; or all that wait.")
    ],
    words: Annotated[
        list[str] | None,
        Argument(metavar="WORDS...", help="What it meant, as for `act`. Part actions with ;"),
    ] = None,
    accept: Annotated[
        bool, Option("--accept", help="Take the guess, the late post, or the edited text.")
    ] = False,
    ignore: Annotated[bool, Option("--ignore", help="It was only talk.")] = False,
    rewrite: Rewrite = False,
    dry_run: DryRun = False,
    viewer: As = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Say what a post meant. It counts at the post's own time, even if it was applied before.

    Example: rulewright rule my.game 14 vote Eli
    """
    no_stray_option("rule", words or [])
    meant = [part.strip() for part in " ".join(words or []).split(";") if part.strip()]
    if [bool(meant), accept, ignore].count(True) != 1:
        raise InputError("Give one of these: what the post meant, --accept, or --ignore.")
    with changing(path, viewer, output) as saved:
        waiting = posts.lower() == "all" and not meant
        numbers = [post.number for post in saved.inbox().posts] if waiting else _numbers(posts)
        done = saved.rule(
            numbers, meant, accept=accept, ignore=ignore, rewrite=rewrite, dry_run=dry_run
        )
        tell_saved(done, path, viewer, output, dry_run=dry_run)


def _numbers(typed: str) -> list[int]:
    parts = [part.strip().removeprefix("#") for part in typed.split(",")]
    if not all(part.isdecimal() and len(part) < 10 for part in parts):
        raise InputError(f'"{typed}" is not the number of a post. `rulewright inbox` shows them.')
    return [int(part) for part in parts]
