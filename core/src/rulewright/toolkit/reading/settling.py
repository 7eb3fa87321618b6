"""Putting a post's intents to the rules, one after another."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...kernel.action import Action
from ...kernel.errors import Unclear
from .choices import Choice, choose
from .intents import Intent
from .phrasebook import Deed, Phrasebook
from .sifting import sifted
from .trial import Legality, Trial
from .weights import Weight

_MOST_CORRECTIONS = 3
_MOST_TO_THIN_OUT = 6


@dataclass
class Outcome:
    deeds: list[Deed] = field(default_factory=list)
    kept: list[Intent] = field(default_factory=list)
    hows: dict[Action, str] = field(default_factory=dict)
    doubt: Unclear | None = None
    legality: Legality = Legality.ALLOWED
    is_whole: bool = True
    """Every intent has its action, so the deeds can be offered as a guess."""

    def doubted(self, reason: str, line: str = "", *, public: bool = True) -> None:
        """The first doubt stands."""
        self.doubt = self.doubt or Unclear(reason, public=public, line=line or self.kept[-1].line)

    @property
    def is_allowed(self) -> bool:
        return self.legality is Legality.ALLOWED and self.is_whole

    @property
    def stands(self) -> bool:
        return self.legality is not Legality.REFUSED and self.is_whole


def settle(intents: Sequence[Intent], book: Phrasebook[Any]) -> Outcome:
    outcome = _corrected(intents, book)
    heading = [intent for intent in intents if intent.clause.row.heading]
    if not heading:
        return outcome
    body = _corrected([intent for intent in intents if intent not in heading], book)
    if not body.kept:
        return outcome
    # `**OVERDRIVE!**` counts. `**Block**` over an attack does not, as the two cannot go together.
    is_only_an_action = len(heading[0].clause.sentence.clauses) <= len(heading) and all(
        intent.draft.tidy and not intent.is_a_hint for intent in heading
    )
    is_repeated = any(h.draft.kind is i.draft.kind for h in heading for i in body.kept)
    counts = is_only_an_action and outcome.stands and not (is_repeated and body.stands)
    return outcome if counts else body


def _corrected(intents: Sequence[Intent], book: Phrasebook[Any]) -> Outcome:
    """`EDIT: block instead` takes the place of an earlier action: the one that makes room."""
    intents = list(intents)
    corrections = [intent for intent in intents if intent.corrects]
    is_sure = len(corrections) <= _MOST_CORRECTIONS
    for new in corrections if is_sure else ():
        at = intents.index(new)
        earlier = [intent for intent in intents[:at] if not intent.is_a_hint]
        same = [old for old in earlier if old.draft.kind is new.draft.kind]
        # The last two of its verb, else any of the last three, else all.
        ways = [[old] for old in (*same[:-3:-1], *earlier[:-4:-1])] + [earlier]
        if not new.replaces and not same:
            ways.insert(0, [])
        trials = ([i for i in intents[: at + 1] if i not in gone] for gone in ways)
        best = max(trials, key=lambda kept: _in_order(sifted(kept), book).legality)
        is_sure = is_sure and (len(earlier) == 1 or len(same) == 1 or len(best) == at + 1)
        intents = best + intents[at + 1 :]
    outcome = _with_a_guess_that_stands(_without_talk(intents, book), book)
    if not is_sure and outcome.kept:
        outcome.doubted("It is not clear which action the edit replaces.")
    return outcome


def _without_talk(intents: Sequence[Intent], book: Phrasebook[Any]) -> Outcome:
    """What proves to be talk, such as `(Aim 2, I know)`, must not have pushed a story aside."""
    first = sifted(intents)
    outcome = _without_idle_hints(first, book)
    talk = [intent for intent in first if not intent.is_a_hint and intent not in outcome.kept]
    if talk and any(intent.story for intent in intents):
        return _without_idle_hints(sifted([i for i in intents if i not in talk]), book)
    return outcome


def _without_idle_hints(intents: Sequence[Intent], book: Phrasebook[Any]) -> Outcome:
    """A hint that cannot go with the post's plain actions is only talk."""
    outcome = _in_order(intents, book)
    plain = [intent for intent in intents if not intent.is_a_hint]
    if outcome.legality is Legality.ALLOWED or len(plain) in (0, len(intents)):
        return outcome
    without = _in_order(plain, book)
    return without if without.legality > outcome.legality else outcome


def _with_a_guess_that_stands(outcome: Outcome, book: Phrasebook[Any]) -> Outcome:
    """Where the rules refuse a doubtful post, one part may be talk, or out of its place."""
    kept = outcome.kept
    if outcome.is_allowed or not 1 < len(kept) <= _MOST_TO_THIN_OUT:
        return outcome
    is_refused = outcome.legality is Legality.REFUSED
    suspects = [
        intent
        for intent in kept
        if intent.is_a_hint
        or (is_refused and outcome.doubt)
        or (is_refused and intent.weight is Weight.LIKELY and not intent.draft.named)
    ]
    ways = [[intent for intent in kept if intent is not gone] for gone in suspects]
    if outcome.legality is not Legality.ALLOWED:
        ways.append([kept[-1], *kept[:-1]])  # EDIT: play the Cub first
    rests = (_in_order(way, book) for way in ways)
    if standing := [rest for rest in rests if rest.is_allowed and rest.deeds]:
        best = max(standing, key=lambda rest: (len(rest.deeds), rest.doubt is None))
        outcome = replace(best, kept=kept, doubt=outcome.doubt)
        outcome.doubted("Its parts do not go together.")
    return outcome


def _in_order(intents: Sequence[Intent], book: Phrasebook[Any]) -> Outcome:
    trial = Trial(book)
    outcome = Outcome(trial.deeds)
    for intent in intents:
        choice = choose(intent, trial)
        if _is_only_talk(intent, choice, outcome):
            continue
        outcome.kept.append(intent)
        if intent.doubt or choice.doubt:
            public = choice.public and not intent.doubt_is_secret
            outcome.doubted(intent.doubt or choice.doubt, public=public)
        elif intent.is_a_hint:
            outcome.doubted("This may be an action, or only talk.")
        is_an_alternative = intent.clause.opener == "or" or intent.clause.sentence.is_conditional
        if is_an_alternative and outcome.deeds:
            continue
        outcome.is_whole = outcome.is_whole and bool(choice.actions)
        for action in choice.actions:
            trial.add(Deed(action, intent.text, intent.story and not intent.marked))
            if choice.how:
                outcome.hows[action] = choice.how
    outcome.legality = trial.overall()
    return outcome


def _is_only_talk(intent: Intent, choice: Choice, outcome: Outcome) -> bool:
    """Loose words count only if the rules would take them, or if they have a name with them."""
    if intent.is_a_hint:
        is_second = intent.verbless and any(kept.is_a_hint for kept in outcome.kept)
        is_second = is_second and intent.clause.opener != "and"
        return is_second or choice.legality is not Legality.ALLOWED
    if intent.weight is Weight.SURE or choice.legality:
        return False
    draft = intent.draft
    if intent.verbless:
        return not (outcome.kept and draft.size > 1)
    is_named = any(m.exact or m.typed[0].isupper() or not intent.story for m in draft.mentions)
    is_named = is_named or (draft.pronoun is not None and not intent.story)
    return not (
        is_named or draft.parsed or intent.clause.row.marked or (draft.values and draft.tidy)
    )
