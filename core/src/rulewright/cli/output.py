"""Results go to standard output, and words for the GM alone to standard error."""

import os

import typer

from ..kernel.blocks import Report
from ..report.safe import UNSAFE, safe
from .options import Format


def show(report: Report, output: Format) -> None:
    if output is Format.JSON:
        import json

        text = json.dumps(report.data, ensure_ascii=False, indent=2)
        typer.echo(UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text))
    elif output is Format.MARKDOWN:
        from ..report.markdown import render

        typer.echo(render(report))
    elif output is Format.BBCODE:
        from ..report.bbcode import render

        typer.echo(render(report))
    else:
        from ..report.terminal import as_text

        typer.echo(as_text(report.blocks), color=False if os.environ.get("NO_COLOR") else None)


def warn(message: str) -> None:
    typer.echo(safe(message), err=True)
