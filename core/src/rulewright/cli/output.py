"""Results go to standard output, and words for the GM alone to standard error."""

import os

import typer

from ..kernel.blocks import Report
from ..report.safe import UNSAFE, safe
from .options import Format


def show(report: Report, output: Format) -> None:
    if output == Format.JSON:
        import json

        text = json.dumps(report.data, ensure_ascii=False, indent=2)
        typer.echo(UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text))
    elif output == Format.TEXT:
        from ..report.terminal import as_text

        typer.echo(as_text(report.blocks), color=False if os.environ.get("NO_COLOR") else None)
    else:
        from ..plugins.discovery import extension

        typer.echo(extension("output_formats", output).render(report))


def warn(message: str) -> None:
    typer.echo(safe(message), err=True)
