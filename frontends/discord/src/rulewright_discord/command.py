"""`rulewright discord`."""

from pathlib import Path
from typing import Annotated

from typer import Argument


def command(
    folder: Annotated[Path, Argument(help="Where the bot keeps its games.")] = Path(),
) -> None:
    """Run games in Discord channels. The bot's token is read from DISCORD_TOKEN.

    Example: rulewright discord games
    """
    from .startup import run

    run(folder)
