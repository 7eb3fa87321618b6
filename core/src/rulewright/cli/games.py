"""What the commands that work on a save have in common."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from typer import Exit

from ..kernel.errors import InputError
from ..report.done import Done, NeedsRewrite
from ..report.position import Result
from ..save.saved import SavedGame
from .options import Format
from .output import NotShown, show, warn


@contextmanager
def changing(path: Path, viewer: str | None, output: Format) -> Iterator[SavedGame]:
    """Opens a save to change it. A change that needs --rewrite is shown, and is not made."""
    with SavedGame.open(path, write=True) as saved:
        saved.game.viewer(viewer)  # A wrong name must be refused before anything is saved.
        try:
            yield saved
        except NeedsRewrite as refusal:
            tell(refusal.preview, viewer, output)
            warn(f"Refused: {refusal}")
            raise Exit(1) from None


def tell(result: Result, viewer: str | None, output: Format) -> None:
    show(result.report(viewer), output)
    for line in result.for_gm(viewer):
        warn(line)


def tell_saved(
    result: Result, path: Path, viewer: str | None, output: Format, *, dry_run: bool = False
) -> None:
    """The change is on disk, so a failure to show it must not read as a failure to make it."""
    try:
        tell(result, viewer, output)
    except Exception as error:
        if dry_run:
            raise
        cause = error if isinstance(error, NotShown) else f"{type(error).__name__}: {error}"
        warn(
            f"The command was carried out and saved, but its report could not be printed "
            f"({cause}). Do not run it again. To see what happened: rulewright log {quoted(path)}"
        )
    if isinstance(result, Done) and result.messages_waiting:
        warn(f"Private messages are waiting: rulewright outbox {quoted(path)}")


def time_in(saved: SavedGame, typed: str | None, option: str = "--at") -> datetime | None:
    if typed is None:
        return None
    from ..posts.dates import read_date

    return read_date(typed, option, saved.game.table.record.options.day_first)


def no_stray_option(command: str, words: list[str]) -> None:
    """For a command whose words may begin with a minus sign, and so may hide a misspelt option."""
    if stray := next((word for word in words if word[:2] == "--" and word[2:3].isalpha()), None):
        raise InputError(f"{command} has no option {stray}. See: rulewright {command} --help")


def quoted(path: Path | str) -> str:
    """As this system's shell takes it."""
    if os.name == "nt":
        return f'"{path}"' if " " in str(path) else str(path)
    return shlex.quote(str(path))
