import re
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from ..kernel.errors import InputError, Refused
from ..save.saved import SavedGame
from .games import quoted, tell
from .options import As, Format, FormatOption, GameFile
from .output import warn

OTHER_VERSIONS = 3


def command(
    path: GameFile,
    commitment: Annotated[
        str | None, Option(metavar="HEX", help="The commitment that was posted at the start.")
    ] = None,
    copy: Annotated[
        Path | None,
        Option("--handout", metavar="FILE", help="Write a copy for the players to verify."),
    ] = None,
    unfinished: Annotated[
        bool, Option("--unfinished", help="Write the handout although the game has not ended.")
    ] = False,
    viewer: As = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Prove that every roll came from the seed fixed at the start.

    It plays the whole game again. It exits 1 if anything in the save was changed, and 3 if the
    only steps that differ were made by other versions, which it names.

    Example: rulewright verify my.game --handout players.game
    """
    posted = commitment and "".join(commitment.split()).strip("`").lower()
    if posted is not None and not re.fullmatch("[0-9a-f]{64}", posted):
        raise InputError("--commitment: it is 64 digits and letters a to f. Copy the whole of it.")
    with SavedGame.open(path) as saved:
        if copy and saved.game.outcome is None and not unfinished:
            raise Refused(
                "The game has not ended, and a handout shows every secret and every roll to come. "
                "If it will not go on, add --unfinished."
            )
        findings = saved.verify(posted)
        if copy and not findings.problems:
            saved.handout(copy)
            check = f"rulewright verify {quoted(copy.name)} --commitment {findings.commitment}"
            warn(f"Wrote {copy}. The players check it with: {check}")
        tell(findings, viewer, output)
    if not findings.ok:
        raise Exit(1 if findings.problems else OTHER_VERSIONS)
