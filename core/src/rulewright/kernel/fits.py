"""The ways in which a few typed letters can stand for a name.

They come in ranks. The best rank in which anybody fits decides, and everybody who fits in that
rank is returned: choosing between two is the GM's job.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, takewhile
from typing import NamedTuple

from .folding import letters

# A run of capitals, a word that may begin with one, or a number: XX, Mothman and 42 in XXMothman42.
_PART = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[^\W\d_][^\W\d_A-Z]*|\d+")
_LEFT_OUT_OF_INITIALS = frozenset({"the", "of", "a", "and", "to", "in", "x", "xx"})
_PET_ENDINGS = "meister ster kins scum slot boy man ie ey sy y s o".split()
_AS_LETTERS = str.maketrans("013457", "oieast")
_BY_EAR = str.maketrans("ykz", "ics")
_DOUBLED = re.compile(r"(.)\1+")


def _no_digits(key: str) -> str:
    return "".join(filter(str.isalpha, key))


def _sound(key: str) -> str:
    return _DOUBLED.sub(r"\1", key.replace("ph", "f").translate(_BY_EAR))


def _shared_start(one: str, other: str) -> int:
    """How many letters two words begin with alike."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


class Typed:
    """Some words that may be a name."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = [letters(word) for word in words]
        self.key = "".join(self.words)
        self.shouted = "".join(words).isupper()
        self.one_word = self.key if len(words) == 1 else ""


class Spelling:
    """One name or alias, taken apart."""

    def __init__(self, name: str) -> None:
        self.key = letters(name)
        self.parts = [key for part in _PART.findall(name) if (key := letters(part))]
        self.wholes = {self.key, _no_digits(self.key), self.key.translate(_AS_LETTERS)} - {""}
        starts = [0, *accumulate(map(len, self.parts))][:-1]
        self.tails = {self.key[start:] for start in starts} | self.wholes
        """The name from the beginning of each part."""
        self.first_letters = {tail[:1] for tail in self.tails}

    @cached_property
    def sounds(self) -> set[str]:
        return set(map(_sound, self.tails))

    @cached_property
    def initials(self) -> set[str]:
        words = [part for part in self.parts if part.isalpha()]
        main = [word for word in words if word not in _LEFT_OUT_OF_INITIALS]
        numbered = [part if part.isdigit() else part[0] for part in self.parts]
        forms = {"".join(part[0] for part in parts) for parts in (self.parts, words, main)}
        forms |= {"".join(numbered), "".join(word[0] for word in words[:2])}
        return {form for form in forms if len(form) > 1}


def _beginning(typed: Typed, name: Spelling) -> bool:
    return len(typed.key) > 2 and any(whole.startswith(typed.key) for whole in name.wholes)


def _part(typed: Typed, name: Spelling) -> bool:
    return len(typed.key) > 2 and any(tail.startswith(typed.key) for tail in name.tails)


def _ending(typed: Typed, name: Spelling) -> bool:
    return len(typed.key) > 3 and any(whole.endswith(typed.key) for whole in name.wholes)


def _last_letter(typed: Typed, name: Spelling) -> bool:
    """`B` for Paper Wasp B."""
    return len(typed.key) == 1 and typed.key.isalpha() and name.parts[-1:] == [typed.key]


def _words_in_order(typed: Typed, name: Spelling) -> bool:
    """`Tin Telephone`, `H Light`."""
    parts = iter(name.parts)
    several = len(typed.words) > 1 and len(typed.key) > len(typed.words) + 1
    return several and all(any(part.startswith(word) for part in parts) for word in typed.words)


def _initials(typed: Typed, name: Spelling) -> bool:
    return typed.key in name.initials


def _two_letters(typed: Typed, name: Spelling) -> bool:
    """In capitals, two letters are likelier to be initials, and so wait for a lower rank."""
    return len(typed.key) == 2 and not typed.shouted and _starts_or_is_part(typed, name)


def _starts_or_is_part(typed: Typed, name: Spelling) -> bool:
    return len(typed.key) > 1 and (name.key.startswith(typed.key) or typed.key in name.parts)


def _slips(key: str) -> int:
    """A word may have one slip from its 4th letter, two from its 7th and three from its 12th."""
    return sum(len(key) >= length for length in (4, 7, 12))


def _misspells(key: str, meant: str, slips: int) -> bool:
    from rapidfuzz.distance import OSA

    if len(meant) <= 3:
        return key[:1] == meant[:1] and sorted(key) == sorted(meant)
    distance = OSA.distance(key, meant, score_cutoff=slips)
    # A wrong first letter is seldom a slip, so it counts for more in a short word.
    if key[:1] != meant[:1] and len(key) < 6:
        distance += 1
    return distance <= slips


def _one_slip(typed: Typed, name: Spelling) -> bool:
    """The whole name but for one slip is as good a fit as a part of another."""
    key = typed.key
    return any(4 < len(key) <= len(whole) and _misspells(key, whole, 1) for whole in name.wholes)


def _typo(typed: Typed, name: Spelling) -> bool:
    keys = {typed.key, _no_digits(typed.key)} - {""}
    return any(
        _misspells(key, whole, 1 if len(whole) == 4 else _slips(min(key, whole, key=len)))
        for key in keys
        for whole in name.wholes
    )


def _inside(typed: Typed, name: Spelling) -> bool:
    key = typed.key
    return key in name.key if len(key) > 3 else len(key) == 3 and _no_digits(name.key).endswith(key)


def _typo_in_a_part(typed: Typed, name: Spelling) -> bool:
    key, size = typed.key, len(typed.key)
    if size < 5:
        return size == 4 and any(len(p) > 3 and _misspells(key, p, 1) for p in name.parts)
    pieces = (tail[:length] for tail in name.tails for length in (size - 1, size, size + 1))
    slips = 2 if size > 7 else 1
    return any(len(piece) > 3 and _misspells(key, piece, slips) for piece in pieces)


def _parts_cut_short(typed: Typed, name: Spelling) -> bool:
    """`HarLi`, `pjack`, `Lan77`: the start of the name, and then of some later parts."""
    key, ends = typed.one_word, {0}
    for number, part in enumerate(name.parts if len(key) > 3 else ()):
        shared = {end: _shared_start(key[end:], part) for end in ends}
        longer = {end + size for end, most in shared.items() for size in range(1, most + 1)}
        ends = longer | ends if number else longer
    return bool(key) and len(key) in ends


def _by_ear(typed: Typed, name: Spelling) -> bool:
    """`Beaaaa`, `Nymbus`, `Ooolon`."""
    sound = _sound(typed.one_word)
    return len(sound) > 2 and any(tail.startswith(sound) for tail in name.sounds)


def _jumbled(typed: Typed, name: Spelling) -> bool:
    key = typed.one_word
    return len(key) > 4 and any(w[0] == key[0] and sorted(w) == sorted(key) for w in name.wholes)


def _pet_name(typed: Typed, name: Spelling) -> bool:
    """`Mothy`, `Nimmy`, `Nimbuscum`."""
    ending = next((ending for ending in _PET_ENDINGS if typed.key.endswith(ending)), "")
    stem = typed.key.removesuffix(ending)
    if stem == typed.key or len(stem) < 3:
        return False
    if len(stem) == 3:
        return typed.key.endswith(("y", "ie")) and name.key.startswith(stem)
    return stem in name.key or any(tail.startswith(_sound(stem)) for tail in name.sounds)


def _pun(typed: Typed, name: Spelling) -> bool:
    """One word that is built on the name: `Pepperoni`, `Lanternface`, `scumQuill`."""
    key = typed.one_word
    return (
        any(_shared_start(key, whole) > 4 for whole in name.wholes)
        or any(len(part) > 3 and key.startswith(part) for part in name.parts)
        or any(len(whole) > 4 and whole in key for whole in name.wholes)
    )


def _both_ends(typed: Typed, name: Spelling) -> bool:
    """`rbeans` for riceandbeans."""
    key, whole = typed.one_word, _no_digits(name.key)
    cuts = range(1, len(key) - 2)
    return any(whole.startswith(key[:cut]) and whole.endswith(key[cut:]) for cut in cuts)


def _skeleton(typed: Typed, name: Spelling) -> bool:
    """Initials of a name that is written as one word, such as `RAB` for riceandbeans."""
    key, whole = typed.key, name.key if typed.key[-1].isdigit() else _no_digits(name.key)
    abbreviated = typed.shouted or not set(key) & set("aeiouy")
    if not abbreviated or not 1 < len(key) <= min(5, len(whole) // 2) or key[0] != whole[0]:
        return False
    # Two words are each of some length.
    rest = iter(whole[2:-2] if len(key) == 2 and key.isalpha() else whole[1:])
    return len(whole) > 5 and all(letter in rest for letter in key[1:])


class Fit(NamedTuple):
    how: str
    rank: int
    """0 is the best."""

    @property
    def strong(self) -> bool:
        return self.rank == 0

    @property
    def is_slip(self) -> bool:
        return "typo" in self.how


_Way = Callable[[Typed, Spelling], bool]
_RANKS: list[dict[_Way, str]] = [
    {
        _beginning: "the start of the name",
        _initials: "initials",
        _part: "part of the name",
        _ending: "part of the name",
        _words_in_order: "part of the name",
        _two_letters: "part of the name",
        _one_slip: "a typo",
    },
    {
        _typo: "a typo",
        _by_ear: "a typo",
        _inside: "part of the name",
        _starts_or_is_part: "part of the name",
        _parts_cut_short: "the name cut short",
    },
    {_typo_in_a_part: "a typo in part of the name", _jumbled: "a typo", _pet_name: "a pet name"},
    {_skeleton: "initials", _both_ends: "the name cut short", _pun: "a pet name"},
]
_SHORT_FORMS = (_beginning, _part, _last_letter, _words_in_order, _initials)


def short_fits(typed: Typed, spellings: Mapping[Spelling, str]) -> list[str]:
    likely = (name for name in spellings if typed.key[:1] in name.first_letters)
    found = (spellings[name] for name in likely if any(way(typed, name) for way in _SHORT_FORMS))
    return list(dict.fromkeys(found))


def best_fits(typed: Typed, spellings: Mapping[Spelling, str]) -> dict[str, Fit]:
    for rank, ways in enumerate(_RANKS if typed.key else ()):
        found: dict[str, Fit] = {}
        for name, value in spellings.items():
            if how := next((how for way, how in ways.items() if way(typed, name)), None):
                found.setdefault(value, Fit(how, rank))
        if found:
            return found
    return {}
