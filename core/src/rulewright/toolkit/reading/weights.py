"""How much the way in which something is written says that it is an action.

Each rule has an example of what it is for. The first rule that fits decides.
"""

from enum import IntEnum
from itertools import pairwise

from . import english
from .clauses import Clause
from .drafts import Draft
from .english import Form
from .heads import Head
from .stance import Stance, Voice
from .vocabulary import needs_parser


class Weight(IntEnum):
    TALK = 0
    HINT = 1
    """It is put before the GM, if the rules allow it."""
    LIKELY = 2
    """It is applied, if the rules allow it."""
    SURE = 3
    """It is an action, even if the rules refuse it."""


TALK, HINT, LIKELY, SURE = Weight


def is_marked(clause: Clause, head: Head) -> bool:
    """Whether it is in bold, after a label or in a command."""
    words = (clause.words[head.at], *head.rest[:3])
    return clause.row.marked or any(word.bold for word in words)


class Scale:
    def __init__(self, clause: Clause, head: Head, stance: Stance, draft: Draft) -> None:
        self.clause, self.head, self.draft = clause, head, draft
        self.hedged = stance.hedged
        self.marked = is_marked(clause, head)
        self.bold = clause.words[head.at].bold
        self.literal = head.senses[0].literal
        self.order = stance.voice is Voice.ORDER
        self.first_person = stance.voice is Voice.FIRST
        self.story = stance.voice is Voice.STORY
        self.no_subject = stance.voice is Voice.UNKNOWN
        self.buried = stance.buried or (self.no_subject and head.at > 0)
        self.is_alone = len(clause.sentence.clauses) == 1
        self.lead = [word.key for word in clause.words[: head.at]]
        self.before = self.lead[-1] if self.lead else ""
        self.after = head.rest[0].key if head.rest else ""

    def weight(self) -> Weight:
        head, draft = self.head, self.draft
        if self._is_talked_about():
            return TALK
        is_aimed_at_me = [mention.typed.lower() for mention in draft.mentions] == ["me"]
        if is_aimed_at_me and (self.story or not head.firm):
            return TALK  # hit me; he attacks me
        if head.is_name:
            weight = self._skill() if head.firm else self._skill_for_short()
        elif (draft.named or draft.missing) and draft.has_its_pronouns:
            weight = self._verb_with_names()
        elif draft.missing or draft.unknown:
            weight = self._verb_that_lacks_a_name()
        else:
            weight = self._bare_verb()
        if self.hedged:
            return min(weight, HINT)  # maybe I block
        is_past = head.form is Form.PAST or not english.PAST_CARRIERS.isdisjoint(self.lead)
        if is_past and not self.marked:
            return min(
                weight, HINT if draft.named or (self.story and self.lead) else TALK
            )  # I attacked the Imp
        strays_after = len(draft.strays) - draft.strays_before
        is_loose = strays_after > 1 or (strays_after and draft.strays_before)
        if draft.names and is_loose and not self.marked and not self.story:
            return min(weight, HINT)  # watch Bo flip scum; protect the man Bo voted for
        if self._is_about_real_life():
            return min(weight, HINT)  # I head back to bed
        if self.clause.words[head.at].key in english.VAGUE_VERBS and not draft.named:
            return min(weight, HINT)  # I defend
        return weight

    def _is_about_real_life(self) -> bool:
        draft = self.draft
        is_named = any(m.typed.lower() not in english.FUNCTION_WORDS for m in draft.mentions)
        is_a_notice = draft.kind.verb in draft.vocabulary.book.notices
        is_in_the_game = is_named or is_a_notice or self.marked or self.story or draft.parsed
        return not is_in_the_game and self.clause.has(english.REAL_LIFE)

    def _is_talked_about(self) -> bool:
        head, draft = self.head, self.draft
        if (self.order or self.no_subject) and not draft.parsed:
            following = [
                w.key for w in head.rest if not w.is_name and w.key not in english.PREPOSITIONS
            ]
            is_announced = (
                not head.is_name and head.form is Form.PLAIN and draft.names and draft.tidy
            )
            says = [*following[:1], *(word.key for word in draft.strays[:3])]
            if not english.STATEMENT_VERBS.isdisjoint(says):
                return not is_announced  # blocking is for cowards; but: my target is Bo
        if not self.buried or self.bold:
            return False
        if self.clause.words[head.at - 1].owns or self.before in english.POINTING:
            return not self.clause.row.marked  # that attack; Bo's Lunge; nice dodge
        is_a_noun = self.before in english.DETERMINERS | english.PREPOSITIONS - {"to"}
        is_whole = draft.tidy and (self.after in english.AIMS or (head.firm and not head.rest))
        return is_a_noun and not head.is_name and not is_whole  # but: the kill on Bo

    def _skill(self) -> Weight:
        draft = self.draft
        is_aimed = draft.size > 1 or bool(draft.pronoun)
        if self.buried:
            is_wielded = not (english.CARRIERS | english.INSTRUMENTS).isdisjoint(self.lead[-2:])
            is_idle = not (english.IDLE_FORMS | english.DESCRIBING).isdisjoint(self.lead)
            if not is_idle and not self.no_subject:
                return LIKELY if is_aimed or is_wielded else HINT  # he sends a Lance at Bo
            if self.marked or is_aimed:
                return HINT  # a Cinder Lance streaks toward the Imp
            return HINT if draft.tidy and not is_idle else TALK  # I have a Vita capsule
        # In `**Fire gel** burns`, the bold name is only the sentence's subject.
        is_set_off = self.marked and all(word.bold for word in self.head.rest[1:2])
        strays = [word for word in draft.strays if word.bold or not is_set_off]
        if is_aimed or draft.unknown or not strays:
            return SURE  # Undertow on Bo
        return HINT if self.order and not self.lead else LIKELY

    def _skill_for_short(self) -> Weight:
        if self.buried or self.story or not self.draft.tidy:
            return TALK
        if self.draft.size > 1 or (self.is_alone and (self.marked or self.head.slip)):
            return LIKELY  # Lance on Bo; compund interest
        is_in_a_list = any(
            clause.opener in ("and", "then") for clause in self.clause.sentence.clauses
        )
        return HINT if is_in_a_list else TALK  # mist, then Oar Rap on Bo

    def _verb_with_names(self) -> Weight:
        head, draft = self.head, self.draft
        is_direct = not draft.strays_before
        if not draft.named and not head.firm:
            return TALK if self.buried or draft.strays else LIKELY  # hit him
        if self.marked and (head.firm or is_direct):
            return SURE
        if self.no_subject:
            return HINT if head.firm or is_direct else TALK  # her blade cuts the Imp
        if self.buried:
            return LIKELY if self.before == "to" and is_direct else HINT  # I turn to attack Bo
        if head.firm:
            return LIKELY if self.story and not is_direct else SURE
        if not is_direct or (self.story and self._has_a_second_object()):
            return HINT  # I take a step toward the Wand; Kestrel shoots Bo a look
        return LIKELY

    def _has_a_second_object(self) -> bool:
        rest, strays = self.head.rest, self.draft.strays[:1]
        return any(a.key in ("a", "an") and b in strays for a, b in pairwise(rest))

    def _verb_that_lacks_a_name(self) -> Weight:
        head, draft = self.head, self.draft
        if head.slip or self.no_subject or (self.buried and not self.marked):
            return HINT if head.firm and not head.rest and self.first_person else TALK
        if not self.marked and self.after == "that" and draft.strays:
            return TALK  # I vote that we calm down
        if not self.marked and needs_parser(draft.kind):
            return HINT if draft.names or (self.first_person and head.firm) else TALK  # roll on
        if head.firm:
            if self.marked or (head.form is Form.PLAIN and not self.story):
                return SURE  # attack the big one
            if self.story and draft.strays and not draft.names:
                return HINT if self.after == "the" else TALK  # Kestrel attacks her dinner
            return TALK if self.order and self.lead else HINT  # first time playing
        is_vague = self.clause.has([*english.OPEN_CHOICES, "something", "someone", "somewhere"])
        if head.everyday:
            return self._everyday_verb_that_lacks_a_name(is_vague=is_vague)
        if is_vague:
            return SURE  # I shoot whoever moves
        keys = {word.key for word in head.rest}
        is_aimed = not keys.isdisjoint(english.AIMS) or not draft.strays
        if not self.marked and ("me" in keys or (self.story and not is_aimed)):
            return TALK  # Kestrel swings her legs
        return HINT

    def _everyday_verb_that_lacks_a_name(self, *, is_vague: bool) -> Weight:
        draft = self.draft
        if self.marked and self.literal:
            return SURE if self.order or draft.named else HINT  # **Move sideways**
        if self.after in english.AIMS and draft.unknown[:1].isupper() and not self.story:
            return SURE  # go to Narnia
        if self.literal and draft.names and draft.tidy and not self.story:
            return LIKELY  # give the Tea, and the Rope to Bo
        is_meant = is_vague or (self.first_person and self.literal) or (draft.names and draft.tidy)
        return HINT if is_meant else TALK  # take care

    def _bare_verb(self) -> Weight:
        head, draft = self.head, self.draft
        if head.slip:
            is_in_place = (
                draft.tidy
                and self.is_alone
                and (self.clause.row.under_heading or len(self.clause.row.source.split()) == 1)
            )
            return LIKELY if is_in_place else TALK  # blcok
        if self.buried:
            ends_there = (
                head.firm and head.form is Form.PLAIN and all(w.is_small for w in head.rest)
            )
            is_own = self.first_person or (self.story and head.firm) or ends_there
            return HINT if is_own and not draft.strays and not head.everyday else TALK
        return self._firm_bare_verb() if head.firm else self._loose_bare_verb()

    def _firm_bare_verb(self) -> Weight:
        if not self.story or self.marked:
            if not self.draft.strays or (self.marked and self.bold):
                return SURE  # block with my shield
            is_announced = self.head.form is Form.GERUND and all(
                w.is_name for w in self.draft.strays
            )
            return LIKELY if self.first_person or is_announced else HINT
        is_at_a_blow = any(w.key in english.BLOWS or w.is_name or w.owns for w in self.head.rest)
        if not self.draft.strays or is_at_a_blow:
            return LIKELY  # Marrow blocks the blow
        return TALK if self.after in english.DETERMINERS else HINT  # Kestrel wipes her brow

    def _loose_bare_verb(self) -> Weight:
        head, draft, row = self.head, self.draft, self.clause.row
        is_tidy = draft.tidy
        if draft.kind.verb in draft.vocabulary.book.notices:
            is_tidy = self.after in english.HOW_LONG or (draft.tidy and self.after != "from")
        elif self.marked and not head.everyday:
            is_tidy = not any(word.bold for word in draft.strays)
        if not is_tidy:
            is_meant = not head.everyday or (self.literal and self.first_person)
            return HINT if self.marked or (is_meant and not draft.strays) else TALK
        if self.literal:
            is_in_a_sentence = self.order and not (self.is_alone or self.marked)
            if is_in_a_sentence and draft.kind.verb in english.INTERJECTIONS:
                return TALK  # wait, what?
            return LIKELY if self.story or is_in_a_sentence else SURE  # pass
        if not head.everyday:
            return SURE if self.marked or self.first_person else LIKELY  # holstering
        is_all = self.is_alone and len(row.source.split()) <= len(self.clause.words) + 1
        if self.first_person or row.marked or (is_all and not self.story):
            return LIKELY  # I run; Run!
        return HINT if self.marked else TALK  # He points. **Run!** I will hold them.
