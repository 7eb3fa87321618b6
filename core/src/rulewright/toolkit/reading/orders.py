"""The GM's own posts, in which only a clear order for a character counts: `Troll attacks Ana`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...game.game import Game
from ...game.parser import parse_action, verbs_of
from ...kernel.action import Action, slots_of
from ...kernel.errors import Refused
from ...kernel.names import Names
from ...kernel.post import Post, Style
from ...kernel.seats import GM
from . import english
from .clauses import Clause, clauses_of
from .english import Form
from .heads import head_at
from .mentions import mention_at
from .phrasebook import Phrasebook
from .rows import rows_of
from .vocabulary import Vocabulary, name_slots


def orders_in(game: Game, post: Post) -> list[Action]:
    players_verbs = set(verbs_of(k for k in game.ruleset.actions if k.by != "gm").values())
    orders = [kind for kind in game.ruleset.actions if players_verbs & set(_deeds(kind))]
    if not orders:
        return []
    deeds = [deed for kind in orders for deed in _deeds(kind)]
    vocabulary = Vocabulary(Phrasebook(game, post), deeds)
    characters = Names(vocabulary.targets)
    found = []
    for clause in clauses_of(rows_of(post.lines, Style.NOT_SAID, vocabulary), characters):
        if clause.asks or clause.opener in english.SUBORDINATORS or clause.sentence.is_conditional:
            continue
        for words in _as_typed(clause, orders, characters, vocabulary):
            with suppress(Refused):
                order = parse_action(words, orders, game.state, GM, game.roster.players, characters)
                game.check(GM, order, post.time)
                found.append(order)
                break
    return list(dict.fromkeys(found))


def _deeds(kind: type[Action]) -> list[type[Action]]:
    """The actions that one of the GM's verbs has somebody else do."""
    inner = (action for slot in slots_of(kind) if slot.required for action in slot.actions)
    return list(verbs_of(inner).values()) if kind.by == "gm" else []


def _as_typed(
    clause: Clause, orders: Sequence[type[Action]], characters: Names, vocabulary: Vocabulary
) -> Iterator[str]:
    """The ways in which `act` might take a clause."""
    if any(clause.words[0].key == kind.verb for kind in orders):
        yield clause.text
    words = clause.words[1:] if clause.words[0].key == "the" else clause.words
    subject = mention_at(words, 0, characters)
    if not subject or len(subject.values) > 1 or subject.size == len(words):
        return
    head = head_at(words, subject.size, vocabulary)
    if head is None or head.form in (Form.PAST, Form.GERUND):
        return
    rest = " ".join(word.text for word in head.rest if word.key not in ("his", "her", "its"))
    for kind in orders:
        who = subject.values[0] if name_slots(kind) else ""
        yield f"{kind.verb} {who} {head.senses[0].kind.verb} {rest}"
