"""A clause that belongs to an action before it: a target, or a new name."""

from dataclasses import replace

from . import english
from .clauses import Clause, Word
from .drafts import Draft
from .heads import head_at, heads_in
from .intents import Intent
from .lists import listed_drafts
from .vocabulary import count_slot, name_slots

_ROUND_A_NEW_NAME = frozenset(
    "make change changing changed switching i mean meant should no".split()
)


def is_a_target_line(clause: Clause) -> bool:
    first = clause.words[0]
    is_first = not any(map(str.isalnum, clause.row.text[: first.start]))
    return first.key in ("target", "targets", "targeting") or (first.aimed and is_first)


def add_names(clause: Clause, intent: Intent) -> bool:
    """`Brine Hex, Hound B`, and a target or a time on the line below."""
    if not is_a_target_line(clause) and not _may_go_on(clause, intent):
        return False
    longer = [draft.with_all_of(clause.words) for draft in intent.drafts]
    if any(new and new.size > old.size for new, old in zip(longer, intent.drafts, strict=True)):
        intent.drafts = [draft for draft in longer if draft]
    elif clause.words[0].key.startswith("target"):
        if longer[0] is None and intent.draft.open_slots:
            intent.draft.unknown = " ".join(word.text for word in clause.words[1:])
    elif longer[0] is None or _says_more(clause, intent):
        return False
    intent.text += f"\n{clause.text}"
    return True


def _says_more(clause: Clause, intent: Intent) -> bool:
    """Small words may make another action, as in `and 2 into HP`."""
    has_a_verb = any(heads_in(clause.words, intent.draft.vocabulary))
    is_counted = count_slot(intent.draft.kind) and any(word.is_an_amount for word in clause.words)
    is_listed = bool(listed_drafts(clause, intent))
    return bool(has_a_verb or is_counted or is_listed) or clause.has(english.VAGUE)


def _may_go_on(clause: Clause, intent: Intent) -> bool:
    head = head_at(clause.words, 0, intent.draft.vocabulary)
    if head and (intent.clause.row.heading if head.is_name else not clause.words[0].is_name):
        return False
    if clause.sentence is intent.clause.sentence:
        return True
    is_far = clause.row.after_gap and clause.row is not intent.clause.row
    return clause.is_a_fragment and (not is_far or bool(intent.draft.missing))


def new_names(clause: Clause, intent: Intent) -> Draft | None:
    """What `EDIT: make that the Leech` names, as a draft with nothing else in it."""
    vocabulary = intent.draft.vocabulary
    words = [word for word in clause.words if word.key not in _ROUND_A_NEW_NAME]
    if any(head.firm for head in heads_in(words, vocabulary)):
        return None
    for kind in (draft.kind for draft in intent.drafts):
        new = Draft(kind, vocabulary)
        new.take([Word("on", "on"), *words])
        if new.names and not new.has_a_slip:
            return new
    return None


def rename(intent: Intent, new: Draft) -> None:
    """A new target replaces all of the old one, such as a card and its owner."""
    drafts = [d for d in intent.drafts if new.names.keys() <= {s.name for s in name_slots(d.kind)}]
    intent.drafts = [_renamed(draft, new) for draft in drafts]


def _renamed(old: Draft, new: Draft) -> Draft:
    optional = {slot.name for slot in name_slots(old.kind) if not (slot.required or slot.keyword)}
    gone = set() if optional.isdisjoint(new.names) else optional
    kept = {name: mentions for name, mentions in old.names.items() if name not in gone}
    return replace(old, names=kept | new.names, unknown="", doubt=new.doubt)
