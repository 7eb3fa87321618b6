"""What a seat needs in order to move: a button for each move, and its own meters."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rulewright import (
    Action,
    Block,
    Cards,
    Lineup,
    Meter,
    Panel,
    summary_of,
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


def own_meters(name: str, blocks: Iterable[Block]) -> Sequence[Meter]:
    """Those of the first stat block that has this player's name."""
    for block in blocks:
        if isinstance(block, Panel) and (inside := own_meters(name, block.blocks)):
            return inside
        for member in block.members if isinstance(block, Lineup) else ():
            if member.name == name and member.meters:
                return member.meters
    return ()
