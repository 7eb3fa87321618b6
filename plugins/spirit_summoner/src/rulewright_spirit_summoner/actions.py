"""What a player can say."""

from collections import Counter
from typing import Annotated

from rulewright import Action, Bare, Pick, Seat, fold
from rulewright.toolkit.effects import Cure, Inflict

from .state import HOST, StandingOrder, State

ACTIVE = "active"
"""In place of a card's name: whichever character is in the active slot."""


def card_names(state: State, seat: Seat) -> dict[str, str]:
    """The whole set, not the seat's hand, so that no suggestion can tell what is in one.

    A card also answers to its last word, if no other card ends in it: `Ox` for Barrow Ox.
    """
    ends = {name: name.split()[-1] for name in state.cards}
    uses = Counter(fold(word) for word in (*ends.values(), ACTIVE, HOST))
    short = {word: name for name, word in ends.items() if uses[fold(word)] == 1}
    return short | {name: name for name in (*state.cards, *(p.name for p in state.pieces))}


def _their_cards(state: State, seat: Seat) -> dict[str, str]:
    return card_names(state, seat) | {ACTIVE: ACTIVE}


CardName = Annotated[str, Pick("card", card_names)]
Whom = Annotated[str | None, Pick("target", lambda state, seat: [HOST], seats=True)]
TheirCard = Annotated[str | None, Pick("card", _their_cards), Bare()]


class Play(Action):
    """Put a card from your hand into an empty slot."""

    card: CardName


class Promote(Action):
    """Move an assist into your empty active slot."""

    assist: CardName


class Switch(Action):
    """Swap your active character with an assist, if both are character/assist cards."""

    assist: CardName


class Tap(Action):
    """Tap an active item."""

    item: CardName
    target: Annotated[Whom, Bare("on")] = None
    card: TheirCard = None


class Use(Action):
    """Use an assist's active."""

    assist: CardName
    target: Annotated[Whom, Bare("on")] = None
    card: TheirCard = None


class Overdrive(Action):
    """Spend your active character's Overdrive."""

    target: Annotated[Whom, Bare("on")] = None
    card: TheirCard = None


class Attack(Action):
    """Battle a player, one of their cards, or the Host. It ends your turn."""

    target: Annotated[Whom, Bare()] = None
    card: TheirCard = None


class Pass(Action):
    """End your turn with no battle, when your character cannot attack."""


class Block(Action):
    """Halve the damage, on a roll of at least two thirds of the attacker's."""


class Dodge(Action):
    """Take no damage, on a roll higher than the attacker's."""


class Discard(Action):
    """Throw a card away, to get down to three between turns."""

    card: CardName


class Order(Action):
    """Say how you defend from now on: block, dodge, best, or ask."""

    defence: StandingOrder


class Summon(Action):
    """Put a copy of any card, from outside the decks, into an empty slot of a player's."""

    by = "gm"
    card: CardName
    for_: Seat | None = None


ACTIONS = (Play, Promote, Switch, Tap, Use, Overdrive, Attack, Pass, Block, Dodge, Discard, Order)
GM_ACTIONS = (Inflict, Cure, Summon)
