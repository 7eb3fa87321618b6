"""The votes in a post, in order. A doubt is put before the GM, with a guess if there is one."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from rulewright import (
    GM,
    Action,
    Found,
    Line,
    Post,
    Refused,
    Remark,
    Seat,
    Unclear,
    Understood,
    fold,
)

from ..actions import Abstain, Extend, Unvote, Vote
from ..state import ABSTAIN
from .calls import Call, Passage, bold_passages, calls_in, plain_calls
from .naming import EXTEND, ONESELF, UNVOTE, Named, directory_of, is_everyday

MOST_CALLS = 30
MOST_TARGETS = 3
"""A post with more is a history of other people's votes."""
_SHORT = 3
_NOT_NAMES = r"""counts? tally totals? history record analysis list stands? stays? remains? is was
    with please accordingly wisely now coming incoming hop\w* switch\w* pattern\w* people already
    less carefully""".split()
_NOT_A_NAME = re.compile(rf"\W*(?:\d+(?=\W*$)|{'|'.join(_NOT_NAMES)})\b", re.I)
_HEDGES = """if, unless, tomorrow, later, tonight, next, after(?! all), when, or, is, was, people,
    guys, everyone, please, pls, with me""".split(",")
_HEDGED = re.compile(rf"\s*(?:\?|,?\s*(?:{'|'.join(map(str.strip, _HEDGES))})\b)", re.I)
_QUOTE_TAG = re.compile(r"\[(/?)quote\b", re.I)
_EVERYBODY = frozenset("everyone everybody guys people folks town all".split())
_POST_NUMBER = re.compile(r"^\W*(?:(?:in )?(?:post)?\W*\d+\W+)?", re.I)
_ADVICE = re.compile(r"(?:\w+\W+)?(?:\?|(?:please|people|guys|everyone)\b)", re.I)


class Misaimed(Unclear):
    """The poster has likely moved their vote, though it is not clear to whom."""


def votes_in(post: Post, passages: Sequence[Passage], plain: Sequence[str]) -> list[Found]:
    """`plain` is the lines in which there may be a vote that is not bold."""
    bold = list(islice(calls_in(passages), MOST_CALLS + 1))
    if not bold:
        return _not_bold(post, plain, unvoted=False)
    if (own := _past_broken_quotes(post.lines)) is not None:
        last, bold = bold[-1], list(islice(calls_in(bold_passages(own)), MOST_CALLS + 1))
        if last not in bold[-1:] and any(_read_calls(post, [last])):
            why = "the post has a broken quote tag, so this may be a quotation"
            return [_unclear(post, last, why, Misaimed)]
    found = list(_read_calls(post, bold))
    targets = {item.action for item in found if isinstance(item, Understood)}
    if len(bold) > MOST_CALLS or sum(isinstance(t, Vote) for t in targets) > MOST_TARGETS:
        return [
            _unclear(post, bold[-1], "the post has many votes, and may be a list of other people's")
        ]
    if not any(map(_settles, found)):
        found += _not_bold(post, plain, unvoted=bool(found))
    return _doubts_last(found)


def _past_broken_quotes(lines: Sequence[Line]) -> list[Line] | None:
    """The lines that are still surely the poster's, if a quote tag has no partner.

    A forum leaves such a tag as text, and the quoted votes then look like new.
    """
    tags = [
        (number, bool(tag[1]))
        for number, line in enumerate(lines)
        if any("[" in span.text for span in line.spans)
        for tag in _QUOTE_TAG.finditer(line.text)
    ]
    if not tags:
        return None
    start = max((number + 1 for number, closes in tags if closes), default=0)
    end = min((number for number, _ in tags if number >= start), default=len(lines))
    return list(lines[start:end])


def _read_calls(post: Post, calls: Sequence[Call]) -> Iterator[Found]:
    voted = None
    for call in calls:
        named = directory_of(post).read(call.name)
        if not call.unvote:
            echo = voted and named.meaning == voted
            if not echo and (item := _vote(post, call, named)):
                voted = named.meaning if isinstance(item, Understood) else None
                yield item
        elif call.firmness == "doubtful":
            if not named.rest and (named.near or not call.name.strip(" .!")):
                yield _unclear(post, call, "it may only be talk of unvoting")
        # Some write the new vote first, and then take back the old one by name.
        elif voted and named.meaning and named.meaning != voted:
            continue
        elif call.firmness == "firm" or not (_ADVICE.match(call.name) or _is_a_plea(post, call)):
            voted = None
            yield Understood(Unvote(), "", alone=True)
        else:
            yield _unclear(post, call, "it may be asking others to unvote")


