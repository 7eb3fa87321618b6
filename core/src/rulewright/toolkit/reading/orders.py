"""The GM's own posts, in which only a clear order for a character counts."""

from collections.abc import Iterator
from contextlib import suppress

from ...game.game import Game
from ...game.parser import parse_action, verbs_of
from ...kernel.action import Action, slots_of
from ...kernel.errors import Refused, Unclear
from ...kernel.names import Names
from ...kernel.post import Post, Style
from ...kernel.seats import GM
from . import english
from .clauses import Clause, Word, clauses_of
from .english import Form
from .heads import head_at
from .mentions import mention_at
from .phrasebook import Phrasebook
from .rows import Row, rows_of
from .vocabulary import Vocabulary, name_slots

_LONGEST_ORDER = 300


def orders_in(game: Game, post: Post) -> list[Action]:
    players_verbs = set(verbs_of(k for k in game.ruleset.actions if k.by != "gm").values())
    kinds = [kind for kind in game.ruleset.actions if players_verbs & set(_deeds(kind))]
    return list(dict.fromkeys(_Orders(game, post, kinds).all())) if kinds else []


def _deeds(kind: type[Action]) -> list[type[Action]]:
    """The actions that one of the GM's verbs has somebody else do."""
    inner = (action for slot in slots_of(kind) if slot.required for action in slot.actions)
    return list(verbs_of(inner).values()) if kind.by == "gm" else []


class _Orders:
    def __init__(self, game: Game, post: Post, kinds: list[type[Action]]) -> None:
        self.game, self.post, self.kinds = game, post, kinds
        deeds = [deed for kind in kinds for deed in _deeds(kind)]
        self.vocabulary = Vocabulary(Phrasebook(game, post), deeds)
        self.characters = Names(self.vocabulary.targets)

    def all(self) -> Iterator[Action]:
        is_awaited = GM in self.game.ruleset.waiting_on(self.game.state)
        for row in rows_of(self.post.lines, Style.NOT_SAID, self.vocabulary):
            if order := self._explicit(row):
                yield order
            elif is_awaited:
                yield from filter(None, map(self._told, clauses_of([row], self.characters)))

    def _explicit(self, row: Row) -> Action | None:
        """`+order Troll attack Ana`, `Troll: attack Ana`. The record lists one that is refused."""
        text = row.source.lstrip("+/! ").rstrip(".!")
        if len(text) > _LONGEST_ORDER or text.endswith("?"):
            return None
        label, colon, rest = text.partition(":")
        verb = text.partition(" ")[0].lower()
        if colon and (who := self.characters.exact(label) or self.characters.short(label)):
            ways = list(self._ways(who, rest))
            is_meant = "@" in rest
        elif any(verb == kind.verb for kind in self.kinds):
            ways, is_meant = [text], row.command
        else:
            return None
        for words in ways:
            try:
                return self._parse(words)
            except Unclear as unclear:
                if is_meant:
                    raise Unclear(unclear.reason, line=row.source) from None
        return None

    def _told(self, clause: Clause) -> Action | None:
        """`The Troll attacks Ana`. It is only story unless the rules allow it now."""
        if clause.asks or clause.opener in english.SUBORDINATORS or clause.sentence.is_conditional:
            return None
        words = clause.words[1:] if clause.words[0].key == "the" else clause.words
        subject = mention_at(words, 0, self.characters)
        if not subject or subject.size == len(words):
            return None
        head = head_at(words, subject.size, self.vocabulary)
        if head is None or head.form in (Form.PAST, Form.GERUND):
            return None
        for way in self._ways(subject.values, f"{head.senses[0].kind.verb} {_typed(head.rest)}"):
            with suppress(Refused):
                order = self._parse(way)
                self.game.check(GM, order, self.post.time)
                return order
        return None

    def _ways(self, who: list[str], deed: str) -> Iterator[str]:
        """How `act` might take it. A verb such as `boss` has no name after it."""
        for kind in self.kinds if len(who) == 1 else ():
            yield f"{kind.verb} {who[0] if name_slots(kind) else ''} {deed}"

    def _parse(self, words: str) -> Action:
        game = self.game
        return parse_action(words, self.kinds, game.state, GM, game.roster.players, self.characters)


def _typed(words: list[Word]) -> str:
    return " ".join(word.text for word in words if word.key not in ("his", "her", "its"))
