"""Matching some clauses against the moves, word for word. Grammar plays no part here."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from ...kernel.action import Action
from ...kernel.names import Names
from . import english
from .choices import choose
from .clauses import Clause, Word, words_in
from .drafts import Draft, is_a_target
from .english import Form
from .heads import head_at
from .intents import Intent
from .mentions import Mention, mentions_in
from .phrasebook import Deed
from .stance import Subjects, Voice
from .trial import Legality, Trial
from .vocabulary import Vocabulary, name_slots, needs_parser
from .weights import Weight

ENOUGH = 2
"""A move's own verb, skill or card is worth this. A target, a weapon or a synonym is worth 1."""
_MOST_TRIES = 60
_WHOSE = ("his", "her", "their", "that", "this", "an")
_ONE_SPOKEN_NAME = re.compile(r"[\"“]((?:[Tt]he )?[A-Z][\w']+(?: [A-Z][\w']+){0,2})[,.!]?[\"”]")


def may_be_an_order(clause: Clause, subjects: Subjects) -> bool:
    """It is no question, denial, remark or plan, nor about somebody else."""
    keys = {word.key for word in clause.words if not word.is_name}
    if clause.asks or clause.has(english.OTHER_TIMES) or not keys.isdisjoint(english.NEGATIONS):
        return False
    if any(word.bold and word.is_name for word in clause.words) and not clause.row.heading:
        return subjects.voice(clause) is not Voice.OTHER
    is_aside = clause.opener in english.SUBORDINATORS | {"if", "unless"}
    if is_aside or clause in subjects.idle or clause in subjects.put_off:
        return False
    # `Calls the Flood down on Bo` does more than call.
    is_aimed = any(word.key in ("on", "onto") for word in clause.words[3:-1])
    talk = (english.MUSING | english.DESCRIBING) - english.WEAK_MUSING
    is_anothers = subjects.voice(clause) is Voice.OTHER and not clause.has(english.RECEIVING)
    is_anothers = is_anothers and len(clause.words) > 1
    return keys.isdisjoint(talk if is_aimed else english.SIGNS_OF_TALK) and not is_anothers


def best_match(
    clauses: Sequence[Clause], subjects: Subjects, *, least: int, after: Sequence[Deed] = ()
) -> list[Deed] | None:
    """The deeds, with the legal move that the words point to most. None, if there is no such move.

    It is empty if the move lacks a name.
    """
    vocabulary = subjects.vocabulary
    said = " ".join(line.text for line in vocabulary.book.post.lines)
    spoken = [words_in(name) for name in _ONE_SPOKEN_NAME.findall(said) if not after]
    texts = [*spoken, *(c.words for c in clauses if not _is_denied(c))]
    drafts = [pair for pair in _drafts(texts, vocabulary) if pair[0] >= least] if texts else []
    trial = Trial(vocabulary.book)
    for deed in after:
        trial.add(deed)
    words = [word for text in texts for word in text]
    # Of two that are worth the same, the likelier is the one whose verb people leave out.
    usual = {kind for kind, _ in vocabulary.verbless} | set(vocabulary.unspoken)
    drafts.sort(key=lambda pair: (pair[0], pair[1].kind in usual), reverse=True)
    for worth, draft in drafts[:_MOST_TRIES]:
        is_at_a_foe = draft.kind.verb == "attack" and not any(
            mention.values[0] in vocabulary.book.post.roster.holders for mention in draft.mentions
        )
        if worth < ENOUGH and not (draft.kind in usual or is_at_a_foe):
            continue
        intent = Intent([draft], subjects.clauses[-1], Weight.HINT, "", earlier=words)
        choice = choose(intent, trial)
        if choice.legality is Legality.ALLOWED:
            return (
                [*after, *(Deed(action, "") for action in choice.actions)] if choice.actions else []
            )
    return None


def _is_denied(clause: Clause) -> bool:
    return clause.opening in ("dont", "not", "never") or clause.has(
        (*english.RETRACTIONS, "except")
    )


def _drafts(texts: Sequence[Sequence[Word]], vocabulary: Vocabulary) -> Iterator[tuple[int, Draft]]:
    """Each verb with each name that it could take, the last name first, and what they are worth."""
    book, worths = vocabulary.book, _worths_of_the_verbs(texts, vocabulary)
    number = [word for words in texts for word in words if word.number][:1]

    @cache
    def named(names: Names) -> list[Mention]:
        found = (mention for words in texts for mention in mentions_in(words, names))
        others = (mention for mention in found if book.seat not in mention.values)
        return [m for m in others if m.typed.lower() not in english.FUNCTION_WORDS]

    for kind in (kind for kind in vocabulary.kinds if book.post.private or not kind.secret):
        slots = [slot for slot in name_slots(kind) if not slot.keyword]
        means = {
            slot.name: found[-1:]
            for slot in name_slots(kind)
            if slot.keyword == "with" and (found := named(vocabulary.names(kind, slot)))
        }
        for slot in (s for s in slots if s is slots[0] or (s.required and not is_a_target(s))):
            mentions = named(vocabulary.names(kind, slot))
            for mention in mentions if slots[1:] and slots[1].required else reversed(mentions):
                is_a_thing = mention.stands_out and slot.required and not is_a_target(slot)
                # With no verb, a skill's name means its use and nothing else.
                uses = [k for k, names in vocabulary.verbless if names.exact(mention.values[0])]
                is_a_thing = is_a_thing and bool(worths[kind] or not uses or kind in uses)
                draft = Draft(kind, vocabulary, {slot.name: [mention]} | means)
                draft.take(number)
                yield worths[kind] + len(means) + (ENOUGH if is_a_thing else 1), draft
        if worths[kind] and not needs_parser(kind):
            yield worths[kind], Draft(kind, vocabulary)


def _worths_of_the_verbs(
    texts: Sequence[Sequence[Word]], vocabulary: Vocabulary
) -> Counter[type[Action]]:
    worths: Counter[type[Action]] = Counter()
    for words in texts:
        keys = ["", *(word.key for word in words), ""]
        for at in range(len(words)):
            head = head_at(words, at, vocabulary)
            # Not `the loot`, nor `shifts his grip`.
            if not head or keys[at] in english.DETERMINERS or keys[at + 2] in _WHOSE:
                continue
            if not (head.everyday or head.is_name or head.form is Form.PAST):
                worths |= Counter({s.kind: ENOUGH if s.literal else 1 for s in head.senses})
    return worths
