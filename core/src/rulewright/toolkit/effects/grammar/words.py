"""The words of a cell, and tables of phrases to look for among them.

Words are compared by their key, which leaves out case, plurals and small differences of wording.
So `Takes`, `take` and `taking` are one word, and the tables of phrases can be short.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Generic, Literal, NamedTuple, TypeVar, cast

_T = TypeVar("_T")
Kind = Literal["quoted", "dice", "number", "word", "mark"]

_TOKEN = re.compile(
    r"""(?P<quoted> ["“] [^"”]+ ["”] )
      | (?P<dice>   \d* d [\d%] [\w!<>=]* | \d+ df? \b )
      | (?P<number> \d+ (?:\.\d+)? )
      | (?P<word>   [^\W\d_]+ (?:['’] [^\W\d_]*)? ) (?:[-_.] (?=[^\W\d_]))?
      | (?P<mark>   [<>]= | \n | \S )""",
    re.VERBOSE | re.IGNORECASE,
)
_ARTICLES = frozenset({"a", "an", "the"})
_NUMBERS = "zero one two three four five six seven eight nine ten".split()
_SAME = {
    "round": "chapter chapters turn turns",
    "hp": "health hitpoints",
    "damage": "dmg",
    "max": "maximum",
    "second": "s sec secs",
    "cannot": "can't cant",
    "not": "isn't aren't doesn't don't didn't hasn't haven't wasn't",
    "is": "are am be being been was were you're it's they're",
    "has": "have having had",
    "%": "percent",
    "*": "x ×",
    "-": "− –",
    ">=": "≥",
    "<=": "≤",
    "and": "&",
    "miss": "misses",
    "status": "statuses",
    "take": "taking",
    "defence": "defense defenses",
    "armour": "armor",
}
_KEYS = {word: key for key, words in _SAME.items() for word in words.split()}
_KEYS |= {word: str(number) for number, word in enumerate(_NUMBERS)}
_PLURALS = frozenset("foes enemies allies others opponents attackers players times".split())
_NO_PLURALS = frozenset("has this plus minus versus does always its status".split())
_JOINED = {
    ("can", "not"): "cannot",
    ("may", "not"): "cannot",
    ("hit", "point"): "hp",
    ("per", "cent"): "%",
    ("single", "hit"): "hit",
    ("single", "attack"): "attack",
}


class CellWord(NamedTuple):
    key: str
    kind: Kind
    start: int
    end: int
    source: str
    """The whole text that it stands in."""

    @property
    def raw(self) -> str:
        return self.source[self.start : self.end]


def _key(word: str) -> str:
    word = word.lower().replace("’", "'")
    if word in _KEYS:
        return _KEYS[word]
    word = word.removesuffix("'s").removesuffix("'")
    is_plural = len(word) > 3 and word.endswith("s") and not word.endswith("ss")
    if is_plural and word not in _PLURALS and word not in _NO_PLURALS:
        return f"{word[:-3]}y" if word.endswith("ies") and len(word) > 4 else word[:-1]
    return word


def words_of(text: str) -> list[CellWord]:
    words: list[CellWord] = []
    for match in _TOKEN.finditer(text):
        kind = cast("Kind", match.lastgroup)
        key = _key(match[kind]) if kind in ("word", "mark") else match[kind].lower()
        word = CellWord(key, "number" if key.isdecimal() else kind, *match.span(kind), text)
        keys = [each.key for each in words[-2:]]
        if keys and (keys[-1], key) in _JOINED:
            words[-1] = words[-1]._replace(key=_JOINED[keys[-1], key], end=word.end)
        elif key == "half" and keys[1:] == ["and"] and keys[0].isdecimal():
            words[-2:] = [words[-2]._replace(key=f"{keys[0]}.5", end=word.end)]
        elif key not in _ARTICLES:
            words.append(word)
    return words


def as_typed(words: Sequence[CellWord]) -> str:
    """The text from the first of these words to the last, without quotation marks."""
    if not words:
        return ""
    if words[0].source != words[-1].source:
        return " ".join(word.raw for word in words)
    return words[0].source[words[0].start : words[-1].end].strip('"“”')


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """How a status, a counter or a tag is looked up: `Soul Shards` is `soul_shard`."""
    words = words_of(name.strip('"“”'))
    return "_".join(word.key for word in words if word.kind != "mark" or word.key.isalnum())


def spellings(patterns: str) -> Iterator[tuple[str, ...]]:
    """The keys of each phrase in `each|every round, at end of? round`. A `?` word is optional."""
    for pattern in patterns.split(", "):
        choices = [
            [*part.removesuffix("?").split("|"), *([""] if part.endswith("?") else [])]
            for part in pattern.split()
        ]
        for chosen in product(*choices):
            if keys := tuple(_KEYS.get(word) or _key(word) for word in chosen if word):
                yield keys


class Phrases(Generic[_T]):
    """Phrases, each with what it means. Of two that are spelt alike, the later counts."""

    def __init__(self, meanings: Mapping[str, _T] | Iterable[tuple[str, _T]]) -> None:
        pairs = meanings.items() if isinstance(meanings, Mapping) else meanings
        self.meanings: dict[tuple[str, ...], _T] = {
            keys: meaning for patterns, meaning in pairs for keys in spellings(patterns)
        }
        self.firsts = frozenset(keys[0] for keys in self.meanings)
        self.longest = max(map(len, self.meanings), default=0)


class Cursor:
    """A place among words. A reader that finds nothing leaves it where it was."""

    def __init__(self, words: Sequence[CellWord], at: int = 0) -> None:
        self.words, self.at = words, at

    @property
    def done(self) -> bool:
        return self.at >= len(self.words)

    def key(self, ahead: int = 0) -> str:
        at = self.at + ahead
        return self.words[at].key if 0 <= at < len(self.words) else ""

    def kind(self, ahead: int = 0) -> str:
        at = self.at + ahead
        return self.words[at].kind if at < len(self.words) else ""

    def next(self) -> CellWord:
        self.at += 1
        return self.words[self.at - 1]

    def choose(self, phrases: Phrases[_T]) -> _T | None:
        """Passes the longest of the phrases that begins here, and gives its meaning."""
        if self.key() not in phrases.firsts:
            return None
        keys = tuple(word.key for word in self.words[self.at : self.at + phrases.longest])
        for length in range(len(keys), 0, -1):
            if keys[:length] in phrases.meanings:
                self.at += length
                return phrases.meanings[keys[:length]]
        return None

    def take(self, patterns: str) -> bool:
        return bool(self.choose(_phrases(patterns)))

    def sees(self, patterns: str) -> bool:
        return Cursor(self.words, self.at).take(patterns)

    def whole_number(self) -> int | None:
        return int(self.next().key) if self.key().isdecimal() and len(self.key()) < 10 else None


@lru_cache(maxsize=512)
def _phrases(patterns: str) -> Phrases[bool]:
    return Phrases({patterns: True})
