"""A clause with no verb that the reader knows, but with a name that some move takes."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ...kernel.action import Action
from . import english
from .clauses import Clause, Word, holds
from .drafts import Draft
from .intents import Intent
from .mentions import Mention, mentions_in
from .stance import Subjects, Voice
from .vocabulary import Vocabulary, kinds_of, name_slots
from .weights import Weight

_SHORT_CLAUSE = 5


class VerblessClauses:
    def __init__(self, vocabulary: Vocabulary, subjects: Subjects, *, is_short: bool) -> None:
        self.vocabulary, self.book, self.subjects = vocabulary, vocabulary.book, subjects
        self.is_short = is_short

    def read(self, clause: Clause, last: Intent | None) -> Intent | None:
        is_aside = clause.asks or clause.opener in english.SUBORDINATORS - {"where"} | {"if"}
        is_idle = clause in self.subjects.idle or clause.has(english.OTHER_TIMES)
        if is_aside or is_idle or self.book.strict:
            return None
        return self._only_names(clause, last) or self._name_in_passing(clause)

    def _kinds(self, *verbs: str) -> list[type[Action]]:
        kinds = (kind for verb in verbs for kind in kinds_of(verb, self.vocabulary.kinds))
        return [kind for kind in kinds if self.book.post.private or not kind.secret]

    def _only_names(self, clause: Clause, last: Intent | None) -> Intent | None:
        """`Rage Boar.`, `5 into Aim`."""
        if clause.has(english.COURTESIES):
            return None
        blanks = (Draft(kind, self.vocabulary) for kind in self._kinds(*self.book.unspoken))
        filled = filter(None, (blank.with_all_of(clause.words, slips=False) for blank in blanks))
        drafts = [draft for draft in filled if not draft.missing and _is_distinct(draft)]
        is_a_figure = clause.has(["is"]) and any(word.key.isdigit() for word in clause.words)
        if not drafts or is_a_figure:
            return None
        marked = clause.row.marked or all(word.bold for word in clause.words if not word.is_small)
        if drafts[0].kind.secret:
            # A player's name is in most private messages, and a wrong night action is fatal.
            is_asked_for = holds(clause.sentence.keys, ("tonight", "please", "pls"))
            others = clause.sentence.clauses if is_asked_for else self.subjects.clauses
            is_clear = clause.row.marked or _is_all_there_is(clause, others)
        else:
            follows = last is not None and last.clause.sentence is clause.sentence
            stands_out = marked or clause.row.bulleted or self.is_short
            is_alone = _is_all_there_is(clause, clause.sentence.clauses)
            is_clear = (
                follows or drafts[0].size > 1 or clause.row.marked or (stands_out and is_alone)
            )
        weight = Weight.LIKELY if is_clear else Weight.HINT
        return Intent(drafts, clause, weight, clause.text, marked, verbless=True)

    def _name_in_passing(self, clause: Clause) -> Intent | None:
        """`Ondine raises a hand for the Customs House`."""
        voice, end = self.subjects.subject(clause, clause.words)
        voice = voice or self.subjects.inherited.get(clause)
        keys = {word.key for word in clause.words if not word.is_name}
        if not keys.isdisjoint(english.NEGATIONS | english.MUSING):
            return None
        is_bold = sum(word.bold for word in clause.words) > 1
        is_idle = not keys.isdisjoint(english.IDLE_FORMS | english.DESCRIBING)
        if self.book.post.private:
            # It is listed in any case, so a guess costs the GM nothing.
            verbs, end = [*self.book.unspoken], 0
        elif voice is Voice.OTHER or (is_idle and keys.isdisjoint(english.PREFERENCES)):
            return None
        else:
            verbs = [*self.book.unspoken]
        is_an_order = voice is None and len(clause.words) <= _SHORT_CLAUSE
        if not is_idle and (voice in (Voice.FIRST, Voice.STORY) or is_bold or is_an_order):
            verbs.append("attack")
        words = clause.words[end:] if voice else clause.words
        drafts = list(self._drafts(verbs, words, voice))
        if not drafts:
            return None
        marked, story = is_bold or clause.row.marked, voice is Voice.STORY
        return Intent(
            drafts, clause, Weight.HINT, clause.text, marked, story, verbless=True, earlier=words
        )

    def _drafts(
        self, verbs: list[str], words: Sequence[Word], voice: Voice | None
    ) -> Iterator[Draft]:
        for kind in self._kinds(*verbs):
            # The one who is attacked is never the clause's first word.
            scope = _before_an_aside(words)[1 if kind.verb == "attack" and not voice else 0 :]
            slots = [slot for slot in name_slots(kind) if not slot.keyword]
            for slot in slots[:2] if kind.verb == "attack" else slots[:1]:
                mentions = mentions_in(scope, self.vocabulary.names(kind, slot))
                found = [m for m in mentions if self._stands_out(m, kind, voice)]
                if found:
                    yield Draft(kind, self.vocabulary, {slot.name: found[:1]})

    def _stands_out(self, mention: Mention, kind: type[Action], voice: Voice | None) -> bool:
        """Players name each other all the time, and a story has many common nouns."""
        is_a_player = all(value in self.book.post.roster.holders for value in mention.values)
        if self.book.seat in mention.values or mention.typed.lower() in english.FUNCTION_WORDS:
            return False
        is_awaited = self.book.seat in self.book.game.ruleset.waiting_on(self.book.state)
        is_loose = (voice is Voice.STORY and not mention.exact) or not (is_awaited or kind.secret)
        is_a_noun = is_loose and mention.typed.islower()
        if is_a_player and not kind.secret:
            return kind.verb != "attack" and voice in (Voice.FIRST, Voice.STORY)
        return not is_a_noun


def _before_an_aside(words: Sequence[Word]) -> list[Word]:
    """`Pell lies flat as the Raider fires` does nothing to the Raider."""
    return list(takewhile(lambda word: word.key not in ("as", "from", "behind", "past"), words))


def _is_all_there_is(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """Unlike the name in `Suspect: Bo`."""
    return all(word.is_small for other in clauses if other is not clause for word in other.words)


def _is_distinct(draft: Draft) -> bool:
    """With no verb, `me` or an ordinary word is too little to go by."""
    typed = [mention.typed.lower() for mention in draft.mentions]
    ordinary = english.FUNCTION_WORDS | english.ONESELF
    return bool(typed) and (typed[0] not in ordinary or bool(draft.values))
