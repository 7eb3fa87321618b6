"""Which words after `Vote:` are the name, and whose it is."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rulewright import GM, Names, Post, letters, listed
from rulewright.toolkit.reading import Fit

from ..state import ABSTAIN

EXTEND, UNVOTE, ONESELF = "extend", "unvote", "oneself"
_MOST_WORDS = 8
_WORD = re.compile(r"([^\W_]+(?:['’](?!s\b)[^\W_]+)*)(['’]s?(?!\w))?([\W_]*)", re.I)
_FULL_STOP = re.compile(r"[,;:!?()\[\]/\\&+<>=*~\"“”—–…]|\.\.|\s-|-\s")

_MEANINGS = {
    ABSTAIN: r"no ?(?:l[yiunch]{3,5}(?:ing|ed)?|one|body|elim\w*|lim|exec\w*|kill|hang\w*)"
    r"|abstain\w*|nl|none|skip|sleep",
    EXTEND: r"(?:\w+ ){0,3}?(?:exten[dst]\w*)|more time",
    UNVOTE: r"un ?vote|not voting|no vote",
    ONESELF: r"me|myself|self",
    GM: r"mod|moderator|host|gm",
}
_MEANING = re.compile(
    "|".join(rf"(?P<{meaning}>{words})\b" for meaning, words in _MEANINGS.items())
)
_COMMON = frozenset(
    """a about actually after again all already also although always am an and another any anybody
    anyone anyway anyways are as at back based bc be because been before being btw but by can cause
    coz cuz d1 d2 day dead did die dies do does due else even ever everybody everyone finally first
    for from ftw get go goes gogo good got guess guys had hammer has have he her here hes him his
    how however i if ill im imo in instead is it its just know l last later let lets like lol maybe
    more much must my needs never next no nor not now obv obviously of off ofc oh ok okay omgus on
    once one only or other our out over people please pls really right rvs same scum seems seriously
    she should since so some somebody someone soon still sure than thanks that thats the their them
    then there these they this tho those though til till to today tomorrow too town unless until up
    us very was we well were what when where which while who whoever why will with without would wtf
    yes yet you your youre yourself fos hos igmeoy sorry except gogogo""".split()
)
"""Words that end a name, and are never by themselves a loose fit for one."""
_NEVER_A_NAME = frozenset("the you him her them all any anyone every everyone someone scum".split())
_TITLES = frozenset("mr mrs ms miss mister dr doc doctor sir captain lord".split())
_BEFORE_A_NAME = _TITLES | frozenset(
    """for on to of lynch execute eliminate hammer the that scum obvscum scummy confirmed obviously
    definitely still also fucking freaking frigging lying lurking replacement aka""".split()
)
_REQUESTS = frozenset("replace prod ping modkill save keep protect spare clear".split())
_SUCCESSOR = re.compile(r"\W*whoever(?:['’]s| is)? replac\w+(?: in for)?", re.I)
_SAME_SEAT = frozenset("slot replacement spot seat ass butt face wagon alt hydra".split())


class Word(NamedTuple):
    text: str
    key: str
    owns: bool
    """It has a possessive ending."""
    gap: str
    end: int


class Named(NamedTuple):
    """A seat or one of the other meanings; or else none, and the doubt."""

    meaning: str | None
    how: str = ""
    """How a loose name was read, or what the doubt is."""
    rest: str = ""
    typed: str = ""
    near: bool = True
    """Somebody fits, even if that does not settle it."""


_NOBODY = Named(None, "that is no player's name", near=False)


class Directory:
    """Every name that a vote can be for: the living, the dead, the replaced and the GM."""

    def __init__(self, players: Names, gm_names: Iterable[str]) -> None:
        self.names = Names({**dict.fromkeys(gm_names, GM), **players.spellings})
        self.read = lru_cache(maxsize=4096)(self._read)

    def _read(self, text: str) -> Named:
        """The name with which `text` begins."""
        if (seat := self.names.same(text)) is not None:
            return Named(seat, typed=text)
        if successor := _SUCCESSOR.match(text):
            return self._read(text[successor.end() :])
        words = _words(text)
        found = self.at_start(words, text)
        while not found.near and len(words) > 1 and words[0].key in _BEFORE_A_NAME:
            words = words[1:]
            found = self.at_start(words, text)
        return found if found.near else self.after_an_epithet(words, text)

    def after_an_epithet(self, words: list[Word], text: str) -> Named:
        """`sneaky Bea`, `Sparky (Bea)`: one strange word, then a plain name and no more."""
        if len(words) < 2 or words[0].key in _COMMON | _REQUESTS or words[0].owns:
            return _NOBODY
        epithet, *name = (word for n, word in enumerate(words) if not n or word.key != "aka")
        if not name or epithet.gap.strip() not in ("", "(", "/", "-") or epithet.key[-3:] == "ing":
            return _NOBODY
        found = self.at_start(name, text)
        plain = not found.how or (len(found.typed) > 3 and found.how == "the start of the name")
        if plain and found.typed and not found.rest.strip(" ).!"):
            return found._replace(how="the name after another word")
        return _NOBODY

    def at_start(self, words: list[Word], text: str) -> Named:
        if not words:
            return _NOBODY
        exact, size = self.longest_exact(words, text)
        loose, loose_size = self.longest_loose(words, longer_than=size)
        if len(exact) == 1 and loose.keys() <= {*exact}:
            return self.settled(exact[0], "", words, max(size, loose_size), text)
        if exact:
            return _torn([*exact, *loose])
        clause = words[: _clause_length(words)]
        special = _MEANING.match(" ".join(word.key for word in clause))
        if special and special.lastgroup == EXTEND and loose and "exten" not in clause[0].key:
            special = None  # `Vote: Bea and extend`
        if special and loose_size <= len(special[0].split()):
            return self.special(special, words, text)
        if len(loose) != 1:
            return _torn(list(loose)) if loose else _NOBODY
        [(seat, fit)] = loose.items()
        return self.settled(seat, fit.how, words, loose_size, text)

    def longest_exact(self, words: list[Word], text: str) -> tuple[list[str], int]:
        for size in range(len(words), 0, -1):
            typed = _typed(words[:size], text)
            # A name's own punctuation may tell it from another, as in `_Bea_` and `Bea`.
            whole = size == len(words) and self.names.same(text.strip(" .,!@"))
            owner = self.names.exact(f"{typed}s") if words[size - 1].owns else []
            if found := [whole] if whole else self.names.exact(typed) or owner:
                return found, size
        return [], 0

    def longest_loose(self, words: list[Word], longer_than: int) -> tuple[dict[str, Fit], int]:
        """The most words that fit a name and stop where a name could stop."""
        clause = _clause_length(words)
        for size in range(clause, longer_than, -1):
            span = words[:size]
            if _everyday(span, alone=len(words) == 1) or (clause > size and _is_title(span)):
                continue
            fits = self.names.fits(" ".join(word.text for word in span))
            strong = all(fit.strong for fit in fits.values())
            # `Bea is` must not pass for a slip in Beatrix, nor `Tin foil hat` for Tin Can.
            if span[-1].key in _COMMON:
                fits = {seat: f for seat, f in fits.items() if strong and not f.is_slip}
            stops = size == clause or words[size].key in _COMMON or "." in span[-1].gap
            runs_on = strong and (len(span[0].key) > 3 or _shouted_initials(span))
            if fits and (stops or runs_on or words[size].key in _SAME_SEAT):
                return fits, size
        return {}, 0

    def special(self, match: re.Match[str], words: list[Word], text: str) -> Named:
        """Such words are unclear where they also fit part of a player's name."""
        size, meaning = len(match[0].split()), match.lastgroup
        key = "".join(word.key for word in words[:size])
        rivals = [
            seat
            for seat, fit in self.names.fits(key).items()
            if seat != meaning and not fit.is_slip and _is_rival(key, fit)
        ]
        following = words[size : _clause_length(words)][:1]
        if key == "nobody" and any(w.text.istitle() and w.key not in _COMMON for w in following):
            return _NOBODY  # `Nobody Known` is a name, though not a player's.
        if rivals:
            return _torn([*rivals, "the GM" if meaning == GM else str(meaning)])
        return Named(meaning, "", text[words[size - 1].end :])

    def settled(self, seat: str, how: str, words: list[Word], size: int, text: str) -> Named:
        """Unless the next words hedge: `Bea or Søren` and `Bea's partner` are not for Bea."""
        last, rest = words[size - 1], words[size:]
        named = Named(seat, how, text[last.end :], _typed(words[:size], text))
        if not rest:
            return named
        owned = {word.key for word in rest[: _clause_length(rest)][:3]}
        itself = owned & _SAME_SEAT or rest[0].key in _COMMON or _FULL_STOP.search(last.gap)
        if last.owns and not itself:
            return Named(None, f"it may not be for {named.meaning}")
        joined = rest[0].key in ("or", "and")
        others = rest[joined:]
        if others and (joined or last.gap.strip() in ("/", "&", "+", ",", "")):
            exact, length = self.longest_exact(others, text)
            if not exact and last.gap.strip() != ",":
                loose, length = self.longest_loose(others, 0)
                exact = [seat for seat, fit in loose.items() if fit.strong]
            # `Bea, Søren is town` goes on to talk about somebody else.
            ends = length == _clause_length(others) or rest[0].key == "or"
            if exact and named.meaning not in exact and ends:
                return _torn([str(named.meaning), *exact])
        return named


