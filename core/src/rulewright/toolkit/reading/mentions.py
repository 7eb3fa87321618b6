"""Finding a name among a clause's words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...kernel.names import Names
from . import english
from .clauses import Word

_MOST_WORDS = 3
_SHORTEST = 3
_SHORTEST_SLIP = 4


class Mention(NamedTuple):
    values: list[str]
    """All whom it could mean."""
    typed: str
    size: int
    """How many words it takes."""
    exact: bool = False
    slip: bool = False

    @property
    def stands_out(self) -> bool:
        return self.exact or self.typed[0].isupper()

    @property
    def is_a_whole_word(self) -> bool:
        """`foundry` is one of the Bell Foundry, and `found` is not."""
        last = self.typed.lower().split()[-1]
        words = {word for value in self.values for word in re.findall(r"\w+", value.lower())}
        return self.exact or last in words or last.removesuffix("s") in words


def mention_at(words: Sequence[Word], at: int, names: Names) -> Mention | None:
    """The longest name that begins at a word, in full or for short."""
    for span in _spans(words, at):
        typed = _typed(span)
        found = names.exact(typed)
        if found and _may_be_exact(span, names):
            return Mention(found, typed, len(span), exact=True)
        if _may_be_short(span) and (found := _short(names, typed)):
            return Mention(_by_ordinal(found, words[:at]), typed, len(span))
    return None


def slip_at(words: Sequence[Word], at: int, names: Names) -> Mention | None:
    """The same for a misspelt name or a pet name."""
    for span in _spans(words, at):
        typed = _typed(span)
        is_a_word = typed.lower() in english.FUNCTION_WORDS
        if len(typed) == 2 and not is_a_word and names.starting(typed):
            return Mention(names.starting(typed), typed, 1, slip=True)
        if kin := [v for word in english.KIN.get(typed.lower(), ()) for v in _short(names, word)]:
            return Mention(kin, typed, 1, slip=True)
        if len(typed) < _SHORTEST or not _may_be_short(span) or any(w.is_name for w in span):
            continue
        fits = names.fits(typed) if len(typed) >= _SHORTEST_SLIP else {}
        near = names.near(typed) if len(span) == len(words) or len(typed) > _SHORTEST else None
        if found := list(fits) or ([near] if near else []):
            return Mention(found, typed, len(span), slip=True)
    return None


def mentions_in(words: Sequence[Word], names: Names) -> Iterator[Mention]:
    """The names that stand out in a text. Beginnings of names are everywhere, and do not."""
    at = 0
    while at < len(words):
        mention = mention_at(words, at, names)
        if not mention and words[at].text.istitle() and len(words[at].key) == 2:
            mention = slip_at(words[at : at + 1], 0, names)  # Ys
        if mention and (mention.stands_out or mention.is_a_whole_word or len(mention.typed) > 5):
            yield mention
        at += mention.size if mention else 1


def _spans(words: Sequence[Word], at: int) -> Iterator[Sequence[Word]]:
    for end in range(min(len(words), at + _MOST_WORDS), at, -1):
        span = words[at:end]
        if not any(word.owns for word in span[:-1]) and not any(w.aimed for w in span[1:]):
            yield span


def _typed(span: Sequence[Word]) -> str:
    """`Hound two` is Hound 2, and `6 Feet` is Six Feet."""
    texts = [word.text for word in span]
    if len(span) > 1 and span[0].key.isdigit():
        texts[0] = next(
            (word for word, n in english.NUMBERS.items() if n == span[0].number), texts[0]
        )
    if len(span) > 1 and span[-1].key in english.NUMBERS:
        texts[-1] = str(english.NUMBERS[span[-1].key])
    return " ".join(texts)


def _may_be_exact(span: Sequence[Word], names: Names) -> bool:
    """`will` is not the player Will, and `a` is not Hound A."""
    is_plain = all(word.key in english.FUNCTION_WORDS for word in span)
    typed = _typed(span)
    return not is_plain or typed in names.spellings or typed.lower() in names.spellings


def _may_be_short(span: Sequence[Word]) -> bool:
    first, last = span[0], span[-1]
    if len(span) > 1:
        ends_well = last.key not in english.FUNCTION_WORDS or last.key in ("a", "one", "two")
        if any(word.key in english.STATEMENT_VERBS for word in span[1:]):
            return False
        return ends_well and first.key not in english.FUNCTION_WORDS and not first.key.isdigit()
    if len(first.key) == 1:
        return first.key not in "iuws" and (
            first.key != "a" or (first.text == "A" and first.start > 0)
        )
    if first.key in english.FUNCTION_WORDS or first.key.isdigit():
        return False
    return len(first.key) >= _SHORTEST or first.text[0].isupper()


@lru_cache(maxsize=4096)
def _short(names: Names, typed: str) -> list[str]:
    """Kept, as talk has the same words again and again. `Daos` and `Hounds A` lose their s."""
    singular = re.sub(r"s(?=(?: \w)?$)", "", typed)
    if len(singular) < _SHORTEST or singular == typed:
        return names.short(typed)
    return names.short(typed) or names.exact(singular) or names.short(singular)


def _by_ordinal(values: list[str], before: Sequence[Word]) -> list[str]:
    """`the second Ash Hound` is Ash Hound 2, or Ash Hound B."""
    place = english.ORDINALS.get(before[-1].key) if before else None
    if place is None:
        return values
    endings = (f" {place}", f" {'ABCD'[place - 1]}")
    return [value for value in values if value.endswith(endings)] or values
