"""Buttons from a seat's moves, and forms from the fields of its actions."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from starlette.datastructures import FormData

from rulewright import (
    Action,
    Block,
    Cards,
    Game,
    Panel,
    Pick,
    Seat,
    Slot,
    slots_of,
    summary_of,
    usage,
)

from .labels import filled_slots, label_of

MOST_MOVES = 1000
"""The rest can still be typed."""
_PLAYS_A_CARD = ("play", "use", "cast")
"""Such a move goes on a card even if its ruleset has not marked the card as playable."""


class Choice(NamedTuple):
    label: str
    words: str


class Group(NamedTuple):
    """Moves that begin alike: `use Ember`, and then `on Bo` or `on Cy`."""

    head: str
    choices: list[Choice]
    about: str
    """What the verb does."""


class Controls(NamedTuple):
    hands: list[Cards]
    """The viewer's cards that have moves. They are drawn with their buttons."""
    on_cards: dict[str, list[Choice]]
    groups: list[Group]
    """In the ruleset's order. The moves that are alone of their kind share one, with no head."""
    yours: list[Panel]
    """The viewer's panels, without those cards."""


def controls(moves: list[Action], yours: list[Panel]) -> Controls:
    cards = [card for panel in yours for hand in _hands(panel) for card in hand.cards]
    playable = {card.name: card for card in cards if card.state == "playable"}
    unspent = {card.name: card for card in cards if card.state != "spent"}
    on_cards: dict[str, list[Choice]] = {}
    by_head: dict[str, list[Choice]] = {}
    abouts = {move.verb: summary_of(move) for move in moves if move.verb}
    for move in moves[:MOST_MOVES]:
        words = str(move)
        verb, _, rest = label_of(move).partition(" ")
        things = list(_things_in(move))
        first = things[0] if things and rest.startswith(things[0]) else ""
        after = rest.removeprefix(first).strip(" ,")
        held = unspent if verb in _PLAYS_A_CARD else playable
        if card := next((held[thing] for thing in things if thing in held), None):
            on_cards.setdefault(card.name, []).append(Choice(label_of(move, card), words))
        elif first and after:
            by_head.setdefault(f"{verb} {first}", []).append(Choice(after, words))
        else:
            by_head.setdefault(verb.rstrip(","), []).append(Choice(rest, words))

    def has_moves(block: Block) -> bool:
        return isinstance(block, Cards) and any(card.name in on_cards for card in block.cards)

    groups: dict[str, list[Choice]] = {}
    for head, choices in by_head.items():
        if len(choices) > 1:
            groups[head] = choices
        else:
            [(label, words)] = choices
            groups.setdefault("", []).append(Choice(f"{head} {label}".strip(), words))
    return Controls(
        hands=[hand for panel in yours for hand in _hands(panel) if has_moves(hand)],
        on_cards=on_cards,
        groups=[Group(head, each, abouts.get(head, "")) for head, each in groups.items()],
        yours=[p._replace(blocks=[b for b in p.blocks if not has_moves(b)]) for p in yours],
    )


def _hands(panel: Panel) -> list[Cards]:
    return [block for block in panel.blocks if isinstance(block, Cards)]


def _things_in(move: Action) -> Iterator[str]:
    """The cards, skills and items that a move names."""
    for slot, values in filled_slots(move):
        for item in values:
            if isinstance(item, Action):
                yield from _things_in(item)
            elif item and slot.pick and not (slot.pick.seats or slot.pick.targets):
                yield str(item)


class Field(NamedTuple):
    label: str
    name: str
    """`words`, or `words:KEYWORD` for a value that is written after a keyword."""
    kind: str
    """checkbox, select, number or text."""
    required: bool
    choices: list[str]
    hint: str
    many: bool


class Form(NamedTuple):
    verb: str
    usage: str
    summary: str
    fields: list[Field]


def forms(game: Game, seat: Seat) -> Iterator[Form]:
    for kind in game.rules.actions_for(seat):
        fields = [_field(game, seat, slot) for slot in slots_of(kind)]
        yield Form(kind.verb, usage(kind), summary_of(kind), fields)


def _field(game: Game, seat: Seat, slot: Slot) -> Field:
    label = slot.name.strip("_").replace("_", " ")
    if slot.types == (bool,):
        return Field(label, "words", "checkbox", False, [slot.keyword], "", False)
    lead = slot.keyword or slot.after
    choices = _choices(game, seat, slot.pick) if slot.pick else []
    kind = "select" if choices else "number" if slot.types == (int,) and not slot.many else "text"
    hint = "; ".join(map(usage, slot.actions))
    return Field(label, f"words:{lead}", kind, slot.required, choices, hint, slot.many)


def _choices(game: Game, seat: Seat, pick: Pick) -> list[str]:
    names = _spellings(pick.names(game.state, seat))
    if pick.targets:
        names += _spellings(game.ruleset.targets(game.state))
    if pick.seats:
        names += game.players
    return list(dict.fromkeys(game.named(names)))


def _spellings(names: Iterable[str] | Mapping[str, str]) -> list[str]:
    """One for each thing: the longest, where it has several."""
    if not isinstance(names, Mapping):
        return list(names)
    longest: dict[str, str] = {}
    for name, value in names.items():
        longest[value] = max(longest.get(value, ""), name, key=len)
    return list(longest.values())


def words_in(form: FormData) -> str:
    """The sentence that a form's fields make, in their order."""
    parts: list[str] = []
    last = ""
    for name, value in form.multi_items():
        kind, _, keyword = name.partition(":")
        if kind == "words" and isinstance(value, str) and value.strip():
            if keyword and name != last:
                parts.append(keyword)
            parts.append(" ".join(value.split()))
            last = name
    return " ".join(parts)
