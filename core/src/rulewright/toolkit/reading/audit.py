"""A post is applied whole or not at all, so all that is left over in it must be only talk."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ...kernel.action import slots_of
from . import english
from .clauses import Clause, holds
from .finder import Finder
from .heads import heads_in
from .intents import Intent
from .matching import ENOUGH, best_match, may_be_an_order
from .mentions import mentions_in
from .rows import Row
from .settling import Outcome
from .stance import Voice
from .vocabulary import count_slot, name_slots


def audit(finder: Finder, outcome: Outcome) -> None:
    """Doubts a post with a clause that says more than the deeds do, and adds it to the guess."""
    leftovers = _Leftovers(finder, outcome)
    for intent in outcome.kept:
        if verb := leftovers.other_verb(intent):
            outcome.doubted(f'It is not clear what "{verb}" does.', public=False)
            outcome.is_whole = False
    for clause in leftovers.clauses:
        if leftovers.is_a_rival(clause):
            outcome.doubted("It gives a choice.", clause.row.source)
        elif leftovers.gives_another_time(clause):
            outcome.doubted("It may be for another time.", clause.row.source)
        elif leftovers.says_more(clause):
            outcome.doubted(f'It is not clear what "{clause.text}" does.', public=False)
            if outcome.stands:
                _, start = finder.subjects.subject(clause, clause.words[:-1])
                said = replace(clause, words=clause.words[start:])
                more = best_match([said], finder.subjects, least=ENOUGH, after=outcome.deeds)
                outcome.deeds = more or outcome.deeds


class _Leftovers:
    def __init__(self, finder: Finder, outcome: Outcome) -> None:
        self.finder, self.vocabulary = finder, finder.vocabulary
        self.kept = [intent.clause for intent in outcome.kept]
        edits = [n for n, intent in enumerate(finder.intents) if intent.corrects]
        told = [*outcome.kept, *finder.intents[: max(edits, default=0)]]
        """What an edit has replaced is accounted for too."""
        self.kinds = {draft.kind for intent in told for draft in intent.drafts}
        values = (value for deed in outcome.deeds for value in dict(deed.action).values())
        self.names = {name for intent in told for name in intent.names}
        self.names |= {value for value in values if isinstance(value, str)}
        read = {intent.clause for intent in told}
        self.dropped = {i.clause: i for i in finder.intents if i.clause not in read}
        self.clauses = [c for c in (*finder.unread, *self.dropped) if not c.row.heading]

    def _sides(self, clause: Clause) -> set[bool]:
        """For each action in its sentence, whether the clause comes after it."""
        beside = (other for other in self.kept if other.sentence is clause.sentence)
        return {other.words[0].start < clause.words[0].start for other in beside}

    def _new_names(self, clause: Clause) -> list[str]:
        mentions = mentions_in(clause.words, self.vocabulary.everything)
        named = (m for m in mentions if m.typed.lower() not in english.FUNCTION_WORDS)
        return [mention.values[0] for mention in named if self.names.isdisjoint(mention.values)]

    def is_a_rival(self, clause: Clause) -> bool:
        """`Attack Bo, or maybe Cy`."""
        is_hedged = clause.words[0].key in english.HEDGES
        lead = (word for word in clause.sentence.words if word.end < clause.words[0].start)
        if clause.opener == "or" and all(w.key in english.FILLERS | {"or"} for w in lead):
            return not clause.asks or len(clause.words) <= 3
        if (is_hedged or clause.opener == "or") and self._sides(clause):
            return any(heads_in(clause.words[:3], self.vocabulary)) or bool(self._new_names(clause))
        # `If he is dead, the Imp.`
        is_a_fallback = clause.sentence.is_conditional and clause.opener != "if" and not clause.asks
        is_bare = sum(not word.is_small for word in clause.words) <= 3
        return (is_hedged or is_a_fallback) and is_bare and bool(self._new_names(clause))

    def gives_another_time(self, clause: Clause) -> bool:
        """`Attack Bo when he comes near`, or an action under the line `Last round:`."""
        if clause.opener in ("when", "once") and True in self._sides(clause):
            return self.finder.subjects.voice(self.kept[-1]) is not Voice.STORY
        is_a_title = clause.row.source.endswith(":") and clause.row.number < self.kept[0].row.number
        return is_a_title and len(clause.sentence.words) <= 3 and clause.has(english.OTHER_TIMES)

    def other_verb(self, intent: Intent) -> str:
        """`She leads the Calf to the discard pile` is not surely a play."""
        words = [] if intent.firm or intent.draft.parsed else intent.text.split()
        unused = (kind for kind in self.vocabulary.kinds if kind not in self.kinds)
        verbs = {kind.verb for kind in unused if name_slots(kind)} - english.EVERYDAY_VERBS
        return next((word for word in words if word in verbs and word != "attack"), "")

    def says_more(self, clause: Clause) -> bool:
        nets = self._is_an_amount, self._is_one_of_a_list, self._is_another_deed, self._is_an_order
        return self._has_a_bold_verb(clause) or any(net(clause) for net in nets)

    def _has_a_bold_verb(self, clause: Clause) -> bool:
        """`He sits down to **Regen**`, whatever the grammar around it."""
        heads = heads_in([word for word in clause.words if word.bold], self.vocabulary)
        return any(h.firm and not h.at and h.senses[0].kind not in self.kinds for h in heads)

    def _is_an_order(self, clause: Clause) -> bool:
        """In a private message, a new name with a verb or with little else, whoever is to act."""
        is_talk = clause.asks or clause.is_a_courtesy or clause.has(english.NOT_NOW)
        if is_talk or not self.vocabulary.book.post.private:
            return False
        named = mentions_in([w for w in clause.words if not w.owns], self.vocabulary.players)
        known = {*self.names, self.vocabulary.book.seat}
        heads = heads_in(clause.words, self.vocabulary)
        has_a_verb = any(head.form is not english.Form.PAST and not head.slip for head in heads)
        is_bare = len(clause.words) <= 4 and not clause.has(english.DESCRIBING | english.PERSONS)
        is_thanked = holds(clause.sentence.keys, english.COURTESIES)
        is_alone = self._sides(clause) or (clause.is_a_fragment and not is_thanked)
        is_a_postscript = is_bare and is_alone and clause.place > self.kept[0].place
        return (has_a_verb or is_a_postscript) and any(known.isdisjoint(m.values) for m in named)

    def _is_one_of_a_list(self, clause: Clause) -> bool:
        """`2 Aim, 2 Luck` and `sell the Tea and the kettle`, where the last is no name."""
        first, sides = clause.words[0], self._sides(clause)
        is_a_remark = clause.asks or clause.has(english.STATEMENT_VERBS | english.TOTALS)
        if is_a_remark or len(clause.words) > 5:
            return False
        counts = any(map(count_slot, self.kinds))
        if counts and any(word.number for word in clause.words):
            is_a_sum = True not in sides and all(word.is_small for word in clause.words)
            return first.gap.endswith("+") or (bool(sides) and not is_a_sum)  # 5 points: 2 Aim
        is_a_noun = first.key in english.ARTICLES or (first.text.istitle() and not first.is_small)
        is_new = is_a_noun and not any(mentions_in(clause.words, self.vocabulary.everything))
        is_joined = (
            True in sides if clause.opener == "and" else len(sides) == 2 and not clause.opener
        )
        is_alike = first.bold == self.kept[-1].words[-1].bold and len(clause.words) <= 3
        return is_joined and is_alike and (counts or is_new)

    def _is_an_amount(self, clause: Clause) -> bool:
        """`She counts three slow seconds, then strikes`, where a verb takes seconds."""
        kinds = (kind for kind in self.vocabulary.kinds if kind not in self.kinds)
        counted = [
            (k.verb, s.name) for k in kinds for s in slots_of(k) if s.required and not s.pick
        ]
        has_a_unit = len(clause.words) > 2 and any(clause.has([unit]) for _, unit in counted)
        has_a_verb = any(clause.opening == verb for verb, _ in counted)
        is_counted = (has_a_unit or has_a_verb) and any(w.is_an_amount for w in clause.words)
        is_a_remark = clause.asks or clause.has(english.STATEMENT_VERBS)
        return is_counted and not is_a_remark and bool(self._sides(clause))

    def _is_another_deed(self, clause: Clause) -> bool:
        """It stands where one more action would, and has a verb or a thing that no deed has."""
        intent, voice = self.dropped.get(clause), self.finder.subjects.voice(clause)
        has_a_new_verb = intent and not intent.verbless and intent.draft.kind not in self.kinds
        if intent and has_a_new_verb and not (intent.is_a_hint or intent.story):
            return True
        if clause.opener == "then" and len(clause.words) <= 2 and self._new_names(clause):
            return True  # then the Imp
        is_bold = sum(word.bold for word in clause.words) > 1
        is_plain = is_bold or voice is not Voice.STORY
        follows = True in self._sides(clause) and (
            clause.opener in ("and", "then", "plus") or clause.words[0].key.isdigit()
        )
        is_added = holds(clause.sentence.keys, english.ONE_MORE) or clause.opener == "then"
        is_added = is_added or (clause.opening in english.INSTRUMENTS and len(clause.words) <= 5)
        is_in_place = follows or is_bold or (is_added and is_plain) or self._leads_up(clause, voice)
        if not is_in_place or not may_be_an_order(clause, self.finder.subjects):
            return False
        heads = heads_in(clause.words, self.vocabulary)
        verbs = {head.senses[0].kind for head in heads if head.firm or (follows and not head.at)}
        is_vague = follows and clause.has(english.VAGUE)
        has_a_thing = not all(map(self.vocabulary.people.exact, self._new_names(clause)))
        return has_a_thing or (is_plain and bool(has_a_new_verb or verbs - self.kinds or is_vague))

    def _leads_up(self, clause: Clause, voice: Voice | None) -> bool:
        """`Bow in hand, and sell the knife`."""
        after = (other for one, other in pairwise(clause.sentence.clauses) if one is clause)
        return not voice and any(c in self.kept and c.opener in ("and", "then") for c in after)


def look_for_unread_orders(rows: Sequence[Row], outcome: Outcome) -> None:
    """A line that is set off as an action must be read."""
    set_off = [row for row in rows if row.labelled or (row.command and outcome.kept)]
    for last, row in pairwise(rows):
        if last.used and not row.after_gap and (row.indented or (row.bulleted and last.bulleted)):
            set_off.append(row)
    for row in set_off:
        if row.text.strip() and not (row.used or row.listing or row.source.endswith("?")):
            outcome.doubted("This stands in an action's place, and is none.", row.source)
