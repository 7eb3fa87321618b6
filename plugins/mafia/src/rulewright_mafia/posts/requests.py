"""What a post asks for besides a vote: more time, V/LA, and abilities."""

import re
from collections.abc import Iterable, Iterator

from rulewright import Found, Post, Seat, Unclear, Understood, usage

from ..abilities import ABILITIES, Ability
from ..actions import Back, Extend, Pass, Vla
from .calls import LONGEST_CALL
from .naming import ONESELF, Named, directory_of
from .votes import how_read

_TO_THE_GM = r"\W*(?:@?\w+\s*[:,]\s*)?"
_EXTEND = re.compile(
    rf"{_TO_THE_GM}(?:(?:i )?request(?:ing)?\W+|please )?(?:an? |the )?(?:deadline |day )?"
    r"exten(?:d|[st]ion)(?: the)?(?: day| deadline)?(?:,? please)?[\s.!]*$",
    re.I,
)
_VLA = r"v[/\\.]?\s?la\b"
_GOING = re.compile(
    rf"^{_TO_THE_GM}(?:(?:declaring|going|going on|on) )?{_VLA}(?!\s*(?:\?|is\b|noted))"
    rf"|\bi(?:['’]?m|['’]?ll| am| will| shall)(?: (?:also|be|going|to|gonna|go|on|now))* {_VLA}",
    re.I,
)
_RETURNING = re.compile(
    rf"(?:^{_TO_THE_GM}|\bi(?:['’]?m| am) )(?:back from|off|no longer(?: on)?) (?:my )?{_VLA}"
    rf"|^{_TO_THE_GM}(?:my )?{_VLA} (?:is )?(?:over|ended)\W*$",
    re.I,
)
_VERBS = [*ABILITIES, Pass.verb]
_FORMS = {verb: verb for verb in _VERBS} | {f"{verb.removesuffix('e')}ing": verb for verb in _VERBS}
_FORMS |= {"stabbing": "stab", "roleblock": "block", "no action": "pass", "no kill": "pass"}
_VERB = rf"(?P<verb>{'|'.join(_FORMS)})\b(?P<colon>\s*:)?\s*(?P<rest>.*)"
_ABILITY = re.compile(
    r"\W*(?:(?:night \d+|n\d+|action|tonight|hi|hey|hello|ok|okay|actually|please)\W+)*"
    r"(?:i(?:['’]ll| will|(?:['’]m| am)(?: going to)?|(?:['’]d| would) like to| want to)? )?"
    rf"{_VERB}",
    re.I | re.A,
)
_MENTIONED = re.compile(rf"\b{_VERB}", re.I | re.A)
_NEXT_ORDER = re.compile(rf"(?:[,;.&]| and| then)+ (?=(?:{'|'.join(_FORMS)})\b)", re.I)
_BEFORE_A_TARGET = re.compile(
    r"^\W*(?:(?:my ability|my power|it) (?=on\b))?(?:(?:to|onto|on to|on|and|into) )?\W*", re.I
)
_POLITE = re.compile(r"(?:\W|tonight|please|pls|thanks|thank you|instead)*", re.I)
_A_SENTENCE = 4


def requests_in(post: Post, texts: Iterable[str], *, marked: bool) -> Iterator[Found]:
    """`marked` texts are bold. Others are whole lines, where bold is not asked for."""
    for text in (text[:LONGEST_CALL] for text in texts):
        if _EXTEND.match(text):
            yield Extend()
        elif _ABILITY.match(text):
            orders = map(_ABILITY.match, _NEXT_ORDER.split(text))
            yield from filter(None, (_ability(post, order, marked) for order in orders if order))
        elif post.private and "?" not in text and (match := _MENTIONED.search(text)):
            yield from _mention(post, match)


def absence_in(lines: Iterable[str], *, away: bool) -> list[Found]:
    """V/LA need not be bold, but must be the poster's own."""
    for line in lines:
        if _RETURNING.search(line):
            return [Back()] * away
        if _GOING.search(line):
            return [Vla()] * (not away)
    return []


def _kind(match: re.Match[str]) -> type[Ability | Pass]:
    verb = _FORMS[match["verb"].lower()]
    return Pass if verb == Pass.verb else ABILITIES[verb]


def _aimed_fields(kind: type[Ability | Pass]) -> list[str]:
    return kind.aimed_fields() if issubclass(kind, Ability) else []


def _target(post: Post, text: str) -> Named:
    named = directory_of(post).read(text)
    return named if named.near else directory_of(post).read(_BEFORE_A_TARGET.sub("", text))


def _mention(post: Post, match: re.Match[str]) -> Iterator[Found]:
    """A night action that is missed cannot be made up for, so the GM sees each that may be one."""
    if _aimed_fields(kind := _kind(match)) and _target(post, match["rest"]).meaning:
        yield Unclear(f"It may only be talk. Write: {usage(kind)}", line=match.string.strip())


def _ability(post: Post, match: re.Match[str], marked: bool) -> Found | None:
    """Whether the poster has the ability plays no part, so that the reading betrays nothing."""
    kind, rest = _kind(match), match["rest"].strip()
    if kind.secret and not post.private and not (match["colon"] or marked):
        return None
    names: list[Named] = []
    for _ in _aimed_fields(kind):
        names.append(_target(post, rest))
        rest = names[-1].rest
    seats = [post.seat if named.meaning == ONESELF else named.meaning for named in names]
    known = all(seat in post.roster.holders for seat in seats)
    if known and "?" not in rest and (_POLITE.fullmatch(rest) or (names and match["colon"])):
        action = kind(**dict(zip(_aimed_fields(kind), map(Seat, map(str, seats)), strict=True)))
        loose = (how_read(post, named) for named in names if named.typed)
        return Understood(action, "; ".join(filter(None, loose)))
    short = len(match["rest"].split()) <= _A_SENTENCE and "?" not in match["rest"]
    meant = match["colon"] or (post.private and (marked or short or (known and "?" not in rest)))
    if not meant or not names or (kind.secret and not post.private):
        return None
    why = next((named.how for named in names if not named.meaning), "it may only be talk")
    reason = f"{why[0].upper()}{why[1:]}. Write: {usage(kind)}"
    return Unclear(reason, public=not kind.secret, line=match.string.strip())
