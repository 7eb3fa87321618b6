"""A clause with no verb that the reader knows, but with a name that some move takes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from ...kernel.action import Action
from . import english
from .clauses import Clause, Word, holds
from .drafts import Draft
from .english import Form
from .heads import head_at
from .intents import Intent
from .mentions import Mention, mentions_in
from .stance import Subjects, Voice
from .vocabulary import Vocabulary, kinds_of, name_slots
from .weights import Weight

_SHORT_CLAUSE = 5
_NOT_IN_A_NAME = (english.NEGATIONS | english.DESCRIBING) - english.SMALL_WORDS


class VerblessClauses:
    def __init__(self, vocabulary: Vocabulary, subjects: Subjects, *, is_short: bool) -> None:
        self.vocabulary, self.book, self.subjects = vocabulary, vocabulary.book, subjects
        self.is_short = is_short

    def read(self, clause: Clause, last: Intent | None) -> Intent | None:
        is_aside = clause.asks or clause.opener in english.SUBORDINATORS - {"where"} | {"if"}
        is_idle = clause in self.subjects.idle or clause.has(english.OTHER_TIMES)
        if is_aside or is_idle or clause in self.subjects.put_off or self.book.strict:
            return None
        return self._only_names(clause, last) or self._name_in_passing(clause)

    def _only_names(self, clause: Clause, last: Intent | None) -> Intent | None:
        """`Rage Boar.`, `5 into Aim`."""
        if clause.is_a_courtesy or clause.has(_NOT_IN_A_NAME):
            return None
        drafts, is_said = [], False
        for kind in self.vocabulary.unspoken:
            words = clause.words if kind.secret else self._without_a_last_verb(clause.words, kind)
            draft = Draft(kind, self.vocabulary).with_all_of(words, slips=False)
            if draft and not draft.missing and self._is_distinct(draft):
                if len(words) < len(clause.words):
                    drafts, is_said = [draft], True
                    break
                drafts.append(draft)
        is_a_figure = clause.has(["is"]) and any(word.key.isdigit() for word in clause.words)
        if not drafts or is_a_figure:
            return None
        marked = clause.row.marked or all(word.bold for word in clause.words if not word.is_small)
        is_clear = is_said or self._is_clear(clause, drafts[0], last, marked=marked)
        weight = Weight.LIKELY if is_clear else Weight.HINT
        return Intent(drafts, clause, weight, clause.text, marked, verbless=True)

    def _is_clear(self, clause: Clause, draft: Draft, last: Intent | None, *, marked: bool) -> bool:
        sentence = clause.sentence
        if draft.kind.secret:
            # A player's name is in most private messages, and a wrong night action is fatal.
            is_asked_for = holds(sentence.keys, ("tonight", "please", "pls"))
            others = sentence.clauses if is_asked_for else self.subjects.clauses
            return clause.row.marked or _is_all_there_is(clause, others)
        follows = last is not None and last.clause.sentence is sentence
        if follows or draft.size > 1 or clause.row.marked or clause.has(["please", "pls"]):
            return True
        earlier = takewhile(lambda other: other is not clause, self.subjects.clauses)
        is_an_answer = any(other.asks for other in earlier) and not draft.mentions[0].exact
        stands_out = marked or clause.row.bulleted or (self.is_short and not is_an_answer)
        return stands_out and _is_all_there_is(clause, sentence.clauses)

    def _without_a_last_verb(self, words: list[Word], kind: type[Action]) -> list[Word]:
        """`The Inkworks gets my vote`, `Int roll`."""
        head = None if words[-1].is_name else head_at(words, len(words) - 1, self.vocabulary)
        if not head or head.form is not Form.PLAIN or all(s.kind is not kind for s in head.senses):
            return words
        return [word for word in words[:-1] if word.key not in english.LINKS]

    def _is_distinct(self, draft: Draft) -> bool:
        """With no verb, `me` or an ordinary word is too little to go by."""
        if not draft.mentions or draft.values:
            return bool(draft.mentions)
        first = draft.mentions[0]
        is_a_name = first.stands_out or first.is_a_whole_word or draft.kind.secret
        key = first.typed.lower()
        is_a_word = key in english.FUNCTION_WORDS | english.ONESELF
        return is_a_name and (not is_a_word or (key in english.SMALL_NOUNS and key != first.typed))

    def _name_in_passing(self, clause: Clause) -> Intent | None:
        """`Ondine raises a hand for the Customs House`."""
        voice, end = self.subjects.voice(clause), self.subjects.subject(clause, clause.words)[1]
        keys = {word.key for word in clause.words if not word.is_name}
        if keys & (english.NEGATIONS | english.MUSING) or clause.words[0].key in english.PRAISE:
            return None
        is_bold = sum(word.bold for word in clause.words) > 1
        is_idle = not keys.isdisjoint(english.IDLE_FORMS | english.DESCRIBING)
        if self.book.post.private:
            end = 0  # It is listed in any case, so a guess costs the GM nothing.
        elif voice is Voice.OTHER or (is_idle and not clause.has(english.PREFERENCES)):
            return None
        is_an_order = voice is None and len(clause.words) <= _SHORT_CLAUSE
        may_attack = not is_idle and (voice in (Voice.FIRST, Voice.STORY) or is_bold or is_an_order)
        attacks = kinds_of("attack", self.vocabulary.kinds) if may_attack else []
        words = clause.words[end:] if voice else clause.words
        marked, story = is_bold or clause.row.marked, voice is Voice.STORY
        if armed := list(self._with_a_weapon(attacks, words, voice)):
            return Intent(armed, clause, Weight.LIKELY, clause.text, marked, story)
        drafts = list(self._drafts([*self.vocabulary.unspoken, *attacks], words, voice))
        hint = Intent(drafts, clause, Weight.HINT, clause.text, marked, story, verbless=True)
        return replace(hint, earlier=words) if drafts else None

    def _with_a_weapon(
        self, kinds: list[type[Action]], words: Sequence[Word], voice: Voice | None
    ) -> Iterator[Draft]:
        """`Bow on the Imp`, `she thumps the Imp with the maul`."""
        has_a_verb = voice and any(word.key == "with" for word in words)
        for kind in kinds:
            weapons = {slot.name for slot in name_slots(kind) if slot.keyword == "with"}
            blank = Draft(kind, self.vocabulary)
            draft = blank.with_all_of(words[1:] if has_a_verb else words, slips=False)
            if draft and not draft.missing and not weapons.isdisjoint(draft.names):
                yield draft

    def _drafts(
        self, kinds: list[type[Action]], words: Sequence[Word], voice: Voice | None
    ) -> Iterator[Draft]:
        for kind in kinds:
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
        is_awaited = self.book.seat in self.vocabulary.awaited
        is_a_foe = kind.verb == "attack" and mention.is_a_whole_word
        is_loose = voice is Voice.STORY and not (mention.exact or is_a_foe)
        is_loose = is_loose or not (is_awaited or kind.secret)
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
