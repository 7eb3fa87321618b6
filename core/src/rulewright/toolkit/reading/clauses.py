"""Cutting a post into sentences, clauses and words. A name in full is always one word."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import pairwise

from ...kernel.names import Names, letters
from . import english
from .rows import Row

_WORD = re.compile(r"\d+(?:[:.]\d+)+s?|\d+%|[^\W_]+(?:['’][^\W_]+)*")
_POSSESSIVE = re.compile(r"['’]s$", re.I)
_SENTENCE_END = re.compile(r"[.!?…]\W*\s|[!?…]|\.\.|\(\(|\)\)")
_ARROW = re.compile(r"-+>|=+>|[→➜➡⇒>@=]")
_NO_BREAK = re.compile(r"[\s_*'’\"“”#+.%]*|[-/]|\s-")
"""What may stand between two words of one clause."""
_ABBREVIATIONS = frozenset("dr st mr mrs ms vs prof sgt lt capt".split())
_CONTRACTED = english.THIRD_PERSON | english.QUESTION_WORDS | {"it", "that", "let", "there", "here"}
_LONGEST_NAME = 6
_LONGEST_CLAUSE = 40
_OPENERS = english.JOINERS | english.SUBORDINATORS | english.CONDITIONS
_BEFORE_A_SUBJECT = english.QUESTION_WORDS | english.REPORTING | _OPENERS
_IDIOMS: dict[str, list[tuple[list[str], list[str]]]] = {}
"""By their first word."""
for _idiom, _plain in english.IDIOMS.items():
    _IDIOMS.setdefault(_idiom.split()[0], []).append((_idiom.split(), _plain.split()))


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    """As it was typed, less any possessive ending."""
    key: str
    start: int = 0
    end: int = 0
    gap: str = " "
    """What stands before it."""
    bold: bool = False
    owns: bool = False
    is_name: bool = False

    @property
    def aimed(self) -> bool:
        """An arrow or an @ points at it."""
        return bool(_ARROW.search(self.gap))

    @property
    def is_small(self) -> bool:
        is_adverb = self.key.endswith("ly") and not self.is_name
        return self.key in english.SMALL_WORDS or self.number is not None or is_adverb

    @property
    def is_an_amount(self) -> bool:
        return not self.is_name and (self.number is not None or self.key in english.QUANTITIES)

    @property
    def is_a_fraction(self) -> bool:
        return self.text[0].isdigit() and ("." in self.text or "%" in self.text)

    @property
    def number(self) -> int | None:
        """Also of `4s` and `x2`."""
        digits = re.match(r"x?(\d{1,9})", self.key)
        if not digits or self.is_name:
            return english.NUMBERS.get(self.key)
        return -int(digits[1]) if self.gap.endswith(" -") else int(digits[1])


@dataclass(eq=False)
class Sentence:
    row: Row
    words: list[Word]
    asks: bool
    clauses: list["Clause"] = field(default_factory=list)

    @cached_property
    def keys(self) -> str:
        return spaced(self.words)

    @property
    def is_a_request(self) -> bool:
        return holds(self.keys, english.REQUESTS)

    @property
    def is_conditional(self) -> bool:
        return any(clause.opener in english.CONDITIONS for clause in self.clauses)


@dataclass(eq=False)
class Clause:
    sentence: Sentence
    words: list[Word]
    opener: str = ""
    """The word that joins it to the clause before, such as `and` or `if`."""
    asks: bool = False

    @property
    def row(self) -> Row:
        return self.sentence.row

    @property
    def place(self) -> tuple[int, int]:
        return self.row.number, self.words[0].start

    @property
    def text(self) -> str:
        return self.row.text[self.words[0].start : self.words[-1].end]

    @property
    def is_a_fragment(self) -> bool:
        """The rest of its sentence is a word or two, unlike that of `Bo` in `Bo, you are next`."""
        subjects = english.OTHER_PEOPLE | english.FIRST_PERSON
        others = (other for other in self.sentence.clauses if other is not self)
        return all(len(other.words) <= 2 and other.words[0].key not in subjects for other in others)

    @property
    def opening(self) -> str:
        """Its first word that matters."""
        if self.opener in english.QUESTION_WORDS:
            return self.opener
        return next((word.key for word in self.words if word.key not in english.FILLERS), "")

    @property
    def is_a_courtesy(self) -> bool:
        """`Thanks Bo`, but not `2 into Aim thanks`."""
        return self.has(english.COURTESIES) and not any(word.number for word in self.words)

    @cached_property
    def keys(self) -> str:
        return spaced(self.words)

    def has(self, phrases: Iterable[str]) -> bool:
        return holds(self.keys, phrases)


def spaced(words: Iterable[Word]) -> str:
    return f" {' '.join(word.key for word in words)} "


def holds(keys: str, phrases: Iterable[str]) -> bool:
    """Whether one of the phrases is among some words that `spaced` has joined."""
    return bool(_any_of(phrases if isinstance(phrases, frozenset) else tuple(phrases)).search(keys))


@cache
def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    return re.compile(f" (?:{'|'.join(phrases)}) ")


def clauses_of(rows: Iterable[Row], names: Names) -> list[Clause]:
    found: list[Clause] = []
    for row in rows:
        words = _plain_words(_with_names(_words(row), row, names))
        for sentence in _sentences(row, words):
            sentence.clauses = list(_clauses(sentence))
            _mark_questions(sentence)
            found += sentence.clauses
    return found


def keys_of(text: str) -> list[str]:
    return [letters(_POSSESSIVE.sub("", word)) for word in _WORD.findall(text)]


def words_in(text: str) -> list[Word]:
    """Words that are in no post."""
    return [Word(word, letters(word)) for word in text.split()]


def _words(row: Row) -> list[Word]:
    words, end = [], 0
    for match in _WORD.finditer(row.text):
        stem = _POSSESSIVE.sub("", match[0])
        owns = stem != match[0] and stem.lower() not in _CONTRACTED
        text = stem if owns else match[0]
        key = re.sub(r"^(s?he|they|we)['’](?:ll|re)$", r"\1", text.lower())
        gap, end = row.text[end : match.start()], match.end()
        words.append(Word(text, letters(key), *match.span(), gap, row.bold[match.start()], owns))
    return words


def _with_names(words: list[Word], row: Row, names: Names) -> list[Word]:
    joined, at = [], 0
    while at < len(words):
        word, size = _name_at(words[at : at + _LONGEST_NAME], row, names) or (words[at], 1)
        joined.append(word)
        at += size
    return joined


def _name_at(words: list[Word], row: Row, names: Names) -> tuple[Word, int] | None:
    first = words[0]
    if not names.starting(first.key):
        return None
    for size in range(len(words), 0, -1):
        last = words[size - 1]
        typed = row.text[first.start : last.start] + last.text
        # A name does not run across a break, unless it has that very punctuation.
        is_broken = any(_breaks(word.gap) or "." in word.gap for word in words[1:size])
        is_plain = size > 1 and all(word.key in english.FUNCTION_WORDS for word in words[:size])
        if is_plain and typed not in names.spellings:
            continue  # `her on` is not the Heron.
        if names.same(typed) if is_broken else names.exact(typed):
            name = replace(first, text=typed, key=letters(typed), end=last.end, owns=last.owns)
            return replace(name, is_name=True), size
    return None


def _plain_words(words: list[Word]) -> list[Word]:
    plain, at = [], 0
    while at < len(words):
        size, keys = _idiom_at(words, at)
        if size:
            whole = replace(words[at], end=words[at + size - 1].end, is_name=False)
            plain.append(replace(whole, key=keys[0]))
            plain += (replace(whole, key=key, gap=" ") for key in keys[1:])
        else:
            plain.append(words[at])
        at += size or 1
    return plain


def _idiom_at(words: list[Word], at: int) -> tuple[int, list[str]]:
    for idiom, plain in _IDIOMS.get(words[at].key, ()):
        span = words[at : at + len(idiom)]
        if [word.key for word in span] == idiom and not any(w.gap.strip() for w in span[1:]):
            # `If I can` sets no condition, but `if I can reach him` does.
            after = words[at + len(idiom) : at + len(idiom) + 1]
            goes_on = any(not w.gap.strip() and w.key not in english.FIRST_PERSON for w in after)
            if not (goes_on and idiom[:2] == ["if", "i"]):
                return len(idiom), plain
    return 0, []


def _sentences(row: Row, words: list[Word]) -> Iterator[Sentence]:
    start = 0
    for at, (last, word) in enumerate(pairwise(words), 1):
        if _SENTENCE_END.search(word.gap) and last.key not in _ABBREVIATIONS:
            yield Sentence(row, words[start:at], "?" in word.gap)
            start = at
    if words:
        yield Sentence(row, words[start:], "?" in row.text[words[-1].end :])


def _breaks(gap: str) -> bool:
    return not _NO_BREAK.fullmatch(_ARROW.sub(" ", gap))


def _clauses(sentence: Sentence) -> Iterator[Clause]:
    clause = Clause(sentence, [])
    for at, word in enumerate(sentence.words):
        before = sentence.words[at - 1].key if at else ""
        opener = _opener(word, before)
        is_endless = len(clause.words) == _LONGEST_CLAUSE
        is_and = "&" in word.gap or (" + " in word.gap and word.number is None)
        if clause.words and (
            is_and
            or opener
            or is_endless
            or _breaks(word.gap)
            or _is_a_new_subject(word, clause.words)
            or _begins_a_chant(sentence.words[max(0, at - 1) : at + 3])
            or _begins_a_question(sentence.words[at : at + 2])
        ):
            yield clause
            clause = Clause(sentence, [], "and" if is_and else "")
        if not opener:
            clause.words.append(word)
        elif clause.opener not in english.CONDITIONS:
            clause.opener = opener
    if clause.words:
        yield clause
    elif clause.opener in english.CONDITIONS:
        # `Otherwise:` with its action on the next line.
        yield Clause(sentence, sentence.words[-1:], clause.opener)


def _opener(word: Word, before: str) -> str:
    if word.key == "else" and (_breaks(word.gap) or not before):
        return "otherwise"
    if word.key not in _OPENERS or (word.is_name and word.text[0].isupper()):
        return ""
    if word.key == "if" and before in english.BEFORE_AN_IDLE_IF:
        return "whether"
    return word.key


def _is_a_new_subject(word: Word, before: Sequence[Word]) -> bool:
    """People who type in haste leave out the comma: `cant reach him ill dodge`."""
    last = before[-1].key
    # An emote that has lost its italics: `vaults the cart Moving back`.
    has_a_capital = word.text.istitle() and before[-1].text.islower() and len(before) > 2
    if word.key == "gonna" or (has_a_capital and word.key.endswith("ing") and not word.is_name):
        return last not in english.FUNCTION_WORDS and not before[-1].is_name
    if word.key in english.THIRD_PERSON:
        return len(before) > 2 and last not in _BEFORE_A_SUBJECT
    return word.key in english.FIRST_PERSON and last not in _BEFORE_A_SUBJECT and not word.is_name


def _begins_a_chant(words: Sequence[Word]) -> bool:
    """The second word does, in `hops ready ready ready`."""
    before, *keys = (word.key for word in words)
    return len(keys) == 3 and len(set(keys)) == 1 and before != keys[0]


def _begins_a_question(words: Sequence[Word]) -> bool:
    """`wait do i have to`, `if I hit does it crit`."""
    return spaced(words).strip() in english.QUESTION_STARTS


def _mark_questions(sentence: Sentence) -> None:
    """`Attack the Imp, is that in reach?` asks only from its second clause."""
    openings = [clause.opening for clause in sentence.clauses]
    if sentence.asks:
        first = next((n for n, key in enumerate(openings) if key in english.QUESTION_WORDS), 0)
    else:
        asking = (n for n, clause in enumerate(sentence.clauses) if _asks_with_no_mark(clause))
        first = next(asking, len(openings))
    leads = [clause for clause in sentence.clauses[:first] if clause.opening]
    if first < len(openings) and leads and leads[0].opener == "if":
        first = 0
    for clause in sentence.clauses[first:]:
        clause.asks = True


def _asks_with_no_mark(clause: Clause) -> bool:
    keys = [word.key for word in clause.words if word.key not in english.FILLERS]
    if len(keys) < 2:
        return False
    is_first = not clause.opener and clause is clause.sentence.clauses[0]
    if is_first and (keys[0] in ("is", "are") or (keys[0] == "can" and clause.words[1].is_name)):
        return True
    if keys[0] in english.ASKS_FROM_THE_START and keys[1] != "nothing":
        return keys[1] not in english.DETERMINERS or keys[0] != "does"
    return keys[0] in english.QUESTION_WORDS and keys[1] in ("i", "we", "you", "it", "there")
