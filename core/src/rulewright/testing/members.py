"""The optional members, which a game among bots would never call."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from ..game.game import Game
from ..kernel.names import Names
from ..kernel.post import Line, Post, Span
from ..kernel.ruleset import Ruleset
from ..report.board import board
from ..report.terminal import as_text
from ..toolkit.reading import read_post
from .failure import Failure, Remedy, need

_EVERYDAY_WORDS = ("land", "away", "deadline", "replaced")
"""A helper such as `hand` or `replace` is no slip for one of these."""


def check_members(ruleset: Ruleset[Any]) -> None:
    kind = type(ruleset)
    own = Names([name for name in dir(kind) if not (name.startswith("_") or name in dir(Ruleset))])
    for name in vars(Ruleset):
        unused = not name.startswith("_") and getattr(kind, name) is getattr(Ruleset, name)
        if unused and name not in _EVERYDAY_WORDS and (slip := own.near(name)):
            raise Failure(f"`{slip}` looks like a slip for `{name}`", Remedy.MISSPELT)
    need(isinstance(ruleset.bots(), Mapping), "`bots` returns no dict by name", Remedy.RETURN)
    tools = ruleset.tools()
    listed = isinstance(tools, Sequence) and all(map(callable, tools))
    need(listed, "`tools` returns no list of functions", Remedy.RETURN)


def check_drawing(game: Game, viewer: str | None) -> None:
    for block in board(game, viewer):
        try:
            as_text([block])
        except (AttributeError, TypeError, ValueError) as error:
            fault = f"`show` returns a block that cannot be drawn ({error}): {block!r:.200}"
            raise Failure(fault, Remedy.RETURN) from error


def check_reading(game: Game, name: str, words: str, at: datetime) -> None:
    """What a post means is the ruleset's own affair, but reading one must not raise."""
    for text in (words, "Good luck, all."):
        lines = (Line((Span(text),)),)
        read_post(game, Post(game.seat(name), at, lines, private=True, roster=game.roster))
