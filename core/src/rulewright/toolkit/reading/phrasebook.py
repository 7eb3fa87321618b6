"""What a ruleset tells the reader."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import ClassVar, Generic, NamedTuple, TypeVar

from ...game.game import Game
from ...game.parser import parse_action
from ...kernel.action import Action, Slot
from ...kernel.errors import Refused
from ...kernel.names import Names
from ...kernel.post import Found, Line, Post, Span

State = TypeVar("State")
_compiled = cache(partial(re.compile, flags=re.I))
_THOUSANDS = re.compile(r"(?<![\w.,])(\d{1,3})(?:(?:\.(\d{1,3}))?[kK]|,(\d{3}))\b(?!,\d)")


class Deed(NamedTuple):
    """One action that was found in a post."""

    action: Action
    text: str
    """The words that it was read from."""
    in_story: bool = False
    """It was told in the third person, with no bold and no label."""


class Unread(NamedTuple):
    """A line of the author's own in which no action was found."""

    text: str
    in_place: bool
    """It stands where an action should: after a label such as `Action:`, or under a heading."""


class Phrasebook(Generic[State]):
    """How one game's posts are written. One is made for each post, and every member is optional."""

    words: ClassVar[Mapping[str, str]] = {}
    """Other words for each verb, with commas between them. A key may go on with some arguments,
    as in `{"attack with fists": "punch, kick"}`. A word under two verbs means the first that the
    rules allow."""
    unspoken: Sequence[str] = ()
    """The verbs that players leave out, as in `Rage Boar.` for `play Rage Boar`."""
    optional: ClassVar[Sequence[str]] = ()
    """The verbs whose first name is as good as the verb, as in `Barrier on Bo`. An action with
    `verb_optional` is one already."""
    notices: ClassVar[Sequence[str]] = ()
    """The verbs that tell of another time, as in `away until tomorrow`."""
    pieces: ClassVar[Sequence[type[Action]]] = ()
    """Verbs that only posts have. `assemble` turns them into the ruleset's own actions."""
    rewordings: ClassVar[Mapping[str, str]] = {}
    """Regular expressions, each with the words to read in its place."""
    headed: ClassVar[bool] = False
    """A post begins with a bold heading, which is flavour unless it is nothing but an action."""

    def __init__(self, game: Game, post: Post) -> None:
        self.game, self.post, self.seat = game, post, post.seat
        self.state: State = game.state

    @property
    def strict(self) -> bool:
        """Only the game's own verbs count, and only in bold, after a label or as a command."""
        return False

    def kinds(self) -> list[type[Action]]:
        """The actions to look for."""
        return [*self.game.rules.actions_for(self.seat), *self.pieces]

    def is_talk(self) -> bool:
        """A quick way to pass a post over, for a game whose threads are very long."""
        return False

    def lines(self) -> Iterable[Line]:
        """The lines to read."""
        return map(self.reworded, self.post.lines)

    def reworded(self, line: Line) -> Line:
        return Line(tuple(Span(self._plain(text), style) for text, style in line.spans))

    def _plain(self, text: str) -> str:
        text = _THOUSANDS.sub(_in_digits, text)
        for pattern, plain in self.rewordings.items():
            text = _compiled(pattern).sub(plain, text)
        return text

    def own_names(self) -> Iterable[str]:
        """Who acts for the author, such as a companion: `Squib uses Firecracker`."""
        return ()

    def spellings(self, kind: type[Action], slot: Slot, names: dict[str, str]) -> dict[str, str]:
        """The names that a field takes in a post. `names` are those that `act` takes.

        The players' names are added afterwards, if the field takes them.
        """
        return names

    def parse(self, kinds: Sequence[type[Action]], words: str) -> Sequence[Action]:
        """Reads a verb with free text or another action in it. Raises `Unclear`."""
        targets = Names(self.game.ruleset.targets(self.state))
        players = self.post.roster.players
        return [parse_action(words, kinds, self.state, self.seat, players, targets)]

    def assemble(self, deeds: Sequence[Deed]) -> Sequence[Found]:
        """The post's actions. Raises `Refused` if the deeds do not go together.

        Deeds that are only parts of a turn are joined, as they would be typed for `act`.
        """
        whole = self.game.rules.actions_for(self.seat)
        found: list[Found] = []
        parts: list[Action] = []
        for action in (deed.action for deed in deeds):
            if type(action) in whole:
                found += [*self._joined(parts), action]
                parts = []
            else:
                parts.append(action)
        return [*found, *self._joined(parts)]

    def _joined(self, parts: Sequence[Action]) -> list[Action]:
        if not parts:
            return []
        words = [self.post.roster.named(str(part)) for part in parts]
        try:
            return [self.game.parse(", ".join(words), self.seat)]
        except Refused:
            return [self.game.parse(" then ".join(words), self.seat)]

    def finish(self, found: list[Found], unread: Sequence[Unread]) -> Sequence[Found]:
        """The last word on a post, given what was found in it and the lines that held nothing."""
        return found


def _in_digits(number: re.Match[str]) -> str:
    """`1.5k` and `1,500` are 1500."""
    return number[1] + (number[2] or number[3] or "").ljust(3, "0")
