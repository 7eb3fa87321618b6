"""Dealing again all that a seat cannot see: the other hands, and the order of the decks."""

from copy import deepcopy
from itertools import compress
from random import Random

from rulewright import GM, Viewer

from .state import Copy, Player, State


def guess_state(state: State, viewer: Viewer, rng: Random) -> State:
    guess = deepcopy(state)
    if viewer == GM:
        return guess
    for body in guess.bodies:
        body.load.held = body.load.known_to(viewer)
    others = [player for seat, player in guess.players.items() if seat != viewer]
    slots = [slot for player in others for slot in _slots(guess, player)]
    for cards, index, _ in slots:
        guess.decks[cards[index].deck].cards.append(cards[index].name)
    for deck in guess.decks.values():
        # Sorted first, so that the guess owes nothing to the true order.
        deck.cards.sort()
        rng.shuffle(deck.cards)
    # The slots that need a certain card choose first, so that it is still there for them.
    for cards, index, character in sorted(slots, key=lambda slot: slot[2] is None):
        pile = guess.decks[cards[index].deck].cards
        name = next(n for n in pile if character in (None, guess.cards[n].is_character))
        pile.remove(name)
        cards[index] = Copy(name, cards[index].deck)
    for deck in guess.decks.values():
        rng.shuffle(deck.cards)
    return guess


def _slots(state: State, player: Player) -> list[tuple[list[Copy], int, bool | None]]:
    """Each hidden card's place, and whether it must be a character, or must not, or may be.

    With an empty board, a player shows by filling the active slot or not whether they hold one.
    """
    needs: list[bool | None] = [None] * len(player.hand)
    if player.hp and not player.fighters:
        characters = [state.cards[copy.name].is_character for copy in player.hand]
        if not any(characters):
            needs = [False] * len(player.hand)
        elif not any(copy.seen for copy in compress(player.hand, characters)):
            needs[characters.index(True)] = True
    slots = [(player.hand, index, need) for index, need in enumerate(needs)]
    slots += [(player.due, index, None) for index in range(len(player.due))]
    return [(cards, index, need) for cards, index, need in slots if not cards[index].seen]
