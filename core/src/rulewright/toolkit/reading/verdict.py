"""From all that a post may mean to what it does: actions, a doubt with a guess, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ...kernel.action import Action
from ...kernel.errors import Refused, Unclear
from ...kernel.post import Found, Style, Understood
from . import english
from .choices import Choice, Legality, Trial, choose
from .clauses import Clause, clauses_of, holds
from .intents import Finder, Intent
from .phrasebook import Deed, Phrasebook, Unread
from .rows import Row, rows_of
from .vocabulary import Vocabulary
from .weights import Weight

_MAY_BE_AN_ACTION = "This may be an action, or only talk."


@dataclass
class Outcome:
    """What some intents come to, when they are put to the rules one after another."""

    deeds: list[Deed] = field(default_factory=list)
    kept: list[Intent] = field(default_factory=list)
    hows: dict[Action, str] = field(default_factory=dict)
    doubt: Unclear | None = None
    legality: Legality = Legality.ALLOWED
    is_whole: bool = True
    """Every intent has its action, so the deeds can be offered as a guess."""

    def doubted(self, reason: str, line: str, *, public: bool = True) -> None:
        self.doubt = self.doubt or Unclear(reason, public=public, line=line)

    @property
    def stands(self) -> bool:
        return self.legality is not Legality.REFUSED and self.is_whole


def read_with(book: Phrasebook[Any]) -> Sequence[Found]:
    lines = list(book.lines())
    if not lines:
        return book.finish([], [])
    vocabulary = Vocabulary(book)
    rows = rows_of(lines, Style.NOT_SAID, vocabulary)
    outcome = _outcome_of(rows, vocabulary)
    if not outcome.kept and not outcome.doubt and not book.strict:
        outcome = _set_apart(lines, vocabulary) or outcome
    for intent in outcome.kept:
        intent.clause.row.used = True
    unread = [Unread(row.source, row.marked) for row in rows if not row.used and not row.heading]
    return book.finish(_items(outcome, book), unread)


def _items(outcome: Outcome, book: Phrasebook[Any]) -> list[Found]:
    try:
        found = list(book.assemble(outcome.deeds)) if outcome.deeds else []
    except Refused as refusal:
        return [outcome.doubt or refusal]
    if doubt := outcome.doubt:
        actions = [item for item in found if isinstance(item, Action)] if outcome.is_whole else []
        doubt.guess = list(map(str, actions))
        return [doubt]
    hows = outcome.hows
    return [Understood(i, hows[i]) if isinstance(i, Action) and i in hows else i for i in found]


def _outcome_of(rows: Sequence[Row], vocabulary: Vocabulary) -> Outcome:
    book = vocabulary.book
    clauses = clauses_of(rows, vocabulary.everything)
    finder = Finder(clauses, vocabulary)
    intents = _plainest(finder.find())
    is_disclaimed = any(clause.has(english.DISCLAIMERS) for clause in finder.clauses)
    if is_disclaimed:
        intents = [i for i in intents if i.weight is Weight.SURE and (i.marked or not i.story)]
    outcome = _corrected(intents, book)
    if any(intent.clause.row.heading for intent in intents):
        outcome = _with_or_without_the_heading(intents, outcome, book)
    if outcome.kept:
        line = outcome.kept[-1].clause.row.source
        if finder.doubt:
            outcome.doubted(finder.doubt, line)
        if is_disclaimed:
            outcome.doubted("The post also says that it is no action.", line)
    elif not is_disclaimed and not book.strict:
        _left_to_the_gm(finder.clauses, outcome, book)
    _look_for_unread_orders(rows, outcome, book)
    return outcome


def _plainest(intents: Sequence[Intent]) -> list[Intent]:
    """Where a post says plainly what it does, the story round that only tells it again."""
    plain = [i for i in intents if i.weight >= Weight.LIKELY and (i.marked or not i.story)]
    plain = [intent for intent in plain if not intent.clause.row.heading or len(plain) == 1]
    if not plain:
        return list(intents)
    has_marks = any(intent.marked and intent.weight is Weight.SURE for intent in plain)
    sentences = {intent.clause.sentence for intent in plain}

    def counts(intent: Intent) -> bool:
        if intent.marked:
            return intent.weight >= Weight.LIKELY or intent.clause.row.marked
        if intent.story:
            return intent.clause.sentence in sentences and intent.weight is Weight.SURE
        is_its_own_line = len(intent.clause.row.source.split()) <= len(intent.text.split()) + 2
        is_plain = intent.weight is Weight.SURE or intent.corrects or is_its_own_line
        return not has_marks or is_plain or intent.clause.sentence in sentences

    return list(filter(counts, intents))


def _corrected(intents: Sequence[Intent], book: Phrasebook[Any]) -> Outcome:
    """`EDIT: block instead` takes the place of an earlier action: the one that makes room."""
    intents = list(intents)
    is_sure = True
    for new in [intent for intent in intents if intent.corrects]:
        at = intents.index(new)
        earlier = [intent for intent in intents[:at] if intent.weight >= Weight.LIKELY]
        same = [old for old in earlier if old.drafts[0].kind is new.drafts[0].kind]
        ways = [[old] for old in (*reversed(same), *reversed(earlier))] + [earlier]
        if not new.replaces and not same:
            ways.insert(0, [])
        trials = ([i for i in intents[: at + 1] if i not in gone] for gone in ways)
        best = max(trials, key=lambda kept: _settled(kept, book).legality)
        is_sure = is_sure and (len(earlier) == 1 or len(same) == 1 or len(best) == at + 1)
        intents = best + intents[at + 1 :]
    outcome = _settled(intents, book)
    if not is_sure and outcome.kept:
        line = outcome.kept[-1].clause.row.source
        outcome.doubted("It is not clear which action the edit replaces.", line)
    return outcome


def _with_or_without_the_heading(
    intents: Sequence[Intent], outcome: Outcome, book: Phrasebook[Any]
) -> Outcome:
    """`**OVERDRIVE!**` counts. `**Block**` over an attack does not, as the two cannot go together."""
    heading = [intent for intent in intents if intent.clause.row.heading]
    body = _corrected([intent for intent in intents if intent not in heading], book)
    is_an_action = all(i.drafts[0].tidy and i.weight >= Weight.LIKELY for i in heading)
    is_an_action = is_an_action and all(
        len(i.clause.sentence.clauses) <= len(heading) for i in heading
    )
    is_repeated = any(h.drafts[0].kind is i.drafts[0].kind for h in heading for i in body.kept)
    if not body.kept or (is_an_action and outcome.stands and not is_repeated):
        return outcome
    return outcome if is_an_action and not body.stands and outcome.stands else body


def _settled(intents: Sequence[Intent], book: Phrasebook[Any]) -> Outcome:
    outcome, trial = Outcome(), Trial(book)
    firm = [intent for intent in intents if intent.weight >= Weight.LIKELY]
    if any(intent.story and not intent.verbless for intent in intents):
        intents = [
            intent
            for intent in intents
            if not (intent.story and intent.verbless and intent.weight is Weight.HINT)
        ]
    for intent in intents:
        if intent.weight is Weight.HINT and _is_an_echo(intent, firm):
            continue
        if _is_told_again(intent, intents):
            continue
        choice = choose(intent, trial)
        if _is_only_talk(intent, choice, outcome):
            continue
        line = intent.clause.row.source
        if intent.doubt or choice.doubt:
            public = choice.public and not (intent.doubt and intent.may_be_secret)
            outcome.doubted(intent.doubt or choice.doubt, line, public=public)
        elif intent.weight is Weight.HINT:
            outcome.doubted(_MAY_BE_AN_ACTION, line)
        is_an_alternative = bool(outcome.kept) and (intent.weight is Weight.HINT or intent.doubt)
        outcome.kept.append(intent)
        if is_an_alternative and intent.doubt.startswith("It ") and outcome.deeds:
            continue
        outcome.is_whole = outcome.is_whole and bool(choice.actions)
        for action in choice.actions:
            trial.add(action, intent.text, intent.story and not intent.marked)
            if choice.how:
                outcome.hows[action] = choice.how
        outcome.deeds = trial.deeds
    outcome.legality = trial.overall()
    return outcome


def _is_an_echo(hint: Intent, firm: Sequence[Intent]) -> bool:
    """A hint adds nothing to a post that has its verb or its name elsewhere, or that is a story."""
    for intent in firm:
        if hint.story or any(
            a.kind is b.kind for a in hint.drafts for b in intent.drafts if not hint.verbless
        ):
            return True
        is_near = _is_its_own_line(hint) or hint.clause.sentence is intent.clause.sentence
        if _names(hint) & _names(intent) or (
            hint.verbless and (intent.drafts[0].missing or not is_near)
        ):
            return True
        if (
            not hint.firm
            and not _names(hint)
            and hint.drafts[0].missing
            and not hint.drafts[0].unknown
        ):
            return True
    return False


def _is_its_own_line(intent: Intent) -> bool:
    return len(intent.clause.row.source.split()) <= len(intent.text.split()) + 2


def _names(intent: Intent) -> set[str]:
    mentions = (mention for names in intent.drafts[0].names.values() for mention in names)
    return {value for mention in mentions for value in mention.values}


def _is_told_again(intent: Intent, intents: Sequence[Intent]) -> bool:
    """Of two tellings of one action, the fuller counts. `Attack Bo, attack Bo` is two actions."""
    mine = intent.drafts[0]
    for other in intents:
        theirs = other.drafts[0]
        if other is intent or other.weight < Weight.LIKELY or not _is_one_verb(intent, other):
            continue
        if mine.parsed != theirs.parsed or not _names(intent) <= _names(other):
            continue
        is_as_full = _names(intent) == _names(other) and not intent.doubt
        is_listed_twice = intent.clause.sentence is other.clause.sentence or (
            _is_its_own_line(intent) and _is_its_own_line(other) and intent.weight is other.weight
        )
        if not is_as_full or mine.values != theirs.values:
            if mine.values.items() <= theirs.values.items() and not (
                is_listed_twice
                and mine.named
                and not intent.doubt
                and not mine.missing
                and mine.pronoun
            ):
                if not other.doubt or intents.index(other) > intents.index(intent):
                    return True
        elif not is_listed_twice and intent.clause.opener != "then" and not other.doubt:
            if intents.index(other) < intents.index(intent) and intent.clause.opener != "then":
                return True
    return False


def _is_one_verb(one: Intent, other: Intent) -> bool:
    first, second = one.drafts[0].kind, other.drafts[0].kind
    return issubclass(first, second) or issubclass(second, first)


def _is_only_talk(intent: Intent, choice: Choice, outcome: Outcome) -> bool:
    """Loose words count only if the rules would take them."""
    if intent.weight is Weight.HINT:
        is_second = any(kept.weight is Weight.HINT for kept in outcome.kept) and not intent.doubt
        return choice.legality is not Legality.ALLOWED or (is_second and intent.verbless)
    if intent.weight is Weight.SURE or choice.legality:
        return False
    draft = intent.drafts[0]
    if intent.verbless:
        return not (outcome.kept and draft.size > 1)
    is_named = any(
        mention.exact or mention.typed[0].isupper() or not intent.story
        for names in draft.names.values()
        for mention in names
    )
    return not (
        is_named or draft.parsed or intent.clause.row.marked or (draft.values and draft.tidy)
    )


def _left_to_the_gm(clauses: Sequence[Clause], outcome: Outcome, book: Phrasebook[Any]) -> None:
    """`Same as last time` and `you pick` ask for an action, and name none."""
    if book.post.private or book.seat not in book.game.ruleset.waiting_on(book.state):
        return
    for sentence in dict.fromkeys(clause.sentence for clause in clauses):
        is_a_question = sentence.asks and not holds(sentence.keys, ["for me", "please"])
        if holds(sentence.keys, english.LEAVING_IT_TO_THE_GM) and not is_a_question:
            outcome.doubted("It leaves the choice open.", sentence.row.source)


def _look_for_unread_orders(rows: Sequence[Row], outcome: Outcome, book: Phrasebook[Any]) -> None:
    """A post counts whole or not at all, so a line that is set off as an action must be read."""
    read = {intent.clause.row for intent in outcome.kept}
    for last, row in zip([None, *rows], rows, strict=False):
        if row.used or row in read or row.listing or book.strict or not row.text.strip():
            continue
        goes_on = last is not None and (last in read or last.used) and not row.after_gap
        is_set_off = row.labelled or (
            goes_on and (row.indented or (row.bulleted and last.bulleted))
        )
        if is_set_off and not row.source.endswith("?") and not book.headed:
            outcome.doubted("This stands in an action's place, and is none.", row.source)


def _set_apart(lines: Sequence[Any], vocabulary: Vocabulary) -> Outcome | None:
    """Some people put their own action in a quote or a spoiler. No reply follows it then."""
    last_said = max(
        (n for n, line in enumerate(lines) if any(map(str.isalnum, line.text))), default=-1
    )
    ending = lines[last_said + 1 :]
    if not any(span.text.strip() for line in ending for span in line.spans):
        return None
    outcome = _outcome_of(rows_of(ending, Style.STRUCK, vocabulary), vocabulary)
    if not any(intent.weight is Weight.SURE for intent in outcome.kept) or not outcome.stands:
        return None
    line = outcome.kept[0].clause.row.source
    outcome.doubt = Unclear("The action is in a quote, a spoiler or code.", public=True, line=line)
    return outcome
