"""Arguments that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, ClassVar

from typer import Argument, BadParameter, Option


def _ids(group: str) -> Callable[[], list[str]]:
    """For the shell to complete. No plugin is imported."""

    def ids() -> list[str]:
        from ..plugins.discovery import installed

        return list(installed(f"rulewright.{group}"))

    return ids


class Format(str):
    """The name of an output format: one of these two, or one that a plugin adds."""

    TEXT: ClassVar["Format"]
    JSON: ClassVar["Format"]


Format.TEXT, Format.JSON = Format("text"), Format("json")


def _format_names() -> list[str]:
    return [Format.TEXT, *_ids("output_formats")(), Format.JSON]


def _format(typed: str) -> Format:
    """A plugin's format is loaded now, so that its fault stops a command before it does harm."""
    name = typed.lower()
    for own in (Format.TEXT, Format.JSON):
        if name == own:
            return own
    if name not in _format_names():
        raise BadParameter(f'"{typed}" is not one of {", ".join(_format_names())}.')
    from ..plugins.discovery import extension

    extension("output_formats", name)
    return Format(name)


FormatOption = Annotated[
    Format,
    Option(
        "--format",
        metavar="FORMAT",
        parser=_format,
        autocompletion=_format_names,
        help="text, json, markdown (for Discord), bbcode (for forums), or a plugin's.",
    ),
]
GameFile = Annotated[Path, Argument(metavar="GAME", help="The save file.")]
RulesetId = Annotated[
    str,
    Argument(
        metavar="RULESET", help="An id from `rulewright list`.", autocompletion=_ids("rulesets")
    ),
]
As = Annotated[
    str | None,
    Option("--as", metavar="SEAT", help="Show what this player may see; gm sees all."),
]
At = Annotated[
    str | None,
    Option("--at", metavar="TIME", help="When it was posted, such as 2027-01-04T18:00."),
]
DryRun = Annotated[bool, Option("--dry-run", help="Show what would happen, and save nothing.")]
Rewrite = Annotated[
    bool, Option("--rewrite", help="Go ahead even if it changes what players have been told.")
]
Count = Annotated[int, Argument(metavar="N", min=1, max=10**9, help="How many commands.")]
SetupFile = Annotated[
    Path | None,
    Option(
        "--setup",
        metavar="FILE",
        help="A .toml, .xlsx, .ods or folder of CSV files: see `template`.",
    ),
]
Players = Annotated[int | None, Option("--players", metavar="N", help="How many play.")]
Seed = Annotated[
    int | None, Option("--seed", metavar="N", help="Fixes the dice. Without it they are secret.")
]
HouseRules = Annotated[
    list[str] | None,
    Option(
        "--with",
        metavar="RULE",
        help="A house rule. May be repeated.",
        autocompletion=_ids("house_rules"),
    ),
]
Settings = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="An option. May be repeated.")
]
