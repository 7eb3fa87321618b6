"""The one parser for actions, derived from their fields (see `kernel/action.py`).

Names have spaces and need no quotes, so a sentence can be cut in several ways. Each method below
yields the ways it finds, the likeliest first, and the first to use up the words wins. If none
does, the words are tried again with names for short, such as `Hound 2` or `TCT`. If that fails too,
the error is about the farthest word that any way reached.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from pydantic import ValidationError

from ..kernel.action import Action, Pick, Slot, slots_of
from ..kernel.errors import Unclear
from ..kernel.names import Names, fold, letters, listed
from ..kernel.seats import GM, Seat
from ..setup.faults import in_words

MOST_WORDS = 200
# Words in quotes, a number such as 1,000, or else one word.
_WORD = re.compile(r'"[^"]*"(?![^\s,])|[+-]?\d{1,3}(?:,\d{3})+(?![^\s,])|[^\s,]+')
_NUMBER = re.compile(r"([+-]?\d{1,12})[s%]?")
_SMALL_WORDS = frozenset({"on", "at", "to", "for", "the", "and", "->", "→", "-", "@"})
_ONESELF = frozenset({"self", "myself", "me"})
_LONG_NAME = 5
"""In fewer letters, a slip may as well be another name."""
_NO_NAMES = Names(())

_A = TypeVar("_A", bound=Action)
_Ways: TypeAlias = Iterator[tuple[Any, int]]
"""Values, each with the position of the first word that it leaves."""


def parse_action(
    text: str,
    kinds: Sequence[type[_A]],
    state: Any = None,
    seat: Seat = GM,
    players: Names = _NO_NAMES,
    targets: Names = _NO_NAMES,
) -> _A:
    """The action that `text` means; raises `Unclear`. Effects in content need only `kinds`."""
    sentence = _Sentence(text.strip(), state, seat, players, targets)
    sentence.verbs = _verbs_once(tuple(kinds))
    action: _A
    for loosely in (False, True):
        sentence.loosely = loosely
        for action, end in sentence.action(kinds, 0):
            if end == len(sentence.words) > 0:
                return action
            sentence.wanted(end, "")
    raise Unclear(sentence.complaint(kinds))


def usage(kind: type[Action]) -> str:
    """How an action is written, such as `replace OLD NEW`."""
    words = [f"[{kind.verb}]" if kind.verb and kind.verb_optional else kind.verb]
    for slot in slots_of(kind):
        written = f"{slot.keyword or slot.after} {_placeholder(slot)}".strip()
        words.append(written if slot.required else f"[{written}]")
    return " ".join(filter(None, words))


def _placeholder(slot: Slot) -> str:
    if len(slot.actions) == 1:
        return usage(slot.actions[0])
    if not slot.keyword:
        return slot.name.upper()
    if slot.types == (bool,):
        return ""
    return "N" if int in slot.types else (slot.pick.what if slot.pick else slot.name).upper()


def verbs_of(kinds: Iterable[type[Action]]) -> dict[str, type[Action]]:
    """The verbs of these actions and of the actions inside them."""
    verbs: dict[str, type[Action]] = {}
    for kind in kinds:
        inner = (action for slot in slots_of(kind) if not slot.keyword for action in slot.actions)
        verbs |= {kind.verb: kind} if kind.verb else verbs_of(inner)
    return verbs


def names_of(spellings: Iterable[str] | Mapping[str, str]) -> Names:
    """The same few lists come up move after move, and making them anew is a third of a parse."""
    pairs = spellings.items() if isinstance(spellings, Mapping) else ((s, s) for s in spellings)
    return _names_once(tuple(pairs))


@lru_cache(maxsize=256)
def _names_once(pairs: tuple[tuple[str, str], ...]) -> Names:
    return Names(dict(pairs))


_verbs_once = lru_cache(maxsize=256)(verbs_of)
"""For every action that is read. Nothing may change what it returns."""


def _owner(players: Names, typed: str) -> list[str]:
    """The player in a possessive, such as `Bo's`."""
    return players.exact(typed[:-2]) if typed.endswith(("'s", "’s")) else []


def _best_fits(players: Names, typed: str) -> list[str]:
    """The players whom a slip or a pet name stands for."""
    fits = players.fits(typed)
    if len(letters(typed)) < _LONG_NAME:
        return [player for player, fit in fits.items() if not fit.is_slip]
    return list(fits)


class _Sentence:
    def __init__(self, text: str, state: Any, seat: Seat, players: Names, targets: Names) -> None:
        self.text = text
        self.spans = [match.span() for match in _WORD.finditer(text)]
        self.words = [fold(text[start:end]) for start, end in self.spans]
        self.state, self.seat, self.players, self.targets = state, seat, players, targets
        self.verbs: Collection[str] = ()
        self.loosely = False
        self.verb_at = -1
        """Where a verb is left out. A verb's word there is never the beginning of a name."""
        self.farthest = 0
        self.wants: dict[str, Names | None] = {}
        self.doubt = ""
        self.begun: list[tuple[int, str, Names]] = []
        """Each place where a name may begin, with what kind it is and the choices."""

    def action(self, kinds: Iterable[type[Action]], at: int) -> _Ways:
        for kind in kinds:
            if not kind.verb:
                yield from self.fields(kind, at)
            elif self.word(at) == kind.verb:
                yield from self.fields(kind, at + 1)
            else:
                self.wanted(at, "verb")
        for kind in kinds:
            if kind.verb_optional:
                self.verb_at = at
                yield from self.fields(kind, at)

    def fields(self, kind: type[Action], start: int) -> _Ways:
        for values, end in self.slots(slots_of(kind), start):
            if end > start or kind.verb:
                try:
                    yield kind(**values), end
                except ValidationError as error:
                    self.doubted(end, in_words(error.errors()[0]))

    def slots(self, left: Sequence[Slot], at: int) -> _Ways:
        """Fills the slots that are left: one whose keyword is here, or the next bare one."""
        if self.word(at) == "and" and any(s.keyword == self.word(at + 1) != "" for s in left):
            at += 1
        bare = next((slot for slot in left if not slot.keyword), None)
        for slot in [*(s for s in left if s.keyword and s.keyword == self.word(at)), bare]:
            if slot is None:
                yield {}, at
                continue
            rest = [other for other in left if other is not slot]
            for value, after in self.values(slot, at + 1 if slot.keyword else at):
                for values, end in self.slots(rest, after):
                    yield {slot.name: value, **values}, end
            if slot is bare and not slot.required:
                yield from self.slots(rest, at)

    def values(self, slot: Slot, at: int) -> _Ways:
        if not slot.many:
            yield from self.value(slot, at)
            return
        items: list[Any] = []
        while len(items) < MOST_WORDS and (first := next(self.value(slot, at), None)):
            item, at = first
            items.append(item)
            yield tuple(items), at

    def value(self, slot: Slot, at: int) -> _Ways:
        if slot.types == (bool,):
            yield True, at
        elif slot.actions:
            # After a keyword, the keyword is verb enough.
            named = slot.keyword and len(slot.actions) == 1
            yield from self.fields(slot.actions[0], at) if named else self.action(slot.actions, at)
        elif slot.pick:
            if slot.after and self.word(at) == slot.after:
                yield from self.name(slot.pick, at + 1)
            yield from self.name(slot.pick, at)
        elif at == len(self.words):
            self.wanted(at, "number" if int in slot.types else slot.name)
        elif slot.free_text:
            yield self.typed(at, len(self.words)), len(self.words)
        elif int not in slot.types:
            yield self.typed(at, at + 1), at + 1
        elif number := _NUMBER.fullmatch(self.word(at).replace(",", "")):
            yield int(number[1]), at + 1
        elif self.word(at) == slot.after:
            yield from self.value(slot, at + 1)
        else:
            self.wanted(at, "number")

    def name(self, pick: Pick, at: int) -> _Ways:
        """A name in full, else one after a small word or two, else a short form of one."""
        lists = [names_of(pick.names(self.state, self.seat))]
        if pick.targets:
            lists.append(self.targets)
        if pick.seats:
            lists.append(self.players)
        starts = [at]
        while self.word(starts[-1]) in _SMALL_WORDS and len(starts) < 3:
            starts.append(starts[-1] + 1)
        reached = at
        for start in starts:
            for value, reached in self.longest(Names.exact, lists, start, start):
                yield value, reached
        if pick.seats:
            yield from self.longest(_owner, [self.players], starts[-1], starts[-1])
        if pick.seats and self.word(starts[-1]) in _ONESELF and self.seat != GM:
            yield self.seat, starts[-1] + 1
        for start in reversed(starts):
            yield from self.longest(Names.starting, lists, start, max(start, reached))
        if self.loosely:
            start = starts[-1]
            short = list(self.longest(Names.short, lists, start, max(start, reached)))
            yield from short
            # A slip of the GM's could remove the wrong player, so it is only suggested.
            if pick.seats and self.seat != GM and not short and reached == at:
                yield from self.longest(_best_fits, [self.players], start, start)
        choices = names_of({k: v for names in lists for k, v in names.spellings.items()})
        self.wanted(starts[-1], pick.what, choices)
        self.begun.append((starts[-1], pick.what, choices))

    def longest(
        self, find: Callable[[Names, str], list[str]], lists: list[Names], at: int, past: int
    ) -> _Ways:
        """The name that takes the most words from `at`, and ends beyond `past`."""
        most = max(names.longest for names in lists)
        for end in range(min(len(self.words), at + most), past, -1):
            typed = self.typed(at, end)
            # Commas, quotes and words of punctuation part two names, unless a name has them.
            parted = re.search('[,"]', typed) or not all(map(letters, self.words[at:end]))
            if find is not Names.exact and at == self.verb_at and fold(typed) in self.verbs:
                continue
            if parted and not any(names.same(typed) for names in lists):
                continue
            found = list(dict.fromkeys(value for names in lists for value in find(names, typed)))
            if len(found) > 1 and (player := self.players.same(typed)) in found:
                found = [player]  # A player's own name comes before a short form of another.
            if len(found) == 1:
                yield found[0], end
            elif found:
                self.doubted(end, f'"{typed}" could be {listed(found, "or")}.')
            if found:
                return

    def word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def typed(self, start: int, end: int) -> str:
        text = self.text[self.spans[start][0] : self.spans[end - 1][1]]
        quoted = end == start + 1 and len(text) > 2 and text[0] == text[-1] == '"'
        return text[1:-1] if quoted else text

    def wanted(self, at: int, what: str, names: Names | None = None) -> None:
        if at > self.farthest:
            self.farthest, self.wants, self.doubt = at, {}, ""
        if at == self.farthest and what:
            self.wants[what] = names

    def doubted(self, at: int, doubt: str) -> None:
        self.wanted(at, "")
        if at == self.farthest:
            self.doubt = doubt

    def complaint(self, kinds: Sequence[type[Action]]) -> str:
        at, count = self.farthest, len(self.words)
        verbs = verbs_of(kinds)
        if self.doubt:
            return self.doubt
        wants = {
            what: Names(list(verbs)) if what == "verb" else n for what, n in self.wants.items()
        }
        what = listed(list(wants), "or")
        verb = next((verbs[word] for word in self.words[:at] if word in verbs), None)
        hint = f" Write: {usage(verb)}" if verb else ""
        if at >= count:
            return f'"{self.text}" lacks its {what or "verb"}.{hint}'
        # In `attack Ash Huond`, the first word is read as a whole name, and the slip is left over.
        for start, kind, known in self.begun:
            if start < at and not known.exact(self.typed(start, at)):
                typed = self.typed(start, at + 1)
                if known.near(typed) and not known.exact(typed):
                    return known.missing(typed, kind)
        if not wants:
            return f'"{self.typed(at, count)}" is more than the action takes.{hint}'
        choices = Names([value for names in wants.values() if names for value in names.values])
        for end in range(min(count, at + 4), at, -1):
            for names in wants.values():
                if names and names.near(self.typed(at, end)):
                    return names.missing(self.typed(at, end), what)
        return choices.missing(self.typed(at, at + 1), what) + ("" if choices.values else hint)
