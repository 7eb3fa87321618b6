"""Things that happened."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from ..blocks import Block, Text
from .seats import Viewer


class Event:
    """Subclass it as a dataclass. Its text is made later, so it must not read what will change."""

    __slots__ = ()
    kind: ClassVar[str]
    routine: ClassVar[bool] = False
    """It only says that an action was taken, so a report that lists the actions leaves it out."""
    provisional: ClassVar[bool] = False
    """It is a running tally, such as a count of votes, which a late post may change unasked."""

    def __init_subclass__(cls) -> None:
        if "kind" not in vars(cls):
            cls.kind = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()

    @property
    def log_kind(self) -> str:
        """Its kind in the log. Only a `Roll`, whose `kind` says what it is for, has another."""
        return self.kind

    def text(self) -> str:
        """What its whole audience is told."""
        raise NotImplementedError

    def details(self) -> Mapping[Viewer, str]:
        """More, for those who may know more. A viewer with no entry gets the entry for None."""
        return {}

    def block(self) -> Block | None:
        """What to draw in place of the text, in the formats that draw."""
        return None


@dataclass(slots=True)
class Message(Event):
    """Plain words, for what needs no kind of its own."""

    words: str

    def text(self) -> str:
        return self.words


@dataclass(slots=True)
class Reminder(Message):
    """Something that the GM must do by hand. It waits in the inbox until it is dealt with."""


@dataclass(slots=True)
class Heading(Event):
    """The title of what follows: a chapter, a floor, a fight."""

    title: str

    def text(self) -> str:
        return self.title

    def block(self) -> Block:
        return Text(self.title, "heading")
