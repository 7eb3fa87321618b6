"""Asking the rules which action an intent is."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from pydantic import ValidationError

from ...kernel.action import Action, Slot
from ...kernel.names import listed
from ...setup.faults import in_words
from . import english
from .clauses import Word, holds, words_in
from .drafts import Draft, is_a_target
from .intents import Intent
from .mentions import mentions_in
from .trial import Legality, Trial
from .vocabulary import count_slot, name_slots

_MOST_WAYS = 40
_MOST_TIMES = 5
_COUNTS = range(1, 1_000_001)
_LONG_NAME = 5
"""A slip in a player's name is put right from this many letters."""

_Fields = dict[str, Any]


class Choice(NamedTuple):
    actions: Sequence[Action] = ()
    """One, but for a verb that the parser reads. None, if a name is wanting."""
    legality: Legality = Legality.REFUSED
    doubt: str = ""
    public: bool = True
    """The doubt names nothing that may be a secret."""
    how: str = ""


def choose(intent: Intent, trial: Trial) -> Choice:
    """The first of its drafts that the rules allow."""
    choices = [_Chooser(draft, intent, trial).choice() for draft in intent.drafts]
    best = max(choices, key=lambda choice: (choice.legality, bool(choice.actions)))
    rivals = [c for c in choices if c.legality is best.legality and c.actions != best.actions]
    if intent.verbless and best.legality and rivals and not best.doubt:
        return best._replace(doubt="It does not say what is done.")
    return best


