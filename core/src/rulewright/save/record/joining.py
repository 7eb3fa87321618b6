"""Lines of a log that are one turn, such as `+move Raider` and then `+attack Raider`."""

from collections.abc import Callable, Sequence

from ...kernel.errors import Refused
from ...kernel.post import Understood
from .inputs import Input, Inputs, Words
from .referee import Item

_MOST_LINES = 10


def whole_turn(
    first: Input, inputs: Inputs, read: Callable[[Words], Sequence[Item]]
) -> tuple[Words, list[Input]]:
    """The words of a post, with those of the later lines that the ruleset makes part of its action.

    Lines that it reads as separate actions stay separate posts, so that one may be refused alone.
    """
    assert first.post is not None
    words, last, parts = first.post, first, list[Input]()
    while len(parts) < _MOST_LINES and (part := _next_line(last, inputs)) and part.post:
        joined = words._replace(lines=words.lines + part.post.lines)
        before, added, together = (_actions(read(each)) for each in (words, part.post, joined))
        is_merged = 0 < len(together) < len(before) + len(added) and together not in (before, added)
        if not is_merged:
            break
        words, last = joined, part
        parts.append(part)
    return words, parts


def _next_line(item: Input, inputs: Inputs) -> Input | None:
    if not item.post or "goes_on" not in item.post.about:
        return None
    query = "live AND (moment, rank) > (?, ?) ORDER BY moment, rank LIMIT 1"
    for following in inputs.select(query, *item.place):
        is_from_that_read = following.key == item.key + 1 and not following.ruling
        if is_from_that_read and following.post and following.post.author == item.post.author:
            return following
    return None


def _actions(found: Sequence[Item]) -> list[str]:
    if any(isinstance(part, Refused) for part in found):
        return []
    return [str(part.action) for part in found if isinstance(part, Understood)]
