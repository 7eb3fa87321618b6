from typing import Annotated

from typer import Option

from ..save.saved import SavedGame
from .options import Format, FormatOption, GameFile
from .output import show, warn


def command(
    path: GameFile,
    done: Annotated[bool, Option("--done", help="Show them, and mark them as sent.")] = False,
    sent: Annotated[bool, Option("--sent", help="Show those marked as sent, instead.")] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Show each player's unsent private messages, ready to paste.

    Example: rulewright outbox my.game --format markdown
    """
    with SavedGame.open(path, write=done) as saved:
        outbox = saved.outbox(sent=sent)
        # Shown first: a message that could not be printed must not count as sent.
        show(outbox.report(), output)
        if outbox.letters and done:
            saved.mark_sent(letter.id for letter in outbox.letters)
            warn("Marked as sent. To see them again, use --sent.")
        elif outbox.letters and not sent:
            warn("When you have sent these, run it again with --done.")
