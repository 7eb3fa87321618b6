"""Going through a post's clauses for all that its author may mean to do."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from . import english, lists, sequels
from .clauses import Clause, Word, holds
from .headed import HeadedClauses
from .intents import Intent
from .stance import Subjects
from .verbless import VerblessClauses
from .vocabulary import Vocabulary
from .weights import Weight

MOST_INTENTS = 20
_SENTENCES_IN_A_SHORT_POST = 3
_CONDITION = "It has a condition."
_CHOICE = "It gives a choice."


class Finder:
    def __init__(self, clauses: Sequence[Clause], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.subjects = Subjects(clauses, vocabulary)
        is_short = len({clause.sentence for clause in clauses}) <= _SENTENCES_IN_A_SHORT_POST
        self.headed = HeadedClauses(vocabulary, self.subjects, is_short=is_short)
        self.verbless = VerblessClauses(vocabulary, self.subjects, is_short=is_short)
        self.queue = deque(clauses)
        self.intents: list[Intent] = []
        self.unread: list[Clause] = []
        self.earlier: list[Word] = []
        self.open: Intent | None = None
        """The intent that the clause before this one belongs to."""
        self.corrects = self.replaces = False
        self.doubt = ""
        """One that hangs over the whole post."""
        self.edit_doubt = ""
        """A correction has not yet said what it changes."""

    def find(self) -> list[Intent]:
        while self.queue and len(self.intents) < MOST_INTENTS:
            clause, count = self.queue.popleft(), len(self.intents)
            self._note_correction(clause)
            if not (
                self._as_a_new_name(clause) or self._as_a_sequel(clause) or self._by_itself(clause)
            ):
                self.open = None
                self.unread.append(clause)
            self._note_condition(clause, self.intents[count:])
            self.earlier += clause.words
        self.doubt = (
            "The post has too many actions." if self.queue else self.doubt or self.edit_doubt
        )
        return self.intents

    @property
    def last(self) -> Intent | None:
        return next((intent for intent in reversed(self.intents) if not intent.is_a_hint), None)

    def _add(self, intent: Intent) -> None:
        intent.earlier = [*self.earlier, *intent.earlier]
        if self.corrects and intent.is_a_hint and not intent.verbless:
            intent.weight = Weight.LIKELY
        if not intent.is_a_hint:
            adds = holds(intent.clause.sentence.keys, english.ADDITIONS)
            intent.corrects, intent.replaces = (
                self.corrects and not adds,
                self.replaces and not adds,
            )
            self._end_correction()
        if intent.clause.opener == "or" and self.intents:
            intent.doubt = _CHOICE
        self.intents.append(intent)
        self.open = intent

    def _by_itself(self, clause: Clause) -> bool:
        reading = self.headed.read(clause, self.queue)
        if reading is None or (reading.intent.is_a_hint and not reading.intent.draft.named):
            is_vague = reading is None or (
                reading.intent.draft.missing and not reading.intent.marked
            )
            intent = self.verbless.read(clause, self.last)
            if intent and (is_vague or not intent.is_a_hint):
                self._add(intent)
                return True
        if reading is None:
            return False
        intent, rest, taken = reading
        self._add(intent)
        if clause.has(["twice"]) and not intent.is_a_hint:
            self._add(replace(intent, clause=replace(clause, opener="then"), earlier=()))
        for other in taken:
            self.queue.remove(other)
        if rest:
            self.queue.appendleft(self.subjects.remainder(clause, rest))
        return True

    def _as_a_sequel(self, clause: Clause) -> bool:
        intent, last = self.open, self.last
        if not intent and last and (sequels.is_a_target_line(clause) or last.draft.missing):
            intent = last
        if (
            not intent
            or intent.draft.parsed
            or clause.opener not in ("", "and", "or", "plus", "then")
        ):
            return False
        if clause.is_a_courtesy or clause.has(english.OTHER_TIMES):
            return False
        if clause.asks and clause.opener != "or":
            return False
        if sequels.add_names(clause, intent):
            self.open, clause.row.used = intent, True
            return True
        if another := lists.one_more(clause, intent):
            self._add(another)
        return another is not None

    # Corrections, choices and conditions.

    def _note_correction(self, clause: Clause) -> None:
        if not self.last or (clause.asks and not clause.has(["edit"])):
            return
        is_a_no = len(clause.words) == 1 and clause.has(("no", "nope", "nah", "wait"))
        self.corrects = self.corrects or is_a_no or clause.has(english.CORRECTIONS)
        is_a_verb = clause.words[0].key in self.vocabulary.verbs.spellings
        retracts = clause.has(english.RETRACTIONS) and not is_a_verb
        retracts = retracts or (self.corrects and clause.has(english.DELAYS))
        first, *others = (word.key for word in clause.words)
        is_a_denial = first == "no" and " ".join(others) in self.vocabulary.verbs.spellings
        if retracts or (is_a_denial and clause is clause.sentence.clauses[0]):
            self.edit_doubt = "It seems to be taken back."
        self.replaces = self.replaces or retracts or clause.has(english.REPLACEMENTS)
        self.corrects = self.corrects or self.replaces

    def _end_correction(self) -> None:
        self.corrects, self.replaces, self.edit_doubt = False, False, ""

    def _as_a_new_name(self, clause: Clause) -> bool:
        last = self.last
        is_aside = clause.asks or clause.opener in english.SUBORDINATORS
        new = sequels.new_names(clause, last) if last and self.corrects and not is_aside else None
        if last is None or new is None:
            return False
        if new.tidy:
            sequels.rename(last, new)
            self._end_correction()
            self.open, clause.row.used = last, True
            return True
        is_another = any(v not in last.names for mention in new.mentions for v in mention.values)
        is_described = bool(new.strays) and new.strays[0].key in english.STATEMENT_VERBS
        if is_another and (self.replaces or not is_described):
            self.edit_doubt = "The edit may change it."
            ends_there = clause.text.endswith(new.mentions[-1].typed)
            if (self.replaces or ends_there) and not clause.has(
                english.NEGATIONS | english.DESCRIBING
            ):
                sequels.rename(last, new)
        return False

    def _note_condition(self, clause: Clause, found: Sequence[Intent]) -> None:
        sentence = clause.sentence
        if not sentence.is_conditional or clause.asks:
            return
        is_about_an_action = (
            clause.opener in ("unless", "otherwise")
            or len(sentence.clauses) == 1
            or self.corrects
            or any(i.clause.sentence is sentence and not i.verbless for i in self.intents)
        )
        if self.last and is_about_an_action and not holds(sentence.keys, english.OTHER_TIMES):
            self.doubt = _CONDITION
        for intent in found:
            intent.doubt = _CONDITION
