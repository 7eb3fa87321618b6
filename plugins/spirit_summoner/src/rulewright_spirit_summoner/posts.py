"""Finding the actions in a post, such as `I play Wick Moth, then attack Bo's Cinder Fox.`"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from rulewright import Action, Found, Line, Names, Post, Remark, Unclear, parse_action

from .actions import ACTIONS, Tap, Use, card_names
from .rules.turns import waiting_on
from .state import HOST, State

_HOST = Names([HOST])
_VERBS = {
    "overdrive": r"(?:(?:use|activate)s? |using )?(?:my )?(?:overdrive|od)",
    "order": r"(?:(?:set )?(?:my )?standing )?orders?(?: is| to)?|always",
    "play": r"(?:play|summon)(?:s|ing)?|equips?",
    "switch": r"(?:switch(?:es|ing)?|swap(?:s|ping)?)(?: in| out| with| to)?",
    "attack": r"attack(?:s|ing)?|battles?",
    "promote": r"promot(?:es?|ing)",
    "tap": r"tap(?:s|ping)?",
    "use": r"(?:us|activat)(?:es?|ing)",
    "block": r"block(?:s|ing)?",
    "dodge": r"dodg(?:es?|ing)",
    "discard": r"discard(?:s|ing)?",
    # The game does these by itself.
    "nothing": r"draw(?: a card| for turn)?|end(?: my)? turn",
}
_LEAD = (
    r"(?:(?:ok|okay|alright|so|well|first|then|next|and|also|now|finally|i|i['’]?ll|i['’]?m|am"
    r"|will|gonna|going to|choose(?: to)?|try(?: to)?),? ){0,6}"
)
_VERB = "|".join(_VERBS.values())
_WHICH_VERB = "|".join(f"(?P<{verb}>{spellings})" for verb, spellings in _VERBS.items())
_CLAUSE = re.compile(rf"{_LEAD}(?P<word>{_WHICH_VERB})(?:[:\s]+(?P<rest>.*))?", re.I)
_JOINT = re.compile(rf"(?:[,;] ?| (?:-?>|[→/&+]) | (?=and |then ))(?={_LEAD}(?:{_VERB})\b)", re.I)
_ONLY_LEAD = re.compile(_LEAD, re.I)
_ANY_VERB = re.compile(rf"\b(?!draw|end|always)(?:{_VERB})\b", re.I)
_EVERYDAY = re.compile(r"\w+ing|always|orders?(?: is| to)?|battles?|od|draw.*|end.*", re.I)
_BULLET = re.compile(r"^(?:[-*•] |\d{1,2}[.)] |[/!+])")
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_FILLER = re.compile(r"(?:[^\w)?]|\b(?:pls|plz|please|lol|thanks|ty)\b|:\w+:){1,12}$", re.I)
_PADDING = (
    (r" (?:as|to|in|into) (?:an? |my |the )?(?:active|assist|item)(?: slot| character)?$", ""),
    (r"^(use [^'’]+)['’]s (?:active|ability|effect)\b", r"\1"),
    (r"['’]s\b| \(?directly\)?|(?<=\bactive) character\b", ""),
    (r" targeting ", " on "),
    (r" on my ", " on me "),
    (r" my ", " "),
)


def read_post(state: State, post: Post) -> list[Found]:
    reader = _Reader(state, post)
    found: list[Found] = []
    for line in post.lines:
        found += (actions := reader.line(line))
        # The game would wait for ever on a move that was passed over in silence.
        if not actions and _ANY_VERB.search(line.text) and post.seat in waiting_on(state):
            found.append(Remark(f'"{line.text[:200]}" was taken for talk.'))
    return found


class _Reader:
    def __init__(self, state: State, post: Post) -> None:
        self.state, self.post = state, post

    @cached_property
    def cards(self) -> Names:
        return Names(card_names(self.state, self.post.seat))

    def line(self, line: Line) -> list[Action]:
        """The line as it stands; or just its bold words, where the rest is a story round them."""
        bold: list[Action] = []
        try:
            bold = [action for words in line.bold for action in self.text(words)]
        except Unclear as unclear:
            with suppress(Unclear):
                if whole := self.text(line.text):
                    return whole
            raise Unclear(unclear.reason, line=line.text) from None
        try:
            return max(self.text(line.text), bold, key=len)
        except Unclear as unclear:
            if bold:
                return bold
            raise Unclear(unclear.reason, line=line.text) from None

    def text(self, text: str) -> list[Action]:
        text = _BULLET.sub("", " ".join(text.split()))
        # In one piece first, because a name may have a full stop in it.
        with suppress(Unclear):
            if actions := list(self.sentence(text)):
                return actions
        return [action for each in _SENTENCE_END.split(text) for action in self.sentence(each)]

    def sentence(self, sentence: str) -> Iterator[Action]:
        """Only a sentence that begins with a verb counts, so no question or condition does."""
        parts = (_FILLER.sub("", part) for part in _JOINT.split(self.without_fighter(sentence)))
        clauses = [_CLAUSE.fullmatch(p) for p in parts if not _ONLY_LEAD.fullmatch(f"{p} ")]
        if not (clauses and clauses[0]) or sentence.endswith("?"):
            return
        for clause in clauses:
            if clause is None:
                raise Unclear(f'Part of "{sentence}" is not an action. Write one action a line.')
            verb, rest = next(verb for verb in _VERBS if clause[verb]), clause["rest"] or ""
            try:
                yield from self.clause(verb, rest) if verb != "nothing" or rest else ()
            except Unclear:
                # "Blocking is for cowards" is talk, and "Playing Wick Mtoh" is a slip.
                if clauses[1:] or not _EVERYDAY.fullmatch(clause["word"]) or self.has_name(rest):
                    raise

    def clause(self, verb: str, rest: str) -> list[Action]:
        if verb == "nothing":
            raise Unclear("The game draws and ends turns by itself. Write just the actions.")
        words = f"{verb} {rest}"
        with suppress(Unclear):
            return [self.parse(words)]
        for padding, plain in _PADDING:
            words = re.sub(padding, plain, words, flags=re.I)
        rest = words.removeprefix(verb).strip()
        if verb in ("play", "discard"):
            cards = re.split(r"(?i),? (?:and|&) |, ?", re.sub(r"(?i) as assists$", "", rest))
            return [self.parse(f"{verb} {card}") for card in cards]
        if verb == "switch":
            # Of two cards, the one that is not in the active slot comes in.
            active = self.state.players[self.post.seat].active
            cards = re.split(r"(?i) (?:out )?(?:with|for|and) ", rest)
            others = [c for c in cards if not active or self.cards.exact(c) != [active.name]]
            words = f"{verb} {others[0]}" if len(others) == 1 else words
        if verb == "attack" and self.is_character((by := re.split("(?i) with ", words))[-1]):
            words = " with ".join(by[:-1])
        return [self.parse(words)]

    def parse(self, words: str) -> Action:
        state, post = self.state, self.post
        action = parse_action(words, ACTIONS, state, post.seat, post.roster.players, _HOST)
        # Players say `use` for items too.
        if isinstance(action, Use) and (card := state.cards.get(action.assist)) and card.is_item:
            return Tap(item=action.assist, target=action.target, card=action.card)
        return action

    def without_fighter(self, sentence: str) -> str:
        """`Cinder Fox attacks Bo` and `use Cinder Fox's overdrive`, of one's own active."""
        active = self.state.players[self.post.seat].active
        if not active:
            return sentence
        name = re.escape(active.name)
        return re.sub(rf"(?i)^(?:my )?{name} (?=attacks )|{name}['’]s (?=overdrive)", "", sentence)

    def is_character(self, name: str) -> bool:
        cards = self.state.cards
        return any(n in cards and cards[n].is_character for n in self.cards.exact(name))

    def has_name(self, words: str) -> bool:
        lists = self.cards, self.post.roster.players, _HOST
        return any(names.near(word) for word in re.findall(r"\w+", words)[:20] for names in lists)
