"""Reading a post as a GM would (Handbook 3.1: votes are bold, in the form `Vote: Name`)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar

from rulewright import (
    Action,
    Aside,
    Found,
    Game,
    Line,
    Post,
    Refused,
    Span,
    Style,
    Unclear,
    Understood,
)
from rulewright.toolkit.reading import Deed, Phrasebook, Unread

from ..abilities import ABILITIES, FactionKill
from ..actions import Abstain, Back, Doubt, Extend, Link, Pass, Unvote, Vla, Vote
from ..rules.orders import ready
from ..state import State
from .calls import bold_passages, may_hold_a_vote
from .notices import VLA, absence_in, extension_in
from .votes import MOST_CALLS, Misaimed, votes_in

_READ_HERE = (Vote, Unvote, Abstain, Extend, Vla, Back)
_VLA = re.compile(VLA)
_KILLS = re.compile(
    r"\b(\w+(?: \w+)??) (?:will |to )?(kill|maul)s? (\w+(?: \w+)?)(?=\W*$| tonight)"
)
_PERFORMS = r"(?:will |is |to )?(?:perform|carr|do|mak)\w*"
_NIGHT = re.compile(r"\b(?:n|night ?)(\d{1,3})\b", re.I)
_VOTE = re.compile(r"\b(?:un)?vote\b", re.I)
_KILLING = "kill, shoot, stab, hit, nk, nightkill, murder, off, take out, eliminate, attack"
_SAVING = "protect, guard, save, doc, doctor, heal, cover, shield, bg, bodyguard, defend"
_LOOKING = "investigate, inspect, check, cop, invest, inv, scan, peek, look at, look into"


class Posts(Phrasebook[State]):
    """The reader finds the abilities. Votes have a stricter form, and are read in this package."""

    words: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("kill", "maul"), f"{_KILLING}, factional, eat, bite, whack"),
        **dict.fromkeys(("shoot", "stab", "purge"), f"{_KILLING}, vig, fire, laser, knife, zap"),
        **dict.fromkeys(("protect", "guard"), _SAVING),
        **dict.fromkeys(("investigate", "inspect"), _LOOKING),
        "rolecop": f"{_LOOKING}, role cop, rolecheck, role check",
        "block": "roleblock, role block, rb, hook, distract, stop",
        "jail": "jailkeep, jk, lock up, imprison, block, protect",
        "track": "follow, tail, shadow, stalk",
        "watch": "stake out, keep an eye on, observe, camp",
        "deflect": "redirect, bounce, divert, send",
        "frame": "plant evidence, plant the evidence",
        "clean": "janitor, jan",
        "recruit": "convert, cult, induct",
        "prime": "douse, soak",
        "ignite": "light it up, light them up, light em up, burn them, burn it, light the match",
        "aim": "take aim, charge",
        "befriend": "fn, neighbor, neighbour",
        "pass": """holster, no kill, no shot, idle, hold fire, hold my fire, hold my shot, no one,
            stay home, stay in, save my shot, save my bullet, not shooting, not acting, nothing""",
        "*": "target, visit, pick, choose, ability, go with, go for, go on, be on, use",
    }
    rewordings: ClassVar[dict[str, str]] = {
        rf"\b(?:with )?(\w+) {_PERFORMS} (?:it|the kill)\b(?! on)": r", by \1",
        r"\b(?:performed|carried(?: out)?|done|made) by\b|\b(?:killer|carrier):": ", by",
        r", by (?:i|m|im|ll|am|be)\b": ", i kill",
        r"\b(\w+) (?:dies|must die|has to go)\b": r"kill \1",
        r"\bnot doing anything\b|\bskip\w* (?:my|the) \w+|^(?:no \w+|not \w+ing) tonight": "pass",
    }

    def __init__(self, game: Game, post: Post) -> None:
        super().__init__(game, post)
        if post.private:
            self.unspoken = [kind.verb for kind in ready(self.state, self.seat)]

    @property
    def strict(self) -> bool:
        return not self.post.private

    def kinds(self) -> list[type[Action]]:
        return [kind for kind in super().kinds() if kind not in _READ_HERE]

    @cached_property
    def texts(self) -> list[str]:
        """Each line's own words, in lower case."""
        return [line.text.lower() for line in self.post.lines]

    def is_talk(self) -> bool:
        """Most public posts get no closer look than this."""
        post = self.post
        if post.private or post.unstyled or self.game.rules.house_actions:
            return False
        for line in post.lines:
            for text, style in line.spans:
                if style is Style.BOLD or (style is Style.PLAIN and _may_count(text.lower())):
                    return False
        return True

    def lines(self) -> Iterable[Line]:
        if not self.post.private:
            return self._public_orders()
        # The name in a vote is never a night's target.
        return [line for line in super().lines() if not any(map(_is_a_vote, line.spans))]

    def _public_orders(self) -> Iterator[Line]:
        house_verbs = tuple(kind.verb for kind in self.game.rules.house_actions)
        for line, text in zip(self.post.lines, self.texts, strict=True):
            if text.startswith(house_verbs) or (self.post.unstyled and _is_an_order(text)):
                yield Line((Span(line.text, Style.BOLD),))
            elif any(_has_a_verb(words) for words in line.bold):
                yield line

    def reworded(self, line: Line) -> Line:
        spans = super().reworded(line).spans
        for pattern, plain in ((_NIGHT, self._which_night), (_KILLS, self._with_killer)):
            spans = tuple(span._replace(text=pattern.sub(plain, span.text)) for span in spans)
        return Line(spans)

    def _which_night(self, night: re.Match[str]) -> str:
        return "tonight" if int(night[1]) == self.state.day else "later"

    def _with_killer(self, words: re.Match[str]) -> str:
        """`Ivy kills Bob` is `kill Bob by Ivy`."""
        players = self.post.roster.players
        for name in (words[1], words[1].split()[-1]):
            if players.exact(name) or (name[0].isupper() and players.short(name)):
                return f"{words[2]} {words[3]} by {name}"
        return words[0]

    def assemble(self, deeds: Sequence[Deed]) -> list[Found]:
        actions = list(dict.fromkeys(deed.action for deed in deeds))
        latest = {type(action): action for action in actions}
        if len(latest) < len(actions):
            raise Unclear("It names two targets for one ability.", guess=latest.values())
        return [
            type(action)(target=action.target)
            if isinstance(action, FactionKill) and action.by_ == self.seat
            else action
            for action in actions
        ]

    def finish(self, found: list[Found], unread: Sequence[Unread]) -> list[Found]:
        post, player = self.post, self.state.players[self.seat]
        passages = bold_passages(post.lines)
        marked = [passage.text for passage in passages[-MOST_CALLS:] if passage.leads]
        requests = self.texts if post.private or post.unstyled else marked
        found += extension_in(text for text in requests if "xten" in text.lower())
        if player.alive:
            leaving = [text for text in self.texts if "la" in text and _VLA.search(text)]
            found += absence_in(leaving, away=player.conduct.away_since is not None)
        plain = [line.text for line in post.lines if any(map(_is_a_plain_vote, line.spans))]
        # The votes may end the day, so they come after the requests.
        votes = votes_in(post, passages, plain)
        if post.private:
            return _without_votes(found) if votes else found
        return [*found, *votes, *self._asides(votes)]

    def _asides(self, votes: list[Found]) -> list[Aside]:
        """The count notes that a vote is in doubt, and links a clear one to its post."""
        if votes and isinstance(votes[-1], Misaimed):
            return [Aside(Doubt(player=self.seat))]
        cast = [v for v in votes if isinstance(v, Understood) and type(v.action) in (Vote, Abstain)]
        if self.post.link and cast and not any(isinstance(item, Refused) for item in votes):
            return [Aside(Link(player=self.seat, address=self.post.link))]
        return []


