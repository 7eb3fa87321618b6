"""What a plugin's command needs. It is quick to import.

A command is a function whose parameters Typer can read. Its docstring is its help.
"""

from .cli.app import command_names
from .cli.options import (
    As,
    At,
    Format,
    FormatOption,
    GameFile,
    HouseRules,
    Players,
    RulesetId,
    Seed,
    Settings,
    SetupFile,
)
from .cli.output import show, warn
from .cli.starting import options_in, start_game
from .cli.writing import write_export, write_file

__all__ = [
    "As",
    "At",
    "Format",
    "FormatOption",
    "GameFile",
    "HouseRules",
    "Players",
    "RulesetId",
    "Seed",
    "Settings",
    "SetupFile",
    "command_names",
    "options_in",
    "show",
    "start_game",
    "warn",
    "write_export",
    "write_file",
]
