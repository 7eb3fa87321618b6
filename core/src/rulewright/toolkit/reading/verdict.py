"""What a post does: actions, a doubt with a guess, or nothing."""

from collections.abc import Sequence
from typing import Any

from ...kernel.action import Action
from ...kernel.errors import Refused, Unclear
from ...kernel.post import Found, Line, Style, Understood
from . import english
from .audit import audit, look_for_unread_orders
from .clauses import Clause, clauses_of
from .finder import Finder
from .glance import is_only_chatter
from .last_look import LastLook
from .matching import ENOUGH, best_match
from .phrasebook import Phrasebook, Unread
from .rows import Row, rows_of
from .settling import Outcome, settle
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
    if is_only_chatter(lines, vocabulary):
        return book.finish(
            [], [Unread(text, False) for line in lines if (text := line.text.strip())]
        )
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
    is_disclaimed = any(map(_disclaims, clauses))
    is_put_off = not book.post.private and (is_disclaimed or _is_put_off(clauses))
    if is_disclaimed:
        intents = [i for i in intents if i.weight is Weight.SURE and (i.marked or not i.story)]
    if is_put_off and all(i.is_a_hint and not (i.marked or i.firm) for i in intents):
        intents = []
    outcome = settle(intents, book)
    for intent in (*outcome.kept, *(i for i in intents if outcome.kept and not i.is_a_hint)):
        intent.clause.row.used = True
    if outcome.kept and finder.doubt:
        outcome.doubted(finder.doubt)
    if outcome.kept and any(c.has(english.WAVERING) for c in clauses):
        outcome.doubted("It leaves the choice open.")
    if outcome.kept and is_disclaimed:
        outcome.doubted("The post also says that it is no action.")
    if book.strict:
        return outcome
    if outcome.kept:
        audit(finder, outcome)
        _mend_the_guess(finder, outcome)
    elif clauses and not is_put_off:
        LastLook(finder.subjects).take(outcome)
    if not book.headed:
        look_for_unread_orders(rows, outcome)
    return outcome


def _disclaims(clause: Clause) -> bool:
    """`Just thinking aloud`, `Deal?`"""
    is_an_offer = clause.asks and len(clause.words) <= 4 and clause.has(english.PROPOSALS)
    return is_an_offer or clause.has(english.DISCLAIMERS)


def _is_put_off(clauses: Sequence[Clause]) -> bool:
    """`Move to follow tomorrow`."""
    asks_for_something = any(clause.sentence.is_a_request for clause in clauses)
    return not asks_for_something and any(clause.has(english.POSTPONEMENTS) for clause in clauses)


def _mend_the_guess(finder: Finder, outcome: Outcome) -> None:
    """Where a loose reading has come to nothing, the bare words may do better."""
    is_loose = finder.vocabulary.book.post.private or all(i.is_a_hint for i in outcome.kept)
    if not outcome.doubt or outcome.stands or not is_loose:
        return
    if deeds := best_match(finder.subjects.clauses, finder.subjects, least=ENOUGH):
        outcome.deeds, outcome.is_whole = deeds, True


def _set_apart(lines: Sequence[Line], vocabulary: Vocabulary) -> Outcome | None:
    """Some people put their own action in a quote or a spoiler. Only dialogue follows it then."""
    rows = rows_of(lines, Style.NOT_SAID, vocabulary)
    said = [row.number for row in rows if any(map(str.isalnum, row.text)) or row.used]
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
