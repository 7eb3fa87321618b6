"""A post as a site or a file has it, before its author is matched to a seat."""

from collections.abc import Callable, Sequence
from datetime import datetime, tzinfo
from typing import NamedTuple

from ..kernel.post import Line
from .bbcode import TAG, with_bbcode
from .markdown import read_markdown


class Person(NamedTuple):
    """The author of a post, or somebody whom it mentions."""

    name: str
    nickname: str = ""
    account: str = ""
    """The site's own id for them, which nobody else can take."""
    is_bot: bool = False
    is_proxy: bool = False
    """The post came through a webhook, under a name that anyone can choose."""

    def __str__(self) -> str:
        return self.nickname or self.name


class StatedZone(NamedTuple):
    """The zone in which a page says that it shows its times."""

    zone: tzinfo
    is_exact: bool = True
    """If not, it is today's offset, and posts from before the clocks changed are an hour off it."""


class ThreadPost(NamedTuple):
    """One post of a thread. A thread format makes these, and `SavedGame.read` takes them."""

    author: Person | str
    time: datetime
    """Without a zone if the file gave none."""
    text: str
    """The words with their markup."""
    id: str | None = None
    place: str = ""
    """Where it is, for a message: a file and a line, for example."""
    markup: Callable[[str], tuple[Line, ...]] = read_markdown
    """Reads the markup of `text`."""
    mentions: Sequence[Person] = ()
    edited: bool = False
    """The site says so."""
    unstyled: bool = False
    """It was copied in a way that loses bold."""
    deleted: bool = False
    relative_day: bool = False
    """The file said Today or Yesterday, or gave no day."""
    ambiguous_date: bool = False
    """Only the option `day_first` told day and month apart."""
    link: str = ""
    """The post's address, if it is known."""
    channel: str = ""
    """Its channel's name. It helps to tell apart the posts that have no id."""
    stated_zone: StatedZone | None = None
    """For a `time` with no zone."""
    goes_on: bool = False
    """It is one line of a log, and the next line may be the rest of its author's turn."""

    @property
    def person(self) -> Person:
        """The author, even if only a name was given."""
        return Person(self.author) if isinstance(self.author, str) else self.author

    def lines(self) -> tuple[Line, ...]:
        """The words with their styles. BBCode counts on top of any other markup."""
        lines = self.markup(self.text)
        return with_bbcode(lines) if TAG.search(self.text) else lines
