"""Who does what a clause says, and whether they mean to do it now."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from . import english
from .clauses import Clause, Word, holds, spaced
from .english import Form
from .heads import Head
from .mentions import mention_at
from .vocabulary import OWN, Vocabulary

_CONTINUING = ("and", "or", "then")
_BETWEEN = english.FILLERS | english.HELPERS | english.CARRIERS


class Voice(Enum):
    ORDER = auto()
    """`Attack the Imp`, `attacking the Imp`."""
    FIRST = auto()
    """`I attack the Imp`."""
    STORY = auto()
    """`Kestrel attacks the Imp`, in a post by Kestrel."""
    UNKNOWN = auto()
    """`Her blade cuts the Imp`."""
    OTHER = auto()
    """`Bo attacks the Imp`, `somebody attack the Imp`."""


class Stance(NamedTuple):
    voice: Voice
    dismissed: bool
    """It is denied, mused on, reported or put off to another time."""
    buried: bool
    """Other words stand between the subject and the verb."""
    hedged: bool


class Subjects:
    """The subject of each clause, which may be in an earlier one."""

    def __init__(self, clauses: Sequence[Clause], vocabulary: Vocabulary) -> None:
        self.clauses, self.vocabulary = clauses, vocabulary
        self.inherited: dict[Clause, Voice | None] = {}
        self.idle: set[Clause] = set()
        """The clauses that go on with a denial or a musing: `I could block and then move`."""
        self.put_off: set[Clause] = set()
        """Those that follow words such as `last night`."""
        self.pronoun: dict[Clause, Voice] = {}
        """Whom `he` or `she` means there."""
        pronoun, last = Voice.STORY, None
        for clause in clauses:
            self.pronoun[clause] = pronoun
            if last and last.sentence is clause.sentence:
                self._inherit(clause, last)
            named = self._person(clause.words, _first_word(clause.words))
            if named in (Voice.STORY, Voice.OTHER) and clause.opener not in english.SUBORDINATORS:
                pronoun = named
            last = clause

    def _inherit(self, clause: Clause, last: Clause) -> None:
        voice, _ = self.subject(last, last.words)
        is_only_a_name = len(last.words) == 1 and self._person(last.words, 0) is not None
        if voice is None or last.opener in english.SUBORDINATORS | english.CONDITIONS:
            voice = self.inherited.get(last)
        elif voice is Voice.UNKNOWN or (
            voice is Voice.OTHER and not (clause.opener in _CONTINUING or is_only_a_name)
        ):
            voice = None
        self.inherited[clause] = voice
        is_a_threat = last.opener == "if" and last.has(["next"])
        if (len(last.words) <= 3 or is_a_threat) and last.has(english.OTHER_TIMES):
            self.put_off.add(clause)
        goes_on = clause.opener in _CONTINUING and not clause.has(["instead"])
        # In `thought it a pity and throws`, the second verb has a tense of its own.
        goes_on = goes_on and not english.has_a_tense(clause.words[0].key)
        is_an_aside = last.words[0].key == "not" and not last.opener  # on me, not Bo, and then
        if goes_on and not is_an_aside and (last in self.idle or _muses(last.words[:4])):
            self.idle.add(clause)

    def remainder(self, clause: Clause, words: list[Word]) -> Clause:
        """The end of a clause, from its second verb on, as a clause of its own."""
        rest = replace(clause, words=words, opener="then")
        self.pronoun[rest] = self.pronoun[clause]
        self._inherit(rest, clause)
        return rest

    def subject(self, clause: Clause, lead: Sequence[Word]) -> tuple[Voice | None, int]:
        """The subject among the words before a verb, and where it ends."""
        first = _first_word(lead)
        for at in range(first, len(lead)):
            key = lead[at].key
            if at > first and lead[at - 1].key in english.PREPOSITIONS - {"as"}:
                continue
            if key in english.FIRST_PERSON:
                return Voice.FIRST, at + 1
            if key in english.THIRD_PERSON:
                return self.pronoun[clause], at + 1
            voice = self._person(lead, at)
            is_first = all(word.key in english.DETERMINERS for word in lead[first:at])
            if voice and (is_first or voice is Voice.STORY):
                mention = mention_at(lead, at, self.vocabulary.people)
                return voice, at + (mention.size if mention else 1)
        if first < len(lead) and lead[first].key in english.OTHER_PEOPLE:
            return Voice.OTHER, first + 1
        if first < len(lead) - 1 and lead[first].key in english.DETERMINERS - {"my", "this"}:
            return Voice.UNKNOWN, first
        return None, first

    def voice(self, clause: Clause) -> Voice | None:
        return self.subject(clause, clause.words)[0] or self.inherited.get(clause)

    def _person(self, words: Sequence[Word], at: int) -> Voice | None:
        mention = mention_at(words, at, self.vocabulary.people) if at < len(words) else None
        is_addressed = (
            bool(mention)
            and "@" in words[at].gap
            and len(words) > at + 1
            and words[at + 1].key.endswith("ing")
        )
        if not mention or is_addressed or words[at + mention.size - 1].owns:
            return None
        if not mention.exact and words[at].key in self.vocabulary.phrases:
            return None
        if OWN in mention.values:
            return Voice.FIRST
        return Voice.STORY if self.vocabulary.book.seat in mention.values else Voice.OTHER

    def stance(self, clause: Clause, head: Head) -> Stance:
        lead = clause.words[: head.at]
        voice, end = self.subject(clause, lead)
        between = _without_carried(lead[end:])
        buried = any(word.key not in _BETWEEN and not word.key.endswith("ly") for word in between)
        stated = voice is not None
        voice = voice or self.inherited.get(clause) or _unstated_voice(head, lead, buried)
        if buried and lead[-1].key == "to" and self._is_asked_of_another(lead[:-1]):
            voice = Voice.OTHER
        if voice is Voice.ORDER and self._is_advice(clause, head):
            voice = Voice.OTHER
        is_notice = head.senses[0].kind.verb in self.vocabulary.book.notices
        is_bold = clause.words[head.at].bold and not clause.words[0].bold
        dismissed = (
            _muses(lead[1:] if clause.asks else lead)
            or (clause in self.idle and not stated and not clause.words[head.at].bold)
            or (clause.opener in english.SUBORDINATORS and stated and not is_bold)
            or clause.opener in ("whether", "who")
            or any(word.key in english.REPORTING for word in lead[: max(0, end - 1)] if stated)
            or (clause.opener in english.CONDITIONS - {"otherwise"} and stated and not buried)
            or (not is_notice and (clause in self.put_off or _is_at_another_time(clause, head)))
            or [word.key for word in lead[-1:]] == ["no"]
        )
        # `You leave me alone and I kill the Crow` is an offer.
        is_an_offer = voice is Voice.FIRST and not clause.words[head.at].bold and _has_terms(clause)
        is_a_wish = clause.has(("want", "wanna")) and holds(clause.sentence.keys, ["but"])
        hedged = (
            is_an_offer or is_a_wish or any(word.key in english.HEDGES for word in clause.words)
        )
        return Stance(voice, dismissed, buried, hedged)

    def _is_advice(self, clause: Clause, head: Head) -> bool:
        """`Attack the Crow Bo`, when it is Bo's turn and not the author's."""
        if len(head.rest) < 3 or head.rest[-2].key in english.PREPOSITIONS or clause.row.marked:
            return False
        named = mention_at(head.rest, len(head.rest) - 1, self.vocabulary.players)
        return named is not None and named.values == self.vocabulary.awaited != [
            self.vocabulary.book.seat
        ]

    def _is_asked_of_another(self, lead: Sequence[Word]) -> bool:
        """`I need Bo to`."""
        last = len(lead) - 1
        return bool(lead) and (
            lead[last].key in english.OTHER_PEOPLE or self._person(lead, last) is Voice.OTHER
        )


def _has_terms(clause: Clause) -> bool:
    """Its sentence gives the other party something to do."""
    remarks = english.DESCRIBING | english.IDLE_FORMS - {"leave"}
    yours = (c for c in clause.sentence.clauses if c.words[0].key == "you" and len(c.words) > 2)
    return clause.opener != "so" and any(not other.has(remarks) for other in yours)


def _first_word(words: Sequence[Word]) -> int:
    return next((n for n, word in enumerate(words) if word.key not in english.FILLERS), len(words))


def _is_at_another_time(clause: Clause, head: Head) -> bool:
    """The `later` of `take the Wand to sell later` is not about the taking."""
    words = clause.words
    for at in range(head.at + 2, len(words) - 1):
        purpose = words[at + 1]
        if words[at].key == "to" and purpose.text.islower() and not purpose.is_small:
            return holds(spaced(words[:at]), english.OTHER_TIMES)
    return clause.has(english.OTHER_TIMES)


def _muses(words: Sequence[Word]) -> bool:
    return any(
        word.key in english.NEGATIONS | english.MUSING and not word.is_name for word in words
    )


def _without_carried(words: Sequence[Word]) -> Sequence[Word]:
    """In `takes a swing` and `uses the Hare's Overdrive`, the verb is not buried."""
    end = len(words)
    while end and (words[end - 1].key in english.DETERMINERS or words[end - 1].owns):
        end -= 1
    is_carried = end and words[end - 1].key in english.CARRIERS | english.INSTRUMENTS
    is_own = not end and words and words[0].key == "my"
    return words[: end - 1] if is_carried else () if is_own else words


def _unstated_voice(head: Head, lead: Sequence[Word], buried: bool) -> Voice:
    """With no subject, `attacks the Imp` is an emote, and `attack the Imp` an order."""
    if buried and any(word.key == "gonna" for word in lead[:2]):
        return Voice.FIRST
    if buried:
        first = lead[0]
        is_a_verb = first.key.endswith("s") and not (first.owns or first.is_name)
        return (
            Voice.STORY if is_a_verb and first.key not in english.FUNCTION_WORDS else Voice.UNKNOWN
        )
    tells = head.form in (Form.THIRD, Form.PAST) or any(w.key in ("uses", "casts") for w in lead)
    return Voice.STORY if tells else Voice.ORDER
