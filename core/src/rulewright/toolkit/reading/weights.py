"""How much the way in which something is written says that it is an action."""

from enum import IntEnum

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


def is_marked(clause: Clause, head: Head) -> bool:
    """Whether it is in bold, after a label or in a command."""
    word = clause.words[head.at]
    return clause.row.marked or word.bold or any(word.bold for word in head.rest[:3])


def weigh(clause: Clause, head: Head, stance: Stance, draft: Draft) -> Weight:
    if (
        stance.voice is Voice.OTHER
        or stance.dismissed
        or _is_talked_about(clause, head, stance, draft)
    ):
        return Weight.TALK
    typed = [mention.typed.lower() for names in draft.names.values() for mention in names]
    if typed == ["me"] and not head.firm:
        return Weight.TALK
    if head.is_name:
        weight = _of_a_skill(clause, head, stance, draft)
    elif _has_its_names(draft):
        weight = _of_a_verb_with_names(clause, head, stance, draft)
    elif draft.missing or draft.unknown:
        weight = _of_a_verb_that_lacks_a_name(clause, head, stance, draft)
    else:
        weight = _of_a_bare_verb(clause, head, stance, draft)
    was_used = any(word.key in ("used", "activated", "popped") for word in clause.words[: head.at])
    recounts = (head.form is Form.PAST or was_used) and stance.voice is not Voice.STORY
    if (recounts and not is_marked(clause, head)) or stance.hedged:
        return min(weight, Weight.HINT if draft.named or stance.hedged else Weight.TALK)
    return weight


def _has_its_names(draft: Draft) -> bool:
    lacking = [slot for slot in draft.missing if slot is not draft.pronoun]
    return not lacking and (draft.named or bool(draft.missing))


def _is_talked_about(clause: Clause, head: Head, stance: Stance, draft: Draft) -> bool:
    """`Blocking is for cowards`, `that last attack`, `good at dodging`."""
    before = clause.words[head.at - 1] if head.at else None
    if stance.voice in (Voice.ORDER, Voice.UNKNOWN) and not draft.parsed:
        following = (word.key for word in head.rest if not word.is_name)
        first = next((key for key in following if key not in english.PREPOSITIONS), "")
        strays = [word.key for word in draft.strays[:3]]
        if not english.STATEMENT_VERBS.isdisjoint([first, *strays]):
            return first != "is" or not _is_announced(clause, head, draft)
    if before is None or head.is_name or not stance.buried or clause.words[head.at].bold:
        return False
    return before.owns or before.key in english.DETERMINERS | english.PREPOSITIONS - {"to"}


def _is_announced(clause: Clause, head: Head, draft: Draft) -> bool:
    """`My target is Bo`, `tonight's kill is Bo`."""
    return not head.is_name and head.form is Form.PLAIN and bool(draft.names) and not draft.strays


def _of_a_skill(clause: Clause, head: Head, stance: Stance, draft: Draft) -> Weight:
    is_aimed = draft.size > 1 or bool(draft.pronoun)
    marked = is_marked(clause, head)
    if not head.firm:
        is_alone = len(clause.sentence.clauses) == 1 and (marked or (draft.size and head.slip))
        is_own = stance.voice in (Voice.ORDER, Voice.FIRST) and not stance.buried
        return Weight.LIKELY if is_own and draft.tidy and (is_aimed or is_alone) else Weight.TALK
    if stance.buried:
        lead = [word.key for word in clause.words[: head.at]]
        is_wielded = not (english.CARRIERS | english.INSTRUMENTS).isdisjoint(lead[-2:])
        if marked and (is_aimed or is_wielded or clause.row.marked):
            return Weight.SURE
        if stance.voice is Voice.UNKNOWN or not english.IDLE_FORMS.isdisjoint(lead):
            return Weight.HINT if marked or (is_aimed and draft.tidy) else Weight.TALK
        return Weight.LIKELY if is_aimed or is_wielded else Weight.HINT
    if is_aimed or draft.unknown or not _strays(draft, marked and not _runs_on(head)):
        return Weight.SURE
    has_a_subject = stance.voice is not Voice.ORDER or head.at > 0
    return Weight.LIKELY if has_a_subject else Weight.HINT


def _runs_on(head: Head) -> bool:
    """Plain words follow a bold name, as in `**Fire gel** burns`."""
    return len(head.rest) > 1 and not head.rest[1].bold


def _strays(draft: Draft, bold_only: bool) -> bool:
    return any(word.bold or not bold_only for word in draft.strays)


def _of_a_verb_with_names(clause: Clause, head: Head, stance: Stance, draft: Draft) -> Weight:
    is_direct = not draft.strays_before
    if head.slip:
        return Weight.LIKELY if draft.tidy and not stance.buried else Weight.TALK
    if not draft.named and not head.firm:
        # Only a pronoun: `take that`, `hit him`.
        is_own = stance.voice is not Voice.UNKNOWN and not stance.buried
        return Weight.LIKELY if is_own and not draft.strays else Weight.TALK
    if is_marked(clause, head) and (head.firm or is_direct):
        return Weight.SURE
    if stance.voice is Voice.UNKNOWN:
        return Weight.HINT if head.firm or is_direct else Weight.TALK
    if stance.buried:
        after_to = clause.words[head.at - 1].key == "to"
        return Weight.LIKELY if after_to and is_direct else Weight.HINT
    if head.firm:
        return Weight.SURE if is_direct or stance.voice is not Voice.STORY else Weight.LIKELY
    if not is_direct:
        return Weight.HINT
    # `Kestrel shoots Bo a look`.
    return (
        Weight.HINT
        if stance.voice is Voice.STORY and _has_two_objects(head, draft)
        else Weight.LIKELY
    )