def _vote(post: Post, call: Call, named: Named) -> Found | None:
    """None for talk."""
    is_exact = named.meaning and not named.how
    if call.firmness != "firm" and call.name.lower().startswith("on "):
        return None
    loosely = call.firmness != "firm" or (not named.near and "count" in call.name.lower())
    if loosely and not is_exact and (_NOT_A_NAME.match(call.name) or is_everyday(named.typed)):
        return None
    if call.firmness == "doubtful":
        ends_there = not named.rest.strip(" .!\"”'")
        meant = named.near and (ends_there or "vote:" in call.text.lower())
        return _unclear(post, call, "it may only be talk of voting") if meant else None
    if named.meaning is None:
        if call.firmness == "firm" or named.near:
            return _unclear(post, call, named.how, Misaimed)
        return _unclear(post, call, named.how) if 0 < len(call.name.split()) <= _SHORT else None
    if call.firmness == "bare" and (_HEDGED.match(named.rest) or _is_a_plea(post, call)):
        return _unclear(post, call, "it may only be talk of voting")
    if _cited(post, call) not in (None, post.seat, named.meaning):
        return _unclear(post, call, "it may be a copy of that player's vote")
    if named.meaning == GM:
        return Refused("The GM cannot be voted for.", public=True)
    is_a_player = named.meaning in post.roster.holders
    return Understood(_action(post, named.meaning), _how_read(post, named) if is_a_player else "")


def _is_a_plea(post: Post, call: Call) -> bool:
    """`Guys, vote Bea`, `Søren: unvote`, `Go on, vote me`."""
    to = call.before.strip(" @,:")
    addressed = to.lower() in _EVERYBODY or (to and post.roster.players.same(to))
    return bool(addressed) or (not call.unvote and call.name.lower().strip(" .!") == "me")


def _cited(post: Post, call: Call) -> str | None:
    """The player in `Bea: **Vote: Søren**` or `#45 Bea **Vote: Søren**`."""
    name = _POST_NUMBER.sub("", call.before).strip(" :-–—")
    return post.roster.players.same(name) if name else None


def _how_read(post: Post, named: Named) -> str:
    """Nothing, for the player's own name."""
    if not named.how and fold(named.typed) == fold(post.roster.named(named.meaning or "")):
        return ""
    return f'read from "{named.typed}"' + (f": {named.how}" if named.how else "")


def _not_bold(post: Post, lines: Sequence[str], *, unvoted: bool) -> list[Found]:
    calls = [
        call
        for call in islice(plain_calls(lines), MOST_CALLS)
        if not (call.unvote and unvoted) and _looks_meant(post, call)
    ]
    if not post.unstyled:
        return [_unclear(post, call, "only a bold vote counts") for call in calls[-1:]]
    # With no bold to go by, a line counts if it is nothing but a vote.
    bare = [call for call in calls if _is_whole_line(post, call)]
    doubts = [
        _unclear(post, call, "it is not on a line of its own") for call in calls if call not in bare
    ]
    return [*_read_calls(post, bare), *doubts[-1:]]


def _looks_meant(post: Post, call: Call) -> bool:
    """With no bold to show it, a vote has a colon, or is a sentence with just a name in it."""
    if call.firmness == "firm":
        labelled = call.unvote or call.text.lstrip().lower().startswith("vote")
        return labelled or directory_of(post).read(call.name).near
    if len(call.name.split()) > _SHORT:
        return False
    if call.unvote and not call.name.strip(" .,;!&/"):
        return len(call.text.split()) <= 2 * _SHORT
    named = directory_of(post).read(call.name)
    return bool(named.meaning) and not named.rest.strip(" .,;!")


def _is_whole_line(post: Post, call: Call) -> bool:
    begins = re.match(r"\W*(?:un)?vote", call.text, re.I)
    return bool(begins) and not directory_of(post).read(call.name).rest.strip(" .,;!")


def _settles(item: Found) -> bool:
    """Whether it says where the vote now is, or tries to."""
    return not isinstance(item, Understood) or isinstance(item.action, Vote | Abstain)


def _doubts_last(found: list[Found]) -> list[Found]:
    """A doubt that a later vote has made moot is only passed on. One that stands comes last."""
    cast = [n for n, item in enumerate(found) if isinstance(item, Understood) and _settles(item)]
    last = cast[-1] if cast else -1
    items = [
        Remark(f'Passed over "{item.line}", as a clear vote follows it.')
        if isinstance(item, Unclear) and n < last
        else item
        for n, item in enumerate(found)
    ]
    doubts: list[Found] = [item for item in items if isinstance(item, Unclear)]
    return [item for item in items if not isinstance(item, Unclear)] + doubts[-1:]


def _unclear(post: Post, call: Call, why: str, kind: type[Unclear] = Unclear) -> Unclear:
    meaning = UNVOTE if call.unvote else directory_of(post).read(call.name).meaning
    if not meaning and not directory_of(post).read(call.name).near:
        meaning = post.roster.players.near(call.name)
    guess = [_action(post, meaning)] if meaning and meaning != GM else []
    return kind(f"{why[0].upper()}{why[1:]}.", public=True, line=call.text.strip(), guess=guess)


def _action(post: Post, meaning: str) -> Action:
    others: dict[str, Action] = {ABSTAIN: Abstain(), EXTEND: Extend(), UNVOTE: Unvote()}
    return others.get(meaning) or Vote(target=post.seat if meaning == ONESELF else Seat(meaning))
