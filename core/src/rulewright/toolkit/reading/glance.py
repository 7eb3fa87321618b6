"""A quick glance, which spares the reader a post with no word that could matter."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ...kernel.names import Names
from ...kernel.post import Line, Style
from . import english
from .clauses import holds, keys_of
from .vocabulary import Vocabulary, name_slots

_ABOUT_ACTING = (
    *english.LEAVING_IT_TO_THE_GM,
    *english.MY_ACTION,
    "my action",
    "my move",
    "my turn",
    *english.ATTEMPTS,
    *english.CHOICES,
    "gm",
)
_LIKE_A_MOVE = re.compile(r"\b[Ii] | (?:on|at) [A-Z]|[A-Z]\w* [A-Z]\w* (?:on|at) ")
_MARKS = frozenset(":+/!#@-–—")
"""A label or a command has one."""


def is_only_chatter(lines: Sequence[Line], vocabulary: Vocabulary) -> bool:
    """Whether it is public and plain, with no verb of the game, and no name but a player's."""
    if vocabulary.book.post.private:
        return False
    if any(span.style is not Style.PLAIN for line in lines for span in line.spans):
        return False
    texts = [line.text.rstrip("! ") for line in lines]
    keys = [key for text in texts for key in keys_of(text)]
    if vocabulary.book.seat in vocabulary.awaited and any(map(_LIKE_A_MOVE.search, texts)):
        return False
    if any(key in vocabulary.phrases for key in keys) or not _MARKS.isdisjoint("".join(texts)):
        return False
    picks = (slot.pick for kind in vocabulary.unspoken for slot in name_slots(kind)[:1])
    players_count = any(pick and pick.seats for pick in picks)
    things = vocabulary.everything if players_count else vocabulary.things
    return not (
        any(_may_name(key, things, vocabulary.verbs) for key in keys)
        or holds(f" {' '.join(keys)} ", _ABOUT_ACTING)
    )


@lru_cache(maxsize=16_384)
def _may_name(key: str, things: Names, verbs: Names) -> bool:
    if key in english.FUNCTION_WORDS - english.SMALL_NOUNS:
        return bool(things.exact(key))
    return bool(things.fits(key) or things.starting(key) or things.near(key) or verbs.near(key))