_directory = lru_cache(maxsize=4)(Directory)


def directory_of(post: Post) -> Directory:
    return _directory(post.roster.players, tuple(post.roster.holders[GM].aliases))


def _words(text: str) -> list[Word]:
    matches = zip(_WORD.finditer(text), range(_MOST_WORDS), strict=False)
    return [Word(m[1], letters(m[1]), bool(m[2]), m[3], m.end(1)) for m, _ in matches]


def _typed(words: list[Word], text: str) -> str:
    return text[words[0].end - len(words[0].text) : words[-1].end]


def _clause_length(words: list[Word]) -> int:
    ends = (n for n, word in enumerate(words, 1) if word.owns or _FULL_STOP.search(word.gap))
    return next(ends, len(words))


def _everyday(words: list[Word], *, alone: bool) -> bool:
    """`Vote: Will` may be for William, though `Vote will follow` is not."""
    if alone and len(words[0].key) > 2:
        return words[0].key in _NEVER_A_NAME
    return all(word.key in _COMMON for word in words) and not _shouted_initials(words, most=2)


def is_everyday(text: str) -> bool:
    return text.lower() in _COMMON


def _is_rival(key: str, fit: Fit) -> bool:
    """`me` is not the start of Megan, but `nobody` is a part of ImNobodyAtAll."""
    if len(key) == 2:
        return fit.strong and fit.how == "initials"
    return fit.strong or (len(key) > 4 and fit.how == "part of the name")


def _is_title(words: list[Word]) -> bool:
    """`Dr Who` is not Dr. Oolong."""
    return len(words) == 1 and words[0].key in _TITLES and len(words[0].key) < 3


def _shouted_initials(words: list[Word], most: int = 3) -> bool:
    """`IS` may be Idle Stranger."""
    return len(words) == 1 and 1 < len(words[0].key) <= most and words[0].text.isupper()


def _torn(meanings: list[str]) -> Named:
    return Named(None, f"it could be {listed(list(dict.fromkeys(meanings)), 'or')}")
