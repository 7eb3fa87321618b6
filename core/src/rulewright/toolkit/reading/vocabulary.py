"""The verbs and the names that one author can use just now."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from ...kernel.action import Action, Slot, slots_of
from ...kernel.names import Names, letters
from . import english
from .english import Form
from .phrasebook import Phrasebook


class Sense(NamedTuple):
    """One thing that a word may mean."""

    kind: type[Action]
    literal: bool
    """The word is the verb itself."""
    arguments: str = ""
    """Words that the sense brings with it, such as `with fists`."""


class Phrase(NamedTuple):
    """One way to write a verb, in one or more words."""

    stem: str
    more: tuple[str, ...]
    form: Form
    senses: tuple[Sense, ...]


class Vocabulary:
    def __init__(self, book: Phrasebook[Any], kinds: Iterable[type[Action]] = ()) -> None:
        self.book = book
        self.kinds = _with_verbs(tuple(kinds or book.kinds()))
        declared = () if book.strict else (*book.words.items(), *english.COMMON_WORDS.items())
        self.phrases = _phrases(self.kinds, declared)
        """By their first word, the longest first."""
        self.players = book.post.roster.players
        self._names: dict[tuple[type[Action], str], Names] = {}

    @cached_property
    def targets(self) -> dict[str, str]:
        return _as_spellings(self.book.game.ruleset.targets(self.book.state))

    @cached_property
    def awaited(self) -> list[str]:
        return list(self.book.game.ruleset.waiting_on(self.book.state))

    def names(self, kind: type[Action], slot: Slot) -> Names:
        """All that a field may name."""
        if (kind, slot.name) not in self._names:
            assert slot.pick is not None
            spellings = _as_spellings(slot.pick.names(self.book.state, self.book.seat))
            if slot.pick.targets:
                spellings |= self.targets
            spellings = self.book.spellings(kind, slot, spellings)
            players = self.players if slot.pick.seats else None
            self._names[kind, slot.name] = _names_for(tuple(spellings.items()), players)
        return self._names[kind, slot.name]

    @cached_property
    def people(self) -> Names:
        """Whoever can be the subject of a sentence."""
        own = dict.fromkeys(self.book.own_names(), OWN)
        return _names_for(tuple((self.targets | own).items()), self.players)

    @cached_property
    def everything(self) -> Names:
        lists = [self.names(kind, slot) for kind in self.kinds for slot in name_slots(kind)]
        return _union(tuple(dict.fromkeys((self.players, *lists))))

    @cached_property
    def things(self) -> Names:
        """Everything but the players."""
        return _without(self.everything, self.players)

    @cached_property
    def verbless(self) -> list[tuple[type[Action], Names]]:
        """The actions that may begin with a name, such as a skill's, and those names."""
        kinds = (
            kind
            for kind in self.kinds
            if (kind.verb_optional or kind.verb in self.book.optional) and name_slots(kind)
        )
        return [(kind, self.names(kind, name_slots(kind)[0])) for kind in kinds]

    @cached_property
    def unspoken(self) -> list[type[Action]]:
        kinds = (kind for verb in self.book.unspoken for kind in kinds_of(verb, self.kinds))
        return [kind for kind in kinds if self.book.post.private or not kind.secret]

    @cached_property
    def verbs(self) -> Names:
        return _names_for(tuple((kind.verb, kind.verb) for kind in self.kinds))


OWN = "one's own"
"""Among `people`, it stands for those who act for the author."""


@cache
def name_slots(kind: type[Action]) -> tuple[Slot, ...]:
    return tuple(slot for slot in slots_of(kind) if slot.pick)


@cache
def count_slot(kind: type[Action]) -> Slot | None:
    """The field that says how many there are of a thing that is named."""
    slots = slots_of(kind) if name_slots(kind) else ()
    return next((slot for slot in slots if slot.types == (int,) and not slot.keyword), None)


def is_plain(slot: Slot) -> bool:
    """Whether a field is a name, a number or a flag, which can be picked out of any sentence."""
    return bool(slot.pick) or slot.types in ((int,), (bool,))


@cache
def needs_parser(kind: type[Action]) -> bool:
    others = (slot for slot in slots_of(kind) if not is_plain(slot))
    return any(slot.required or slot.keyword or slot.free_text for slot in others)


@cache
def _with_verbs(kinds: tuple[type[Action], ...]) -> tuple[type[Action], ...]:
    """An action with no verb is a frame for others, such as a turn. This gives those."""
    found: list[type[Action]] = []
    for kind in kinds:
        inner = (action for slot in slots_of(kind) if not slot.keyword for action in slot.actions)
        found += [kind] if kind.verb else _with_verbs(tuple(inner))
    return tuple(dict.fromkeys(found))


@cache
def _phrases(
    kinds: Sequence[type[Action]], declared: Sequence[tuple[str, str]]
) -> dict[str, list[Phrase]]:
    senses: dict[tuple[str, ...], list[Sense]] = {}
    for text, sense in _senses(kinds, declared):
        known = senses.setdefault(tuple(map(letters, text.split())), [])
        if all(sense.kind is not other.kind for other in known):
            known.append(sense)
    phrases: dict[str, list[Phrase]] = {}
    for words in sorted(senses, key=len, reverse=True):
        stem, more = words[0], words[1:]
        # "no action" has no other forms.
        is_verb = (
            stem not in english.DETERMINERS | english.FIRST_PERSON | {"no", "not"} and len(stem) > 1
        )
        for spelling, form in english.forms_of(stem) if is_verb else [(stem, Form.PLAIN)]:
            phrase = Phrase(stem, more, form, tuple(senses[words]))
            phrases.setdefault(spelling, []).append(phrase)
    return phrases


def _senses(
    kinds: Sequence[type[Action]], declared: Sequence[tuple[str, str]]
) -> Iterator[tuple[str, Sense]]:
    for kind in kinds:
        yield kind.verb, Sense(kind, literal=True)
    for meaning, others in declared:
        verb, _, arguments = meaning.partition(" ")
        for kind in kinds_of(verb, kinds):
            for words in filter(str.strip, others.split(",")):
                yield words, Sense(kind, False, arguments)


def kinds_of(verb: str, kinds: Sequence[type[Action]]) -> list[type[Action]]:
    """`*` is every action that takes a name."""
    return [kind for kind in kinds if kind.verb == verb or (verb == "*" and name_slots(kind))]


def _as_spellings(names: Iterable[str] | Mapping[str, str]) -> dict[str, str]:
    return dict(names) if isinstance(names, Mapping) else {name: name for name in names}


# A thread has many posts and few changes of names, and indexing them is most of a post's cost.


@lru_cache(maxsize=512)
def _names_for(spellings: tuple[tuple[str, str], ...], players: Names | None = None) -> Names:
    return Names({**dict(spellings), **(players.spellings if players else {})})


@lru_cache(maxsize=128)
def _without(names: Names, others: Names) -> Names:
    return Names([spelling for spelling in names.spellings if spelling not in others.spellings])


@lru_cache(maxsize=128)
def _union(lists: tuple[Names, ...]) -> Names:
    return Names([spelling for names in lists for spelling in names.spellings])
