"""One verb for several things, as in `play Wasp, Nun and Tea` and `give Tea and Rope to Bo`."""

from dataclasses import replace

from . import english
from .clauses import Clause, holds
from .drafts import Draft, is_a_target
from .heads import head_at
from .intents import Intent
from .mentions import mention_at
from .vocabulary import count_slot


def one_more(clause: Clause, intent: Intent) -> Intent | None:
    """The clause as the next item of the intent's list."""
    drafts = listed_drafts(clause, intent)
    if not drafts:
        return None
    another = replace(intent, drafts=drafts, clause=clause, text=clause.text, earlier=())
    another.listed_after = [*intent.listed_after, intent]
    for earlier in reversed(another.listed_after):
        for draft in (draft for draft in earlier.drafts if draft.kind is drafts[0].kind):
            _share(draft, drafts[0], clause)
    is_apart = not (another.shares_a_sentence(intent) or clause.row.bulleted)
    may_be_used = head_at(clause.words, 0, intent.draft.vocabulary) is not None
    if is_apart and may_be_used and not clause.has(english.ADDITIONS):
        another.doubt = f'It does not say what is done with "{clause.text}".'
    return another


def listed_drafts(clause: Clause, intent: Intent) -> list[Draft]:
    vocabulary, counts = intent.draft.vocabulary, count_slot(intent.draft.kind) is not None
    is_a_bullet = clause.row.bulleted and intent.marked and not intent.clause.row.bulleted
    is_next = counts and clause.is_a_fragment and not (clause.row.after_gap or clause.row.marked)
    is_in_place = clause.sentence is intent.clause.sentence or is_a_bullet or is_next
    head = head_at(clause.words, 0, vocabulary)
    has_a_verb = head and not (head.is_name or (counts and clause.words[0].is_name))
    if not is_in_place or has_a_verb or clause.opener == "then":
        return []
    pairs = ((old, Draft(old.kind, vocabulary).with_all_of(clause.words)) for old in intent.drafts)
    drafts = [new for old, new in pairs if new and _goes_with(old, new)]
    if clause.opener or not drafts:
        return drafts
    is_addressed = drafts[0].size < 2 and mention_at(clause.words, 0, vocabulary.players)
    return [] if is_addressed or drafts[0].has_a_slip else drafts


def _goes_with(old: Draft, new: Draft) -> bool:
    """They name things of one sort. What one lacks the other has, or a later one may have."""
    named = old.names.keys() | new.names.keys()
    is_whole = all(slot.name in named for slot in (*old.missing, *new.missing))
    is_alike = old.names.keys() == new.names.keys()
    return (is_whole or is_alike) and not old.names.keys().isdisjoint(new.names)


def _share(old: Draft, new: Draft, clause: Clause) -> None:
    """Each takes the names that it lacks. A count goes with its thing, or with `each` or `by`."""
    keys = clause.sentence.keys
    is_for_each = holds(keys, english.EACH) and not holds(keys, ("at", "for"))
    is_one_thing = not all(map(is_a_target, (*old.missing, *new.missing)))
    for one, other in ((old, new), (new, old)):
        lacking = (slot.name for slot in one.missing if slot.name in other.names)
        one.names |= {name: other.names[name] for name in lacking}
    if old.values != new.values and (is_for_each or is_one_thing or clause.has(["by"])):
        old.values, new.values = new.values | old.values, old.values | new.values
        if old.values == new.values and not is_for_each:
            new.doubt = "It does not say how many are for each."