def _has_two_objects(head: Head, draft: Draft) -> bool:
    if not draft.strays or draft.strays[0] not in head.rest:
        return False
    before = head.rest[head.rest.index(draft.strays[0]) - 1]
    return before.key in ("a", "an")


def _of_a_verb_that_lacks_a_name(
    clause: Clause, head: Head, stance: Stance, draft: Draft
) -> Weight:
    keys = {word.key for word in head.rest}
    is_vague = clause.has([*english.OPEN_CHOICES, "something", "someone"])
    marked = is_marked(clause, head)
    if head.slip or stance.voice is Voice.UNKNOWN or (stance.buried and not marked):
        return Weight.TALK
    if needs_parser(draft.kind) and not marked:
        is_meant = draft.names or (stance.voice is Voice.FIRST and head.firm)
        return Weight.HINT if is_meant else Weight.TALK
    if [word.key for word in head.rest[:1]] == ["that"] and draft.strays and not marked:
        return Weight.TALK
    if head.firm:
        if stance.voice is Voice.STORY and not marked and draft.strays and not draft.names:
            return Weight.HINT if head.rest[0].key == "the" else Weight.TALK
        if head.form is Form.GERUND and head.at and stance.voice is Voice.ORDER and not marked:
            return Weight.TALK
        is_plain = stance.voice is not Voice.STORY
        return Weight.SURE if marked or (is_plain and head.form is Form.PLAIN) else Weight.HINT
    if is_vague and stance.voice is Voice.FIRST and not head.everyday:
        return Weight.SURE
    if head.everyday:
        is_named = draft.named or any(word.text[0].isupper() for word in draft.strays)
        has_a_subject = stance.voice is Voice.FIRST and head.senses[0].literal
        if marked and head.senses[0].literal:
            return Weight.SURE if stance.voice is Voice.ORDER or is_named else Weight.HINT
        aimed = bool(head.rest) and head.rest[0].key in english.AIMS
        if aimed and draft.unknown[:1].isupper() and stance.voice is not Voice.STORY:
            return Weight.SURE
        return (
            Weight.HINT
            if is_vague or has_a_subject or (draft.names and draft.tidy)
            else Weight.TALK
        )
    is_aimed = not keys.isdisjoint(english.AIMS) or not draft.strays
    if stance.voice is Voice.STORY or "me" in keys:
        return Weight.HINT if marked or (is_aimed and "me" not in keys) else Weight.TALK
    return Weight.HINT


def _of_a_bare_verb(clause: Clause, head: Head, stance: Stance, draft: Draft) -> Weight:
    marked = is_marked(clause, head)
    is_alone = len(clause.sentence.clauses) == 1
    is_tidy = draft.tidy or (marked and not head.everyday and not _strays(draft, bold_only=True))
    if draft.kind.verb in draft.vocabulary.book.notices:
        is_tidy = not draft.strays and [word.key for word in head.rest[:1]] != ["from"]
    if head.slip:
        return (
            Weight.LIKELY if draft.tidy and is_alone and clause.row.under_heading else Weight.TALK
        )
    if stance.buried or stance.voice is Voice.UNKNOWN:
        if marked and head.firm:
            return Weight.LIKELY if clause.words[head.at - 1].key == "to" else Weight.HINT
        ends_there = not head.rest and head.form is Form.PLAIN
        is_own = stance.voice is Voice.FIRST or (
            head.firm and (stance.voice is Voice.STORY or ends_there)
        )
        return Weight.HINT if is_own and not draft.strays and not head.everyday else Weight.TALK
    if head.firm:
        if stance.voice is Voice.STORY and not marked:
            if not draft.strays:
                return Weight.LIKELY
            is_a_blow = any(
                word.key in english.BLOWS or word.is_name or word.owns for word in head.rest
            )
            return (
                Weight.HINT
                if is_a_blow or head.rest[0].key not in english.DETERMINERS
                else Weight.TALK
            )
        if not draft.strays or is_tidy or (marked and clause.words[head.at].bold):
            return Weight.SURE
        return Weight.LIKELY if stance.voice is Voice.FIRST else Weight.HINT
    if not is_tidy:
        is_meant = (
            marked or not head.everyday or (head.senses[0].literal and stance.voice is Voice.FIRST)
        )
        is_told = stance.voice is Voice.STORY and not marked and head.everyday
        return (
            Weight.HINT
            if is_meant and not is_told and (marked or not draft.strays)
            else Weight.TALK
        )
    if head.senses[0].literal:
        is_bare_order = stance.voice is Voice.ORDER and not (is_alone or marked)
        if is_bare_order and _is_an_interjection(head):
            return Weight.TALK
        return Weight.LIKELY if stance.voice is Voice.STORY or is_bare_order else Weight.SURE
    if head.everyday and stance.voice in (Voice.ORDER, Voice.STORY) and not clause.row.marked:
        # `**Run!**` may be a cry, and `Kestrel waits` a pause.
        if stance.voice is Voice.STORY:
            return Weight.LIKELY if marked else Weight.TALK
        is_its_row = is_alone and len(clause.row.source.split()) <= len(clause.words) + 1
        return Weight.LIKELY if is_its_row else Weight.HINT if marked else Weight.TALK
    return Weight.SURE if marked and not head.everyday else Weight.LIKELY


def _is_an_interjection(head: Head) -> bool:
    """`Wait, what?`, `Next time, Baron!`"""
    return head.senses[0].kind.verb in ("wait", "next", "back", "go", "look", "stop", "nothing")
