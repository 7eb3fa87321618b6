"""The word in a clause that says what is done: a verb, or the name of a skill."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...kernel.action import Action
from ...kernel.names import Names
from . import english
from .clauses import Word
from .english import Form
from .mentions import mention_at
from .vocabulary import Phrase, Sense, Vocabulary

_SHORTEST_SLIP = 4


class Head(NamedTuple):
    at: int
    senses: tuple[Sense, ...]
    rest: list[Word]
    """The words that say to whom, and with what."""
    firm: bool
    """It is a word of the game's own, and not one that begins ordinary talk."""
    form: Form = Form.PLAIN
    is_name: bool = False
    everyday: bool = False
    slip: str = ""
    """The doubt, if it is misspelt."""
    plain_slip: bool = False
    """It is put right, if it comes with its names."""


def heads_in(words: Sequence[Word], vocabulary: Vocabulary) -> Iterator[Head]:
    """Every word that may be one, in order. The guesses come last."""
    for at in range(len(words)):
        yield from _heads_at(words, at, vocabulary)
    passed_over = english.FILLERS | english.FIRST_PERSON | english.HELPERS
    first = next((at for at, word in enumerate(words) if word.key not in passed_over), None)
    if first is not None and not words[first].is_name and not vocabulary.book.strict:
        yield from _guesses(words, first, vocabulary)


def head_at(words: Sequence[Word], at: int, vocabulary: Vocabulary) -> Head | None:
    return next(_heads_at(words, at, vocabulary), None)


def _heads_at(words: Sequence[Word], at: int, vocabulary: Vocabulary) -> Iterator[Head]:
    """The longest phrase first."""
    word = words[at]
    if word.owns:
        return
    for kind, names in vocabulary.verbless if word.is_name else ():
        if names.exact(word.text):
            yield _named(kind, words, at, firm=True)
            return
    has_an_object = any(other.key in ("a", "an", "up", "out") for other in words[at + 1 : at + 2])
    for kind, names in vocabulary.verbless:
        # A skill's name as a verb: `overloads the mech`, but not `throws a Barrier`.
        for stem in (word.key.removesuffix("s"), word.key.removesuffix("ing")):
            if (
                stem != word.key
                and not has_an_object
                and " " not in (skill := names.same(stem) or " ")
            ):
                as_named = [replace(word, text=skill, is_name=True), *words[at + 1 :]]
                form = Form.THIRD if word.key.endswith("s") else Form.GERUND
                is_a_verb = word.key in vocabulary.phrases and word.text.islower()
                slip = f'"{word.text}" may mean {skill}.' if is_a_verb else ""
                yield _named(kind, as_named, 0, firm=True)._replace(at=at, form=form, slip=slip)
    for phrase in vocabulary.phrases.get(word.key, ()):
        rest = _after(phrase, list(words[at + 1 :]))
        if rest is not None and (phrase.more or not _only_carries(words, at, vocabulary)):
            everyday = phrase.stem in english.EVERYDAY_VERBS and not phrase.more
            firm = phrase.senses[0].literal and not everyday
            yield Head(at, phrase.senses, rest, firm, phrase.form, everyday=everyday)


def _named(kind: type[Action], words: Sequence[Word], at: int, *, firm: bool) -> Head:
    return Head(at, (Sense(kind, literal=True),), list(words[at:]), firm, is_name=True)


def _after(phrase: Phrase, words: list[Word]) -> list[Word] | None:
    """The words that a phrase leaves. Its object may be inside it, as in `bring her back`."""
    size = len(phrase.more)
    is_mine = ("his", "her", "their") if "my" in phrase.more else ()
    keys = tuple("my" if word.key in is_mine else word.key for word in words[: size + 1])
    if keys[:size] == phrase.more:
        return words[size:]
    if keys[1:] == phrase.more and (
        keys[0] in english.PRONOUNS | english.ONESELF or words[0].text[0].isupper()
    ):
        return [words[0], *words[size + 1 :]]
    if (
        size == 1
        and len(words) > 2
        and keys[0] in english.DETERMINERS
        and words[2].key == phrase.more[0]
    ):
        return [*words[:2], *words[3:]]  # bring the maul down
    return None


def _only_carries(words: Sequence[Word], at: int, vocabulary: Vocabulary) -> bool:
    """As `use` does in `use my Knight's overdrive`, and `go` in `going to dodge`."""
    if words[at].key not in english.CARRIERS:
        return False
    following = list(words[at + 1 :])
    while following and (following[0].key in english.DETERMINERS | {"to"} or following[0].owns):
        following.pop(0)
    if not following or (following[0].is_name and following[0].text[0].isupper()):
        return False
    phrases = vocabulary.phrases.get(following[0].key, ())
    return any(phrase.senses[0].literal and phrase.stem != "back" for phrase in phrases) and (
        not any(mention_at(following, 0, names) for _, names in vocabulary.verbless)
    )


def _guesses(words: Sequence[Word], at: int, vocabulary: Vocabulary) -> Iterator[Head]:
    """A skill's name for short, a misspelt one, or a misspelt verb."""
    for kind, names in vocabulary.verbless:
        if mention_at(words, at, names):
            yield _named(kind, words, at, firm=False)
        for end in range(min(len(words), at + 3), at, -1):
            typed = " ".join(word.text for word in words[at:end])
            if skill := _near(names, typed):
                mended = [Word(skill, "", words[at].start, words[end - 1].end), *words[end:]]
                slip = f'"{typed}" is not known. Did you mean "{skill}"?'
                yield _named(kind, mended, 0, firm=False)._replace(at=at, slip=slip)
    word = words[at]
    if word.key not in vocabulary.phrases and (verb := _near(vocabulary.verbs, word.key)):
        slip = f'"{word.text}" is no verb. Did you mean "{verb}"?'
        senses = tuple(Sense(kind, True) for kind in vocabulary.kinds if kind.verb == verb)
        # With only the verb's own letters, as in `atack` and `plya`, it can be no other word.
        is_plain = set(word.key) == set(verb)
        yield Head(at, senses, list(words[at + 1 :]), firm=False, slip=slip, plain_slip=is_plain)


def _near(names: Names, typed: str) -> str | None:
    if typed.lower() in english.FUNCTION_WORDS or names.exact(typed):
        return None
    meant = names.near(typed)
    return (
        meant
        if meant and len(meant) >= _SHORTEST_SLIP and meant[0].lower() == typed[0].lower()
        else None
    )
