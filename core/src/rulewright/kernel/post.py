"""A post, as a ruleset reads it: the same whichever site or export it came from."""

from collections.abc import Iterable
from datetime import datetime
from enum import IntFlag
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, Self, TypeAlias

from .action import Action
from .errors import Refused
from .roster import Roster
from .seats import Seat


class Style(IntFlag):
    PLAIN = 0
    BOLD = 1
    QUOTE = 2
    STRUCK = 4
    SPOILER = 8
    CODE = 16
    NOT_SAID = QUOTE | STRUCK | SPOILER | CODE
    """Text that is in a post without being its author's plain word."""


_SAID = (Style.PLAIN, Style.BOLD)


class Span(NamedTuple):
    text: str
    style: Style = Style.PLAIN


class Line(NamedTuple):
    spans: tuple[Span, ...]

    @classmethod
    def of(cls, spans: Iterable[Span]) -> Self:
        """Joins neighbours of one style."""
        with_text = [span for span in spans if span.text]
        if len(with_text) < 2:
            return cls(tuple(with_text))
        runs = groupby(with_text, key=attrgetter("style"))
        return cls(tuple([Span("".join([text for text, _ in run]), style) for style, run in runs]))

    def without(self, styles: Style) -> str:
        return "".join(span.text for span in self.spans if not span.style & styles)

    @property
    def text(self) -> str:
        """The author's own words: nothing quoted, struck out, spoilered or in code."""
        return "".join([text for text, style in self.spans if style in _SAID])

    @property
    def bold(self) -> list[str]:
        """The author's own words that are bold."""
        return [span.text for span in self.spans if span.style == Style.BOLD]


class Post(NamedTuple):
    seat: Seat
    time: datetime
    lines: tuple[Line, ...]
    private: bool
    roster: Roster
    """For finding the players that it names: `post.roster.players`."""
    unstyled: bool = False
    """It was copied in a way that loses bold and the other styles."""
    link: str = ""
    """The post's address on its site, if that is known."""


class Remark(NamedTuple):
    """Something in a post that is no action, passed on to the GM, and to the author if asked."""

    text: str
    to_author: bool = False


class Understood(NamedTuple):
    """An action that was read from loose words. The report shows `how`, for all to check."""

    action: Action
    how: str
    alone: bool = False
    """It counts even if the rest of its post is refused or unclear."""


class Aside(NamedTuple):
    """An action of the GM's that takes note of a post. The report does not list it."""

    action: Action


Found: TypeAlias = Action | Understood | Remark | Aside | Refused
"""One thing in a post. A `Refused` turns down that part and no other.

An `Unclear` comes last. The whole post is applied again once it is clear, so only actions that
can safely be repeated may come before it.
"""


class Visit(NamedTuple):
    """That a player or the GM has posted in public, whatever the post says."""

    seat: Seat
    time: datetime
    edited: bool
