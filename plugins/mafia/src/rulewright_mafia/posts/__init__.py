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
    Names,
    Post,
    Refused,
    Seat,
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
from .calls import Passage, bold_passages, may_hold_a_vote
from .notices import VLA, absence_in, extension_in
from .votes import MOST_CALLS, Misaimed, votes_in

_READ_HERE = (Vote, Unvote, Abstain, Extend, Vla, Back)
_VLA = re.compile(VLA)
_PERFORMS = r"(?:will |is |to )?(?:perform|carr|do|mak)\w*"
_KILLER = r"(?P<killer>(?!and |then )\w+(?: \w+)??)"
_VICTIM = r"(?P<victim>\w+(?: (?!and|while|tonight|with|via)\w+)?)"
_KILL = r"(?P<verb>kill|maul)"
_KILLS = (
    rf"\b(?:(?:send|have|let|use)\w* )?{_KILLER}(?::|['’]ll| will| to)? {_KILL}s? {_VICTIM}",
    rf"\b{_KILLER} {_PERFORMS} (?:out )?the {_KILL} on {_VICTIM}",
    rf"\b{_KILL}:? {_VICTIM} (?:\(|with |via ){_KILLER}(?=\)|\.|$)",
)
_DOING = re.compile(
    r"(?i)\b(?:go(?:es|ing)?|do(?:es|ing)?|(?:carr|sen[dt]|perform|mak|handl|kill)\w*)\b"
)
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

    @cached_property
    def passages(self) -> list[Passage]:
        return bold_passages(self.post.lines)

    @cached_property
    def votes(self) -> list[Found]:
        lines = self.post.lines
        plain = [line.text for line in lines if any(map(_is_a_plain_vote, line.spans))]
        return votes_in(self.post, self.passages, plain)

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
        lines = super().lines()
        return [line for line in lines if not (self.votes and any(map(_is_a_vote, line.spans)))]

    def _public_orders(self) -> Iterator[Line]:
        house_verbs = tuple(kind.verb for kind in self.game.rules.house_actions)
        for line, text in zip(self.post.lines, self.texts, strict=True):
            if text.startswith(house_verbs) or (self.post.unstyled and _is_an_order(text)):
                yield Line((Span(line.text, Style.BOLD),))
            elif any(_has_a_verb(words) for words in line.bold):
                yield line

    def reworded(self, line: Line) -> Line:
        spans = super().reworded(line).spans
        spans = tuple(s._replace(text=_NIGHT.sub(self._which_night, s.text)) for s in spans)
        for kill in _KILLS if self.partners.values else ():
            pattern = re.compile(kill, re.I)
            spans = tuple(s._replace(text=pattern.sub(self._with_killer, s.text)) for s in spans)
        return Line(spans)

    def _which_night(self, night: re.Match[str]) -> str:
        return "tonight" if int(night[1]) == self.state.day else "later"

    def _with_killer(self, words: re.Match[str]) -> str:
        """`Ivy kills Bob` is `kill Bob by Ivy`."""
        *lead, last = words["killer"].split()
        for before, name in (([], words["killer"]), (lead, last)):
            if self.partners.exact(name) or (name[0].isupper() and self.partners.short(name)):
                return " ".join([*before, words["verb"], words["victim"], "by", name])
        return words[0]

    @cached_property
    def partners(self) -> Names:
        """Those who could make the author's faction's kill, the author among them."""
        kills = {seat: player.card.faction_kill for seat, player in self.state.players.items()}
        own = kills[self.seat] if self.post.private else None
        spellings = self.post.roster.players.spellings
        return Names(
            {name: seat for name, seat in spellings.items() if own and kills.get(Seat(seat)) == own}
        )

    def _with_its_killer(self, kill: FactionKill) -> FactionKill:
        """A partner may be meant, if named alone, with the victim or as doing something."""
        killer = kill.by_
        for clause in () if killer else re.split(r"[.,;!?()\n]|\band\b", self.reworded_text):
            words = re.findall(r"\w+", clause)
            named = [seat for word in words for seat in self.post.roster.players.exact(word)]
            partners = [
                s for s in named if s in self.partners.values and s not in (self.seat, kill.target)
            ]
            if partners and (len(words) == 1 or kill.target in named or _DOING.search(clause)):
                killer = Seat(partners[0])
        return kill.model_copy(update={"by_": None if killer == self.seat else killer})

    @cached_property
    def reworded_text(self) -> str:
        return "\n".join(line.text for line in self.lines())

    def assemble(self, deeds: Sequence[Deed]) -> list[Found]:
        actions = list(dict.fromkeys(deed.action for deed in deeds))
        latest = {type(action): action for action in actions}
        if len(latest) < len(actions):
            raise Unclear("It names two targets for one ability.", guess=latest.values())
        return [self._with_its_killer(a) if isinstance(a, FactionKill) else a for a in actions]

    def finish(self, found: list[Found], unread: Sequence[Unread]) -> list[Found]:
        post, player = self.post, self.state.players[self.seat]
        marked = [passage.text for passage in self.passages[-MOST_CALLS:] if passage.leads]
        requests = self.texts if post.private or post.unstyled else marked
        found += extension_in(text for text in requests if "xten" in text.lower())
        if player.alive:
            leaving = [text for text in self.texts if "la" in text and _VLA.search(text)]
            found += absence_in(leaving, away=player.conduct.away_since is not None)
        if post.private:
            return self._in_private(found)
        # The votes may end the day, so they come after the requests.
        return [*found, *self.votes, *self._asides(self.votes)]

    def _in_private(self, found: list[Found]) -> list[Found]:
        items = (item.action if isinstance(item, Understood) else item for item in found)
        actions = [action for action in items if isinstance(action, Action)]
        if self.votes:
            return [Unclear("A vote counts only in the public thread.", guess=actions)]
        is_anothers = any(isinstance(action, FactionKill) and action.by_ for action in actions)
        if is_anothers and not re.search(r"(?i)\bby\b", self.reworded_text):
            return [Unclear("It is not clear who makes the kill.", guess=actions)]
        return found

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
