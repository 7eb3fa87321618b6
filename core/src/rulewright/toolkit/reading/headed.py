"""A clause with a verb, or with the name of a skill."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...kernel.action import slots_of
from ...kernel.errors import Unclear
from . import english
from .clauses import Clause, Word, holds, words_in
from .drafts import Draft, is_a_target
from .heads import Head, heads_in
from .intents import Intent
from .mentions import mention_at
from .stance import Stance, Subjects, Voice
from .vocabulary import Sense, Vocabulary, name_slots, needs_parser
from .weights import Scale, Weight, is_marked

_MOST_CUTS = 8


class Reading(NamedTuple):
    intent: Intent
    rest: list[Word]
    """The end of the clause, from its next verb on."""
    taken: list[Clause]
    """The later clauses that are part of the action."""


class HeadedClauses:
    def __init__(self, vocabulary: Vocabulary, subjects: Subjects, *, is_short: bool) -> None:
        self.vocabulary, self.book, self.subjects = vocabulary, vocabulary.book, subjects
        self.is_short = is_short

    def read(self, clause: Clause, later: Sequence[Clause]) -> Reading | None:
        """By the first head that makes an action of it, or else by the weightiest."""
        best: Reading | None = None
        for head in heads_in(clause.words, self.vocabulary):
            found = self._read_head(clause, head, later)
            if found and (best is None or _rank(found.intent) > _rank(best.intent)):
                best = found
            if best and not best.intent.is_a_hint and not best.intent.draft.missing:
                break
        return best

    def _read_head(self, clause: Clause, head: Head, later: Sequence[Clause]) -> Reading | None:
        stance = self.subjects.stance(clause, head)
        if stance.voice is Voice.OTHER or stance.dismissed:
            return None
        taken: list[Clause] = []
        rest: list[Word] = []
        if needs_parser(head.senses[0].kind):
            draft, taken = self._parsed(clause, head, later)
            drafts = [draft]
        else:
            drafts, rest = self._filled(clause, head)
        weight, doubt = Scale(clause, head, stance, drafts[0]).weight(), head.slip
        if head.plain_slip and drafts[0].names:
            doubt = ""
        is_a_request = drafts[0].kind.secret and clause.words[0].key in ("can", "could", "may")
        if clause.asks and not (is_a_request and holds(clause.sentence.keys, ["please", "pls"])):
            weight = min(weight, self._weight_of_a_question(clause, head, drafts[0]))
            doubt = "It reads as a question."
        elif stance.hedged or _leaves_it_open(clause):
            doubt = "It leaves the choice open."
        if stance.voice is Voice.ORDER and not is_marked(clause, head):
            weight = min(weight, self._weight_of_an_order(clause, head, drafts[0]))
        is_secret = drafts[0].kind.secret and not self.book.post.private
        if (self.book.strict or is_secret) and not _is_set_off(clause, head, stance, drafts[0]):
            return None
        if weight is Weight.TALK:
            return None
        last = taken[-1].words[-1] if taken else clause.words[-len(rest) - 1]
        intent = Intent(
            drafts,
            clause,
            weight,
            clause.row.text[clause.words[0].start : last.end],
            marked=is_marked(clause, head),
            story=stance.voice is Voice.STORY,
            firm=head.firm,
            doubt=doubt,
            doubt_is_secret=bool(head.slip) and head.is_name,
            earlier=clause.words[: head.at],
        )
        return Reading(intent, rest, taken)

    def _weight_of_an_order(self, clause: Clause, head: Head, draft: Draft) -> Weight:
        """`Take the Wand, Bo` and `Go on, dodge. I dare you` may be said to somebody else."""
        last = clause.sentence.clauses[-1]
        is_a_call = last is not clause and len(last.words) == 1 and not last.opener
        called = mention_at(last.words, 0, self.vocabulary.players) if is_a_call else None
        is_whole = head.form is english.Form.PLAIN and not draft.open_slots
        if is_whole and called and self.book.seat not in called.values:
            return Weight.HINT
        is_a_taunt = any(other.has(["you"]) for other in self.subjects.clauses) or any(
            self.subjects.voice(other) is Voice.OTHER for other in clause.sentence.clauses
        )
        return Weight.LIKELY if is_a_taunt and not draft.named else Weight.SURE

    def _weight_of_a_question(self, clause: Clause, head: Head, draft: Draft) -> Weight:
        """`Block?` and `Could I roll Search, please?` may be meant. Other questions are talk."""
        keys = clause.sentence.keys
        if holds(keys, ("can", "could", "may")) and (
            holds(keys, ["please", "pls"]) or draft.kind.secret
        ):
            return Weight.HINT
        first, *others = clause.sentence.clauses
        is_bare = clause is first and not head.at and all(other.opener == "or" for other in others)
        is_plain = draft.tidy and self.is_short and not clause.words[0].bold
        return Weight.HINT if is_bare and is_plain else Weight.TALK

    def _filled(self, clause: Clause, head: Head) -> tuple[list[Draft], list[Word]]:
        """The drafts that lack the fewest names, and the words that the first of them leaves."""
        filled = []
        later_words = [w for w in clause.sentence.words if w.start > clause.words[-1].start]
        for sense in (*self._skills_used(head), *head.senses):
            if not needs_parser(sense.kind):
                draft = Draft(sense.kind, self.vocabulary)
                rest = draft.take(head.rest)
                draft.take(words_in(sense.arguments))
                draft.look_for_flags(later_words)
                filled.append((draft, rest))
        filled.sort(key=lambda pair: (len(pair[0].missing), pair[0].has_a_slip))
        best, rest = filled[0]
        if head.is_name and len(rest) == len(head.rest):
            rest = []  # The name was not taken, and must not be read again.
        # The verb's own sense comes first, unless the names are only another sense's.
        half_named = (draft.kind for draft, _ in filled if draft.names and draft.missing)
        kind, literal, _ = head.senses[0]
        own = kind if literal and (not best.names or kind in half_named) else None
        drafts = [d for d, _ in filled if len(d.missing) == len(best.missing) or d.kind is own]
        return sorted(drafts, key=lambda draft: draft.kind is not own), rest

    def _skills_used(self, head: Head) -> Iterator[Sense]:
        """`Attack Bo with Slash` and `lobs a Firecracker at Bo` are uses of those skills."""
        own = head.senses[0].kind
        lists = [self.vocabulary.names(own, s) for s in name_slots(own) if not is_a_target(s)]
        for kind, names in () if head.is_name else self.vocabulary.verbless:
            if any(issubclass(sense.kind, kind) for sense in head.senses):
                continue
            for at in range(len(head.rest)):
                before = [
                    word.key for word in head.rest[:at] if word.key not in english.DETERMINERS
                ]
                is_a_means = bool(before) and before[-1] in english.INSTRUMENTS
                is_its_object = not before and not head.firm and head.rest[at].is_name
                skill = mention_at(head.rest, at, names) if is_a_means or is_its_object else None
                if skill and not any(mention_at(head.rest, at, other) for other in lists):
                    yield Sense(kind, literal=False)

    def _parsed(
        self, clause: Clause, head: Head, later: Sequence[Clause]
    ) -> tuple[Draft, list[Clause]]:
        """The longest run of the line that the parser takes, and the clauses in it."""
        sense, text = head.senses[0], clause.row.text
        kinds = [kind for kind in self.vocabulary.kinds if kind.verb == sense.kind.verb]
        same_row = [other for other in later if other.row is clause.row]
        start = head.rest[0].start - len(head.rest[0].gap) if head.rest else clause.words[-1].end
        chatter = [
            word.start for word in head.rest[1:] if word.key in english.FILLERS | {"for", "to"}
        ]
        ends = [len(text), *(c.words[-1].end for c in reversed([clause, *same_row])), *chatter[:1]]
        draft = Draft(sense.kind, self.vocabulary)
        for end in ends[:1] + ends[1:][-_MOST_CUTS:]:
            words = f"{sense.kind.verb} {text[start:end].strip()} {sense.arguments}"
            try:
                draft.parsed = self.book.parse(kinds, words.strip())
            except Unclear as unclear:
                draft.doubt = draft.doubt or unclear.reason
                continue
            # What is cut off must be only chatter. Free text has none.
            cut_off = [word for word in clause.sentence.words if word.start >= end]
            is_free = any(slot.free_text and slot.required for slot in slots_of(sense.kind))
            if not any(is_free or word.is_name or word.key[0].isdigit() for word in cut_off):
                draft.doubt = ""
            return draft, [other for other in same_row if other.words[0].start < end]
        draft.take(head.rest)
        return draft, []


def _leaves_it_open(clause: Clause) -> bool:
    """`Attack one of them`, `attack a rat, whichever is nearer`."""
    return clause.has(english.OPEN_CHOICES) or holds(clause.sentence.keys, ["whichever", "whoever"])


def _rank(intent: Intent) -> tuple[Weight, bool]:
    return intent.weight, not intent.draft.missing


def _is_set_off(clause: Clause, head: Head, stance: Stance, draft: Draft) -> bool:
    """Whether it is the game's own verb, in bold or after a label, with nothing else."""
    if not head.senses[0].literal or stance.buried or clause.asks:
        return False
    is_whole = not draft.missing and not any(word.bold for word in draft.strays)
    return clause.row.marked or (clause.words[head.at].bold and is_whole)
