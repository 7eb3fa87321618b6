"""A clause that belongs to an action before it: a target, one more of a list, or a new name."""

from dataclasses import replace

from . import english
from .clauses import Clause, Word, holds
from .drafts import Draft, is_a_target
from .heads import head_at, heads_in
from .intents import Intent
from .mentions import mention_at
from .vocabulary import count_slot, name_slots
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
    is_counted = count_slot(intent.draft.kind) and any(word.is_an_amount for word in clause.words)
    is_listed = bool(_listed_drafts(clause, intent))
    return bool(has_a_verb or is_counted or is_listed) or clause.has(english.VAGUE)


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
    drafts = _listed_drafts(clause, intent)
    if not drafts:
        return None
    another = replace(intent, drafts=drafts, clause=clause, text=clause.text, earlier=())
    another.listed_after = [*intent.listed_after, intent]
    _share(another)
    is_joined = (
        another.shares_a_sentence(intent) or clause.row.bulleted or clause.has(["too", "also"])
    )
    if not is_joined and head_at(clause.words, 0, intent.draft.vocabulary):
        another.doubt = f'It does not say what is done with "{clause.text}".'
    return another


def _listed_drafts(clause: Clause, intent: Intent) -> list[Draft]:
    vocabulary = intent.draft.vocabulary
    is_listed = clause.row.bulleted and intent.marked and not intent.clause.row.bulleted
    is_near = clause.is_a_fragment and not clause.row.after_gap and not clause.row.marked
    is_listed = is_listed or (is_near and count_slot(intent.draft.kind) is not None)
    if not (clause.sentence is intent.clause.sentence or is_listed) or clause.opener == "then":
        return []
    head = head_at(clause.words, 0, vocabulary)
    is_addressed = not clause.opener and mention_at(clause.words, 0, vocabulary.players)
    is_counted = clause.words[0].is_name and count_slot(intent.draft.kind)
    if head and not (head.is_name or is_counted):
        return []
    pairs = ((old, Draft(old.kind, vocabulary).with_all_of(clause.words)) for old in intent.drafts)
    drafts = [new for old, new in pairs if new and _goes_with(old, new)]
    is_stray = (
        drafts
        and not clause.opener
        and (drafts[0].has_a_slip or (is_addressed and drafts[0].size < 2))
    )
    return [] if is_stray else drafts


def _goes_with(old: Draft, new: Draft) -> bool:
    """They name things of one sort, and what one of them lacks the other has."""
    if not new.missing and not old.missing:
        return bool(new.names)
    named = old.names.keys() | new.names.keys()
    is_whole = all(slot.name in named for slot in (*old.missing, *new.missing))
    is_whole = is_whole or old.names.keys() == new.names.keys()  # A later one may have the rest.
    return is_whole and not new.has_a_slip and not old.names.keys().isdisjoint(new.names)


def _share(last: Intent) -> None:
    """`Give Bo Tea and Rope`, `give Tea and Rope to Bo`, `raise Aim and Jump by 2 each`."""
    new, keys = last.draft, last.clause.sentence.keys
    is_for_each = holds(keys, english.EACH) and not holds(keys, ("at", "for"))
    is_by = last.clause.has(["by"])
    for intent in reversed(last.listed_after):
        for old in (draft for draft in intent.drafts if draft.kind is new.kind):
            # `Give Bo and Cy 5 credits`: the count goes with the thing, which may be for both.
            is_one_thing = any(not is_a_target(slot) for slot in (*old.missing, *new.missing))
            for one, other in ((old, new), (new, old)):
                one.names |= {
                    s.name: other.names[s.name] for s in one.missing if s.name in other.names
                }
            if old.values != new.values and (is_for_each or is_one_thing or is_by):
                old.values, new.values = new.values | old.values, old.values | new.values
                if old.values == new.values and not is_for_each:
                    new.doubt = "It does not say how many are for each."
            if intent.awaits_a_name and not old.missing:
                last.weight = intent.weight = max(intent.weight, Weight.LIKELY)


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
