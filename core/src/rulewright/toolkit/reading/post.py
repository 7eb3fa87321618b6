"""The actions in one post."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from ...game.game import Game
from ...game.parser import verbs_of
from ...kernel.action import Action
from ...kernel.errors import Refused, Unclear
from ...kernel.names import fold
from ...kernel.post import Aside, Found, Post, Remark, Understood
from ...kernel.seats import GM
from .orders import orders_in
from .phrasebook import Phrasebook
from .verdict import read_with

Item: TypeAlias = Understood | Remark | Aside | Refused


def read_post(game: Game, post: Post) -> list[Item]:
    """What a post holds, in order. Talk holds nothing. The game is not changed."""
    try:
        found = orders_in(game, post) if post.seat == GM else _players_post(game, post)
        items = [Understood(item, "") if isinstance(item, Action) else item for item in found]
    except Refused as refusal:
        items = [refusal]
    for item in items:
        if isinstance(item, Unclear):
            item.guess = [post.roster.named(words) for words in item.guess]
    return items


def _players_post(game: Game, post: Post) -> Iterable[Found]:
    own = game.ruleset.read_post(game.state, post)
    if own is None:
        if book := game.ruleset.phrasebook():
            return read_with(book(game, post))
        return _as_for_act(game, post) or read_with(Phrasebook(game, post))
    found = list(own)
    return found if found or not game.rules.house_actions else read_with(_HouseVerbs(game, post))


def _as_for_act(game: Game, post: Post) -> list[Action]:
    """The actions, if each line begins with a verb and `act` would take it as it stands."""
    verbs = verbs_of(game.rules.actions_for(post.seat))
    texts = [text for line in post.lines if (text := line.text.strip())]
    if not all(fold(text.split()[0]) in verbs for text in texts):
        return []
    try:
        return [game.parse(text, post.seat) for text in texts]
    except Unclear:
        return []


class _HouseVerbs(Phrasebook[Any]):
    """A ruleset that reads its own posts knows nothing of these."""

    def kinds(self) -> list[type[Action]]:
        return [kind for kind in super().kinds() if kind in self.game.rules.house_actions]
