"""Finding the name that somebody typed.

It may be cut short, but a near miss is only suggested.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from .errors import Unclear
from .fits import Fit, Spelling, Typed, best_fits, short_fits
from .folding import fold, letters

__all__ = ["Names", "counted", "fold", "letters", "listed", "require_known", "summary_of"]


def listed(words: Sequence[str], joiner: str = "and") -> str:
    """`A, B and C`."""
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, thing: str) -> str:
    """`1 turn`, `2 turns`."""
    return f"{count:,} {thing}s" if count != 1 else f"1 {thing}"


def summary_of(thing: object) -> str:
    """The first line of its docstring."""
    return (thing.__doc__ or "").strip().partition("\n")[0]


def require_known(names: Iterable[str | None], known: Collection[str], what: str) -> None:
    """For `Ruleset.edited`: refuses a name that is not among the known ones, letter for letter."""
    for name in names:
        if name is not None and name not in known:
            raise Unclear(Names(list(known)).missing(name, what))


class Names:
    """Spellings, each with the value that it stands for. A plain name stands for itself."""

    def __init__(self, spellings: Iterable[str] | Mapping[str, str]) -> None:
        meanings = spellings if isinstance(spellings, Mapping) else {s: s for s in spellings}
        self.spellings = meanings
        self.values = list(dict.fromkeys(meanings.values()))
        self._folded = {fold(spelling): value for spelling, value in meanings.items()}
        self._letters: dict[str, list[str]] = {}
        for spelling, value in meanings.items():
            if key := letters(spelling):
                self._letters.setdefault(key, []).append(value)
        self.longest = max(map(len, self._folded), default=0)

    def same(self, text: str) -> str | None:
        """The value spelt just so, but for case, accents and spacing."""
        return self._folded.get(fold(text))

    def exact(self, text: str) -> list[str]:
        """The values spelt in full, with or without their punctuation."""
        if (value := self.same(text)) is not None:
            return [value]
        return list(dict.fromkeys(self._letters.get(letters(text), ())))

    def starting(self, text: str) -> list[str]:
        """The values with a spelling that begins with `text`."""
        start = letters(text)
        first = bisect_left(self._in_order, start)
        last = bisect_left(self._in_order, f"{start}\U0010ffff") if start else first
        keys = self._in_order[first:last]
        return list(dict.fromkeys(value for key in keys for value in self._letters[key]))

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self._letters)

    def short(self, text: str) -> list[str]:
        """The values that `text` is short for: a beginning, a part, some words or the initials."""
        return short_fits(Typed(text.split()), self._taken_apart)

    def fits(self, text: str) -> dict[str, Fit]:
        """The values that fit `text` best, and how. Slips and pet names count here too."""
        return best_fits(Typed(text.split()), self._taken_apart)

    @cached_property
    def _taken_apart(self) -> dict[Spelling, str]:
        return {Spelling(spelling): value for spelling, value in self.spellings.items()}

    def near(self, text: str) -> str | None:
        """The value that `text` misses by a slip of the keys, or two in a long name."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extractOne

        key = letters(text)
        slips = 2 if len(key) > 5 else 1 if len(key) > 1 else 0
        best = extractOne(key, self._in_order, scorer=OSA.distance, score_cutoff=slips)
        return self._letters[best[0]][0] if best else None

    def find(self, text: str, what: str) -> str:
        """The one value that `text` names, in full or for short."""
        found = self.exact(text) or self.starting(text) or self.short(text)
        if len(found) == 1:
            return found[0]
        if found:
            raise Unclear(f'"{text}" could be {listed(found, "or")}.')
        raise Unclear(self.missing(text, what))

    def missing(self, text: str, what: str) -> str:
        """Says that `text` is none of these, and what might be meant."""
        article = "an" if what[0] in "aeiou" else "a"
        if guess := self.near(text):
            advice = f' Did you mean "{guess}"?'
        else:
            choice = listed(self.values, "or")
            advice = f" Choose from {choice}." if 0 < len(self.values) <= 16 else ""
        return f'"{text}" is not {article} {what}.{advice}'
