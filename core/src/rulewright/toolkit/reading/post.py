"""The actions in one post."""

from collections.abc import Iterator
from typing import TypeAlias

from ...game.game import Game
from ...game.parser import verbs_of
from ...kernel.action import Action
from ...kernel.errors import Refused, Unclear
from ...kernel.names import fold
from ...kernel.post import Aside, Post, Remark, Understood

Item: TypeAlias = Understood | Remark | Aside | Refused


def read_post(game: Game, post: Post) -> list[Item]:
    """What a post holds, in order. Talk holds nothing."""
    try:
        found = game.ruleset.read_post(game.state, post)
        items = _line_by_line(game, post) if found is None else found
        return [Understood(item, "") if isinstance(item, Action) else item for item in items]
    except Refused as refusal:
        return [refusal]


def _line_by_line(game: Game, post: Post) -> Iterator[Action]:
    """For a ruleset with no format of its own: each line that begins with a verb is an action."""
    verbs = verbs_of(game.rules.actions_for(post.seat))
    for line in post.lines:
        first, *rest = line.text.split() or [""]
        if (verb := fold(first).rstrip(":.!")) in verbs:
            text = " ".join([verb, *rest])
            try:
                yield game.parse(text, post.seat)
            except Unclear as unclear:
                raise Unclear(unclear.reason, line=line.text) from None
