"""The slash commands."""

from typing import Any

from discord.app_commands import Command

from . import gm, players, starting

COMMANDS: list[Command[Any, Any, Any]] = [
    command
    for module in (starting, players, gm)
    for command in vars(module).values()
    if isinstance(command, Command)
]
