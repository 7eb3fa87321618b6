"""Results go to standard output, and words for the GM alone to standard error."""

import os
import sys
from contextlib import suppress

import typer

from ..blocks import Report
from ..report.safe import UNSAFE, safe
from .options import Format


class NotShown(Exception):
    """Standard output is closed, or its disk is full."""


def show(report: Report, output: Format) -> None:
    if output == Format.JSON:
        import json

        text = json.dumps(report.data, ensure_ascii=False, indent=2)
        _print(UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text))
    elif output == Format.TEXT:
        from ..report.terminal import as_text

        _print(as_text(report.blocks), color=False if os.environ.get("NO_COLOR") else None)
    else:
        from ..plugins.discovery import extension

        _print(extension("output_formats", output).render(report))


def _print(text: str, color: bool | None = None) -> None:
    try:
        typer.echo(text, color=color)
    except OSError as error:
        # Python would try to print what is left as it exits, and fail again.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise NotShown(error.strerror) from error


def warn(message: str) -> None:
    try:
        typer.echo(safe(message), err=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
