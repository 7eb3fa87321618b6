"""What a post does: actions, a doubt with a guess, or nothing."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ...kernel.action import Action
from ...kernel.errors import Refused, Unclear
from ...kernel.post import Found, Line, Style, Understood
from ...kernel.seats import GM
from . import english
from .clauses import Clause, clauses_of, holds
from .finder import Finder
from .last_look import likeliest_moves, may_be_an_order
from .mentions import mentions_in
from .phrasebook import Deed, Phrasebook, Unread
from .rows import Row, rows_of
from .settling import Outcome, settle
from .stance import Subjects
from .vocabulary import Vocabulary
from .weights import Weight

LONGEST_POST = 20_000


def read_with(book: Phrasebook[Any]) -> Sequence[Found]:
    if book.is_talk():
        return []
    lines = list(book.lines())
    if not lines:
        return book.finish([], [])
    if sum(len(line.text) + 1 for line in lines) > LONGEST_POST:
        return [Unclear(f"It has over {LONGEST_POST:,} characters, and was not read.", public=True)]
    vocabulary = Vocabulary(book)
    rows = rows_of(lines, Style.NOT_SAID, vocabulary)
    outcome = _outcome_of(rows, vocabulary)
    if not outcome.kept and not outcome.doubt and not book.strict:
        outcome = _set_apart(lines, vocabulary) or outcome
    unread = [Unread(row.source, row.marked) for row in rows if not row.used and not row.heading]
    return book.finish(_items(outcome, book), unread)


def _items(outcome: Outcome, book: Phrasebook[Any]) -> list[Found]:
    try:
        found = list(book.assemble(outcome.deeds)) if outcome.deeds else []
    except Unclear as unclear:
        return [_guarded(unclear if unclear.guess else outcome.doubt or unclear)]
    except Refused as refusal:
        return [outcome.doubt or refusal]
    if doubt := outcome.doubt:
        doubt.guess = [str(item) for item in found if isinstance(item, Action) and outcome.is_whole]
        return [_guarded(doubt)]
    hows = outcome.hows
    return [Understood(i, hows[i]) if isinstance(i, Action) and i in hows else i for i in found]


def _guarded(doubt: Unclear) -> Unclear:
    """A guess may come from the author's sheet or hand, so it is never public."""
    doubt.public = doubt.public and not doubt.guess
    return doubt


def _outcome_of(rows: Sequence[Row], vocabulary: Vocabulary) -> Outcome:
    book = vocabulary.book
    clauses = clauses_of([row for row in rows if not row.listing], vocabulary.everything)
    finder = Finder(clauses, vocabulary)
    intents = finder.find()
    is_disclaimed = any(clause.has(english.DISCLAIMERS) for clause in clauses)
    if is_disclaimed:
        intents = [i for i in intents if i.weight is Weight.SURE and (i.marked or not i.story)]
    outcome = settle(intents, book)
    for intent in (*outcome.kept, *(i for i in intents if outcome.kept and not i.is_a_hint)):
        intent.clause.row.used = True
    if outcome.kept and finder.doubt:
        outcome.doubted(finder.doubt)
    if outcome.kept and is_disclaimed:
        outcome.doubted("The post also says that it is no action.")
    if not (outcome.kept or is_disclaimed or book.strict):
        _look_for_a_request(clauses, outcome, book)
        _look_at_the_moves(finder.subjects, outcome, vocabulary)
    elif outcome.kept and not book.strict:
        _look_for_another_deed(finder, outcome)
    if not (book.strict or book.headed):
        _look_for_unread_orders(rows, outcome)
    return outcome


def _look_for_a_request(clauses: Sequence[Clause], outcome: Outcome, book: Phrasebook[Any]) -> None:
    """`Same as last time` and `you pick` ask for an action, and name none."""
    waiting_on = list(book.game.ruleset.waiting_on(book.state))
    if book.post.private or not (book.seat in waiting_on or waiting_on == [GM]):
        return
    words = [word.key for clause in clauses for word in clause.words]
    is_a_pick = (
        len(clauses) == 1 and 1 < len(words) <= 3 and not english.CHOICES.isdisjoint(words[:2])
    )
    if is_a_pick and book.seat in waiting_on and not clauses[0].asks:
        outcome.doubted("It does not name what it chooses.", clauses[0].row.source)
    for sentence in dict.fromkeys(clause.sentence for clause in clauses):
        is_a_question = sentence.asks and not holds(sentence.keys, ["for me", "please"])
        if holds(sentence.keys, english.LEAVING_IT_TO_THE_GM) and not is_a_question:
            outcome.doubted("It leaves the choice open.", sentence.row.source)


def _look_at_the_moves(subjects: Subjects, outcome: Outcome, vocabulary: Vocabulary) -> None:
    book = vocabulary.book
    if not subjects.clauses or book.seat not in book.game.ruleset.waiting_on(book.state):
        return
    if moves := likeliest_moves(subjects, vocabulary):
        outcome.doubted("This may be an action, or only talk.", subjects.clauses[0].row.source)
        outcome.deeds = [Deed(moves[0], "")] if len(moves) == 1 else []


def _look_for_another_deed(finder: Finder, outcome: Outcome) -> None:
    """In `Closing in and finishing it with the knife`, the second half is not to be lost."""
    vocabulary = finder.vocabulary
    used = {name for intent in outcome.kept for name in intent.names}
    used |= {
        word
        for deed in outcome.deeds
        for word in dict(deed.action).values()
        if isinstance(word, str)
    }
    for clause in finder.unread:
        follows = any(
            i.clause.sentence is clause.sentence and i.clause.words[0].start < clause.words[0].start
            for i in outcome.kept
        )
        if (
            follows
            and clause.opener in ("and", "then")
            and may_be_an_order(clause, finder.subjects)
        ):
            things = mentions_in(clause.words, vocabulary.everything)
            for thing in (m for m in things if m.typed.lower() not in english.FUNCTION_WORDS):
                is_a_person = vocabulary.people.exact(thing.values[0])
                if not is_a_person and used.isdisjoint(thing.values):
                    outcome.doubted(
                        f'It is not clear what is done with "{thing.typed}".', public=False
                    )


def _look_for_unread_orders(rows: Sequence[Row], outcome: Outcome) -> None:
    """A post counts whole or not at all, so a line that is set off as an action must be read."""
    set_off = [row for row in rows if row.labelled]
    for last, row in pairwise(rows):
        if last.used and not row.after_gap and (row.indented or (row.bulleted and last.bulleted)):
            set_off.append(row)
    for row in set_off:
        if row.text.strip() and not (row.used or row.listing or row.source.endswith("?")):
            outcome.doubted("This stands in an action's place, and is none.", row.source)


def _set_apart(lines: Sequence[Line], vocabulary: Vocabulary) -> Outcome | None:
    """Some people put their own action in a quote or a spoiler. No reply follows it then."""
    said = [number for number, line in enumerate(lines) if any(map(str.isalnum, line.text))]
    ending = lines[said[-1] + 1 :] if said else lines
    size = sum(len(span.text.strip()) for line in ending for span in line.spans)
    if not 0 < size <= LONGEST_POST:
        return None
    outcome = _outcome_of(rows_of(ending, Style.STRUCK, vocabulary), vocabulary)
    if not outcome.stands or not any(intent.weight is Weight.SURE for intent in outcome.kept):
        return None
    outcome.doubt = None
    outcome.doubted("The action is in a quote, a spoiler or code.")
    return outcome