def _may_count(text: str) -> bool:
    return may_hold_a_vote(text) or ("la" in text and bool(_VLA.search(text)))


def _has_a_verb(text: str) -> bool:
    """Whether one of its first words begins as an ability's verb does."""
    starts = tuple(verb.removesuffix("e") for verb in (*ABILITIES, Pass.verb))
    return any(word.startswith(starts) for word in re.findall(r"[a-z]+", text.lower())[:4])


def _is_a_plain_vote(span: Span) -> bool:
    return span.style is Style.PLAIN and may_hold_a_vote(span.text.lower())


def _is_an_order(text: str) -> bool:
    """With no bold to go by, a night's ability needs its colon."""
    verb, colon, _ = text.strip().partition(":")
    kind = ABILITIES.get(verb if colon else verb.partition(" ")[0])
    return kind is not None and (bool(colon) or not kind.secret)


def _is_a_vote(span: Span) -> bool:
    return _is_a_plain_vote(span) or (span.style is Style.BOLD and bool(_VOTE.search(span.text)))


def _without_votes(found: list[Found]) -> list[Found]:
    actions = (item.action if isinstance(item, Understood) else item for item in found)
    guess = [action for action in actions if isinstance(action, Action)]
    return [Unclear("A vote counts only in the public thread.", guess=guess)]
