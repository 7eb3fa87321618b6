from typing import Annotated

from typer import Argument, Option

from ..dice import read_faces
from ..kernel.roster import Roster
from .games import changing, no_stray_option, tell_saved, time_in
from .options import As, At, DryRun, Format, FormatOption, GameFile, Rewrite


def command(
    path: GameFile,
    name: Annotated[str, Argument(metavar="SEAT", help="A player's name, or gm.")],
    words: Annotated[list[str], Argument(metavar="WORDS...", help="The action: see `moves`.")],
    dice: Annotated[
        str | None, Option(metavar="6,6,2", help="The faces of real dice, in the order rolled.")
    ] = None,
    at: At = None,
    rewrite: Rewrite = False,
    dry_run: DryRun = False,
    viewer: As = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Take one action, for a player or as the GM.

    In every ruleset the GM has: replace OLD NEW, alias NAME OTHER, note TEXT, say TEXT and
    adjust NAME TERM WHY. In most there are also: hurt NAME AMOUNT WHY, and heal NAME AMOUNT WHY.

    Example: rulewright act my.game gm advance
    """
    no_stray_option("act", words)
    faces = None if dice is None else read_faces(dice)
    with changing(path, viewer, output) as saved:
        name, text = _name_and_action([name, *words], saved.game.roster)
        time = time_in(saved, at)
        done = saved.act(name, text, at=time, dice=faces, rewrite=rewrite, dry_run=dry_run)
        tell_saved(done, path, viewer, output, dry_run=dry_run)


def _name_and_action(words: list[str], roster: Roster) -> tuple[str, str]:
    """A name with spaces needs no quotes, unless its first word is a name too."""
    ends = (end for end in range(1, len(words)) if roster.holder_of(" ".join(words[:end])))
    end = next(ends, 1)
    return " ".join(words[:end]), " ".join(words[end:])
