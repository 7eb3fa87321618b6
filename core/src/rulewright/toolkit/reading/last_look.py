"""A last look at a post in which nothing was found, when the game waits on its author.

Grammar plays no part here. The post is matched against the legal moves, word for word.
"""

import re
from collections.abc import Sequence
from itertools import product

from ...kernel.action import Action
from . import english
from .clauses import Clause, Word, words_in
from .drafts import is_a_target
from .english import Form
from .mentions import mentions_in
from .stance import Subjects, Voice
from .trial import Trial
from .vocabulary import Vocabulary, name_slots

_ENOUGH = 2
"""A move's own verb is worth this, and so is its skill or card. A target or a synonym is 1."""
_ONE_SPOKEN_NAME = re.compile(r"[\"“]((?:the )?[A-Z][\w' ]{2,20})[,.!]?[\"”]")


def likeliest_moves(subjects: Subjects, vocabulary: Vocabulary) -> list[Action]:
    """The legal moves that a post points to most, if it points to any."""
    texts = [clause.words for clause in subjects.clauses if may_be_an_order(clause, subjects)]
    said = " ".join(line.text for line in vocabulary.book.post.lines)
    spoken = [words_in(name) for name in _ONE_SPOKEN_NAME.findall(said)]
    if not texts and not spoken:
        return []
    trial = Trial(vocabulary.book)
    scores: dict[Action, tuple[int, int]] = {}
    for kind in vocabulary.kinds:
        worth = max((_worth_of_the_verb(kind, words, vocabulary) for words in texts), default=0)
        named = _names_in([*texts, *spoken], kind, vocabulary)
        for move in trial.moves(kind) if worth or named else ():
            found, lacking = _names_of(move, named)
            if worth + found >= _ENOUGH:
                scores[move] = (worth + found, -lacking)
    return [move for move, score in scores.items() if score == max(scores.values())]


def may_be_an_order(clause: Clause, subjects: Subjects) -> bool:
    keys = {word.key for word in clause.words if not word.is_name}
    is_aside = clause.asks or clause in subjects.idle or clause.opener in english.SUBORDINATORS
    if (
        is_aside
        or clause.opener == "if"
        or clause in subjects.put_off
        or clause.has(english.OTHER_TIMES)
    ):
        return False
    voice = subjects.subject(clause, clause.words)[0] or subjects.inherited.get(clause)
    return voice is not Voice.OTHER and keys.isdisjoint(english.SIGNS_OF_TALK)


def _worth_of_the_verb(kind: type[Action], words: Sequence[Word], vocabulary: Vocabulary) -> int:
    worth = 0
    keys = ["", *(word.key for word in words), ""]
    for before, key, after in zip(keys, keys[1:], keys[2:], strict=False):
        # Not `the loot`, nor `shifts his grip`.
        if before in english.DETERMINERS or after in ("his", "her", "their", "that"):
            continue
        for phrase in vocabulary.phrases.get(key, ()):
            is_plain = not phrase.more and phrase.stem not in english.EVERYDAY_VERBS
            for sense in phrase.senses if is_plain and phrase.form is not Form.PAST else ():
                if sense.kind is kind:
                    worth = max(worth, _ENOUGH if sense.literal else 1)
    return worth


def _names_in(
    texts: Sequence[Sequence[Word]], kind: type[Action], vocabulary: Vocabulary
) -> dict[tuple[str, str], int]:
    """What each value of each field is worth. `lamp` for Lamp Row is worth only 1."""
    worths: dict[tuple[str, str], int] = {}
    for slot, words in product(name_slots(kind), texts):
        for mention in mentions_in(words, vocabulary.names(kind, slot)):
            is_plain = mention.exact or mention.typed[0].isupper()
            worth = _ENOUGH if is_plain and slot.required and not is_a_target(slot) else 1
            if mention.typed.lower() not in english.FUNCTION_WORDS:
                others = (value for value in mention.values if value != vocabulary.book.seat)
                worths |= {(slot.name, value): worth for value in others}
    return worths


def _names_of(move: Action, named: dict[tuple[str, str], int]) -> tuple[int, int]:
    """What the names that a move shares with the post are worth, and how many others it has."""
    worths = []
    for slot in name_slots(type(move)):
        value = getattr(move, slot.name)
        names = filter(None, value if slot.many else (value,))
        worths += [named.get((slot.name, name), 0) for name in names]
    return sum(worths), worths.count(0)