class _Chooser:
    def __init__(self, draft: Draft, intent: Intent, trial: Trial) -> None:
        self.draft, self.intent, self.trial = draft, intent, trial
        self.kind = draft.kind
        self.fault = ""
        """Why the fields made no action."""

    def choice(self) -> Choice:
        draft = self.draft
        if draft.parsed:
            legality = min(self.trial.legality(action) for action in draft.parsed)
            return Choice(draft.parsed, legality, draft.doubt, public=False)
        ways = list(islice(self._ways(), _MOST_WAYS))
        choice = self._completed(ways) or self._among(ways)
        if draft.amounts:
            choice = self._counted(choice)
        if draft.doubt or draft.unknown:
            public = all(map(is_a_target, draft.open_slots[:1])) and not draft.doubt
            return choice._replace(doubt=draft.doubt or self._unknown(), public=public)
        return choice if choice.doubt else self._with_slips(choice)

    def _counted(self, choice: Choice) -> Choice:
        """`All` is the most that the rules allow. Any other amount that is left over is a doubt."""
        amounts, slot = self.draft.amounts, count_slot(self.kind)
        keys = {word.key for word in amounts}
        doubt = choice.doubt or f'It is not clear how many "{amounts[0].text}" makes it.'
        if keys & english.LEAVING_OUT:
            return choice._replace(actions=(), doubt="It says only what is left out.")
        if not slot:  # `Drop both Teas` is two actions.
            times = 2 if "both" in keys else amounts[0].number or 0
            actions = [*choice.actions] * times if times <= _MOST_TIMES else []
            return choice._replace(actions=actions, doubt=doubt)
        if not choice.actions or not keys <= english.EVERYTHING | {"both", "half"}:
            return choice._replace(actions=(), doubt=doubt)
        fields = dict(choice.actions[0])
        most = bisect_left(_COUNTS, True, key=lambda n: not self._legality(fields | {slot.name: n}))
        count = most // 2 if "half" in keys else 2 if "both" in keys else most
        if slot.name in self.draft.values:
            return choice if "half" not in keys else choice._replace(doubt=doubt)  # all 5 points
        if holds(self.intent.clause.sentence.keys, english.EXCEPTIONS) or most == len(_COUNTS):
            return choice._replace(actions=(), doubt=doubt)
        is_clear = "half" not in keys and self.draft.tidy
        return self._among([fields | {slot.name: count or 1}], choice.doubt if is_clear else doubt)

    def _ways(self) -> Iterator[_Fields]:
        """Each way to fill the fields with the names that were written."""
        draft = self.draft
        slots = [slot for slot in name_slots(self.kind) if slot.name in draft.names]
        options: list[Sequence[Any]] = []
        for slot in slots:
            lists = [mention.values for mention in draft.names[slot.name]]
            if slot.many and draft.crowd:
                options.append([tuple(value for values in lists for value in values)])
            elif slot.many:
                several = islice(product(*lists), _MOST_WAYS)
                options.append([tuple(dict.fromkeys(values)) for values in several])
            else:
                options.append(lists[0])
        for values in product(*options):
            fields = {slot.name: value for slot, value in zip(slots, values, strict=True)}
            yield self._with_means(draft.values | fields)

    def _with_means(self, fields: _Fields) -> _Fields:
        """`She draws her pistol and shoots`."""
        sentence = self.intent.clause.sentence.words
        scope = sentence if self.intent.story else self.intent.clause.words
        earlier = [word for word in self.intent.earlier if word in scope]
        for slot in self.draft.open_slots:
            if slot.keyword == "with":
                found = list(mentions_in(earlier, self.draft.vocabulary.names(self.kind, slot)))
                for value in found[-1].values if found else ():
                    if self._legality(fields | {slot.name: value}):
                        return fields | {slot.name: value}
        return fields

    def _action(self, fields: _Fields) -> Action | None:
        try:
            return self.kind(**fields)
        except ValidationError as error:
            first = error.errors()[0]
            self.fault = "" if first["type"] == "missing" else in_words(first)
            return None

    def _legality(self, fields: _Fields) -> Legality:
        action = self._action(fields)
        return self.trial.legality(action, self.intent.text) if action else Legality.REFUSED

    def _among(self, ways: Sequence[_Fields], doubt: str = "") -> Choice:
        """A short name that fits several means the one that the rules allow."""
        legalities = [self._legality(fields) for fields in ways]
        best = max(legalities)
        allowed = [
            fields for fields, legality in zip(ways, legalities, strict=True) if legality is best
        ]
        action = self._action(allowed[0])
        if action is None:
            lacking = listed([_what(slot) for slot in self.draft.missing]) or "names"
            return Choice(
                doubt=self.fault or f'"{self.kind.verb}" needs its {lacking}.', public=True
            )
        for name, mentions in self.draft.names.items():
            for mention in (mention for mention in mentions if len(mention.values) > 1):
                # Of two enemies, the author may well mean the one that is out of reach.
                is_open = len({fields[name] for fields in allowed}) > 1 or is_a_target(
                    self._slot(name)
                )
                if is_open and not self.draft.crowd:
                    doubt = f'"{mention.typed}" could be {listed(mention.values, "or")}.'
                    public = is_a_target(self._slot(name))
                    return Choice([action] if len(allowed) == 1 else [], best, doubt, public)
        return Choice([action], best, doubt)

    def _completed(self, ways: Sequence[_Fields]) -> Choice | None:
        """Fills a field that was left open, from what the post has said or from the moves."""
        draft = self.draft
        slots = [slot for slot in draft.open_slots if not slot.keyword]
        if not slots:
            return None
        if draft.crowd and (many := [slot for slot in slots if slot.many]):
            everyone = {v: None for move in self._moves(ways) for v in getattr(move, many[0].name)}
            return self._among([fields | {many[0].name: tuple(everyone)} for fields in ways])
        is_whole = not draft.missing and any(map(self._legality, ways))
        if choice := self._from_the_post(ways, slots, is_whole=is_whole):
            return choice
        if is_whole and not draft.pronoun:
            return None
        return self._from_the_moves(ways, slots, is_whole=is_whole)

    def _from_the_post(
        self, ways: Sequence[_Fields], slots: Sequence[Slot], *, is_whole: bool
    ) -> Choice | None:
        draft, sentence = self.draft, self.intent.clause.sentence.words
        if draft.pronoun in slots:
            slots = slots[slots.index(draft.pronoun) :]
        nearby = [word for word in self.intent.earlier if word in sentence]
        scopes: list[Sequence[Word]] = [nearby, self.intent.earlier]
        if is_whole and not draft.pronoun:
            # In `Bo hit me hard, so Mend`, Bo is not the one to mend.
            scopes = [nearby if self.intent.story else _aimed_at(nearby)]
        elif not draft.pronoun:
            scopes.insert(1, _aimed_at(sentence))
        else:
            scopes.append(_plain_words(self.intent.line))  # With dialogue.
        whole_post = _plain_words(" ".join(line.text for line in self.trial.book.post.lines))
        scopes += [] if is_whole else [whole_post]
        # Two fields are filled for `give it to him`, or where one is not enough.
        sizes = (2, 1) if len(draft.pronouns) > 1 else (1, 2)
        for words, size, slot in product(scopes, sizes, slots):
            filled = self._filled(ways, slot, words, is_whole=is_whole)
            if size == 2:
                others = slots[slots.index(slot) + 1 :][:1] if draft.missing else ()
                filled = [way for other in others for way in self._filled(filled, other, words)]
            if allowed := [fields for fields in filled if self._legality(fields)]:
                is_the_only = len(allowed) == 1
                is_referred_to = draft.pronoun and (is_the_only or not is_a_target(slot))
                is_near = is_the_only and words is not self.intent.earlier and not is_whole
                is_a_reach = words is whole_post or size != sizes[0]
                is_clear = (is_referred_to or is_near) and not is_a_reach
                return self._among(allowed[:1], "" if is_clear else "It does not say at whom.")
        return None

    def _filled(
        self, ways: Sequence[_Fields], slot: Slot, words: Sequence[Word], *, is_whole: bool = False
    ) -> list[_Fields]:
        """Each way with each name that the words have for a field, the last name first."""
        mentions = mentions_in(words, self.draft.vocabulary.names(self.kind, slot))
        values = [v for mention in mentions for v in mention.values if v != self.trial.seat]
        if self.draft.pronouns == ("it",):
            values = [value for value in values if value not in self.trial.book.post.roster.holders]
        if is_whole and not self.draft.pronoun:
            done = " ".join(str(deed.action) for deed in self.trial.deeds)
            values = [value for value in values if value not in done]
        filled = (
            fields | {slot.name: (value,) if slot.many else value}
            for value in dict.fromkeys(reversed(values))
            for fields in ways
            if value not in fields.values()
        )
        return list(islice(filled, _MOST_WAYS))

    def _from_the_moves(
        self, ways: Sequence[_Fields], slots: Sequence[Slot], *, is_whole: bool
    ) -> Choice | None:
        moves = self._moves(ways)
        filled = [
            ways[0]
            | {
                slot.name: getattr(move, slot.name)
                for slot in name_slots(self.kind)
                if not slot.keyword
            }
            for move in moves
        ]
        distinct = [fields for n, fields in enumerate(filled) if fields not in filled[:n]]
        doubt = f"It does not say which {_what(slots[0])}."
        if len(distinct) == 1:
            # With one enemy, `attack` is clear. With one spell, `I cast a spell` is not.
            is_who = is_a_target(slots[0]) or len(name_slots(self.kind)) == 1
            is_clear = is_whole or (self.intent.firm and bool(self.draft.missing) and is_who)
            return self._among(distinct, "" if is_clear else doubt)
        if distinct and (self.draft.missing or self.draft.pronoun or self.intent.is_a_hint):
            return Choice((), Legality.ALLOWED, doubt)
        return None

    def _moves(self, ways: Sequence[_Fields]) -> list[Action]:
        """The legal moves that have the names that were written."""
        given = [name for name in self.draft.names if not self._slot(name).keyword]
        return [
            move
            for move in self.trial.moves(self.kind)
            if any(all(getattr(move, name) == fields[name] for name in given) for fields in ways)
        ]

    def _unknown(self) -> str:
        slots = self.draft.open_slots or name_slots(self.kind)
        names = self.draft.vocabulary.names(self.kind, slots[0])
        return names.missing(self.draft.unknown, _what(slots[0]))

    def _with_slips(self, choice: Choice) -> Choice:
        roster, notes = self.trial.book.post.roster, []
        for name, mentions in self.draft.names.items():
            for mention in mentions:
                is_a_player = mention.values[0] in roster.holders
                if mention.slip and not (is_a_player and len(mention.typed) >= _LONG_NAME):
                    doubt = f'"{mention.typed}" is not known. Did you mean "{mention.values[0]}"?'
                    return choice._replace(doubt=doubt, public=is_a_target(self._slot(name)))
                if is_a_player and not mention.exact:
                    notes.append(f'read from "{mention.typed}"')
        return choice._replace(how="; ".join(notes))

    def _slot(self, name: str) -> Slot:
        return next(slot for slot in name_slots(self.kind) if slot.name == name)


def _plain_words(text: str) -> list[Word]:
    return words_in(" ".join(re.findall(r"\w+", text)))


def _aimed_at(words: Sequence[Word]) -> list[Word]:
    """The words that follow `at` or `on`, and those with a possessive."""
    aims = [at for at, word in enumerate(words) if word.key in english.AIMS]
    return [w for at, w in enumerate(words) if w.owns or any(0 < at - aim <= 3 for aim in aims)]


def _what(slot: Slot) -> str:
    return slot.pick.what if slot.pick else slot.name
