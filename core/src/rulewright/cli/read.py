import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, progressbar

from ..kernel.blocks import Report
from ..kernel.seats import GM
from ..posts.thread import read_threads
from ..reading.reader import apply_thread
from ..report.reading import reading_report, withheld
from ..report.story import command_report
from .games import changing
from .options import As, DryRun, Format, FormatOption, GameFile

LONG_READ = 10_000
"""So many posts get a progress bar."""


def command(
    path: GameFile,
    files: Annotated[
        list[Path],
        Argument(metavar="FILE...", help="The thread, or a folder of pages; - is standard input."),
    ],
    private: Annotated[
        bool, Option("--private", help="It is a private channel, where secret actions count.")
    ] = False,
    dry_run: DryRun = False,
    viewer: As = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Find the actions in a thread, and apply the new ones in order.

    Example: rulewright read my.game channel.json
    """
    name = GM if private else viewer
    with _no_collecting(), changing(path, output, dry_run=dry_run) as change:
        saved, game = change.saved, change.saved.game
        clock = game.table.record.options
        thread = [list(posts) for posts in read_threads(files, clock.day_first)]
        count = sum(map(len, thread))
        with progressbar(
            length=count,
            label="Reading posts",
            file=sys.stderr,
            hidden=count < LONG_READ or not sys.stderr.isatty(),
            update_min_steps=500,
        ) as bar:
            reading = apply_thread(saved, thread, private=private, progress=bar.update)
        posts = reading_report(game, reading, game.viewer(name))
        events = command_report(saved, name, lead=posts.blocks)
        change.report = Report(events.blocks, {**posts.data, **events.data})
        change.asides += withheld(reading, game.viewer(name))


@contextmanager
def _no_collecting() -> Iterator[None]:
    """A thread is very many small objects that all stay alive, so looking for garbage is waste."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
