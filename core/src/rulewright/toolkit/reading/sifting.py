"""Leaving out the intents that only tell again what another says better."""

from collections.abc import Sequence
from dataclasses import replace

from ...kernel.action import slots_of
from .intents import Intent
from .weights import Weight


def sifted(intents: Sequence[Intent]) -> list[Intent]:
    kept = _plainest(intents)
    kept = [intent for intent in kept if not (intent.is_a_hint and _is_an_echo(intent, kept))]
    return [intent for intent in kept if not any(_gives_way(intent, o, kept) for o in kept)]


def _plainest(intents: Sequence[Intent]) -> list[Intent]:
    """Where a post says plainly what it does, the story round that only tells it again."""
    plain = [i for i in intents if not i.is_a_hint and (i.marked or not i.story)]
    if len(plain) > 1:
        plain = [intent for intent in plain if not intent.clause.row.heading]
    if not plain:
        return list(intents)
    has_marks = any(intent.marked and intent.weight is Weight.SURE for intent in plain)

    def counts(intent: Intent) -> bool:
        is_beside = any(intent.shares_a_sentence(other) for other in plain)
        if intent.marked:
            return not intent.is_a_hint or intent.clause.row.marked or bool(intent.names)
        if intent.story:
            return is_beside and intent.weight is Weight.SURE
        is_plain = intent.weight is Weight.SURE or intent.corrects or intent.has_its_own_line
        return is_plain or is_beside or not has_marks

    def may_be_more(intent: Intent) -> bool:
        """`She plays Cursed Blade.`, and then a bold attack."""
        is_new = all(intent.draft.kind is not other.draft.kind for other in plain)
        is_named = any(mention.stands_out for mention in intent.draft.mentions)
        return is_new and (is_named or not slots_of(intent.draft.kind)) and not intent.is_a_hint

    return [
        intent if counts(intent) else replace(intent, weight=Weight.HINT, story=False)
        for intent in intents
        if counts(intent) or (intent.story and may_be_more(intent))
    ]


def _is_an_echo(hint: Intent, intents: Sequence[Intent]) -> bool:
    """A hint adds nothing to a post that has its verb or its name elsewhere."""
    if hint.story and hint.verbless and any(i.story and not i.verbless for i in intents):
        return True
    is_a_title = hint.line.endswith(":") or hint.clause.row.heading or hint.story
    is_empty = is_a_title and not hint.names and hint.draft.missing
    for intent in (intent for intent in intents if not intent.is_a_hint):
        # In `Novice, then use Novice`, the first is a play of the card.
        is_only_a_name = hint.verbless and hint.clause.words[-1] not in hint.earlier
        leads_in = is_only_a_name and hint.shares_a_sentence(intent)
        if (
            is_empty
            or (hint.names & intent.names and not leads_in)
            or (hint.story and not hint.shares_a_sentence(intent))
        ):
            return True
        is_same_verb = any(a.kind is b.kind for a in hint.drafts for b in intent.drafts)
        if not hint.verbless:
            if is_same_verb and not (hint.names and hint.shares_a_sentence(intent)):
                return True
            continue
        is_listed = hint.has_its_own_line or hint.clause.opener in ("and", "then")
        if (
            (intent.draft.missing and not (leads_in and intent.draft.pronoun))
            or hint.story
            or hint.draft.kind.secret
        ):
            return True
        if hint.draft.kind is intent.draft.kind and not is_listed and not leads_in:
            return True
    return False


def _gives_way(intent: Intent, other: Intent, intents: Sequence[Intent]) -> bool:
    """Of two tellings of one action, the fuller counts. `Attack Bo, attack Bo` is two actions."""
    mine, theirs = intent.draft, other.draft
    is_one_verb = issubclass(mine.kind, theirs.kind) or issubclass(theirs.kind, mine.kind)
    if other is intent or other.is_a_hint or not is_one_verb or mine.parsed != theirs.parsed:
        return False
    if mine.has_a_slip and not theirs.has_a_slip and other.names <= intent.names:
        return len(theirs.names) >= len(mine.names) and intents.index(intent) < intents.index(other)
    if not (intent.names <= other.names and mine.values.items() <= theirs.values.items()):
        return False
    comes_later = intents.index(intent) > intents.index(other)
    if intent.names != other.names or mine.values != theirs.values:
        return not (comes_later and (other.doubt or intent.clause.opener == "then"))
    if intent.doubt or other.doubt:
        # A slip, and then the same again with none.
        return not other.doubt and not comes_later
    are_lines = (
        intent.clause.row is not other.clause.row
        and intent.has_its_own_line
        and other.has_its_own_line
        and intent.weight is other.weight
    )
    is_listed = intent.shares_a_sentence(other) or are_lines or intent.clause.opener == "then"
    return comes_later and not is_listed
