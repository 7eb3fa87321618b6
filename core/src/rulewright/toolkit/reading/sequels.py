"""A clause that belongs to an action before it: a target, one more of a list, or a new name."""

from dataclasses import replace

from . import english
from .clauses import Clause, Word
from .drafts import Draft
from .heads import head_at, heads_in
from .intents import Intent
from .vocabulary import name_slots
from .weights import Weight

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
        if intent.awaits_a_name and not intent.draft.missing:
            intent.weight = max(intent.weight, Weight.LIKELY)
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
    return has_a_verb or clause.has(english.VAGUE) or one_more(clause, intent) is not None


def _may_go_on(clause: Clause, intent: Intent) -> bool:
    head = head_at(clause.words, 0, intent.draft.vocabulary)
    if head and (intent.clause.row.heading if head.is_name else not clause.words[0].is_name):
        return False
    if clause.sentence is intent.clause.sentence:
        return True
    is_far = clause.row.after_gap and clause.row is not intent.clause.row
    return clause.is_a_fragment and (not is_far or bool(intent.draft.missing))


def one_more(clause: Clause, intent: Intent) -> Intent | None:
    """`Play Wasp, Nun and Tea`: the verb holds for each."""
    vocabulary = intent.draft.vocabulary
    is_listed = clause.row.bulleted and intent.marked and not intent.clause.row.bulleted
    if not (clause.sentence is intent.clause.sentence or is_listed) or clause.opener == "then":
        return None
    head = head_at(clause.words, 0, vocabulary)
    is_addressed = not clause.opener and vocabulary.players.exact(clause.words[0].text)
    if intent.draft.missing or is_addressed or (head and not head.is_name):
        return None
    filled = (Draft(draft.kind, vocabulary).with_all_of(clause.words) for draft in intent.drafts)
    drafts = [draft for draft in filled if draft and draft.names and not draft.missing]
    if not drafts or (drafts[0].has_a_slip and not clause.opener):
        return None
    return replace(intent, drafts=drafts, clause=clause, text=clause.text, earlier=())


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
