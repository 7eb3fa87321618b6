"""The game as it might be, for all that one seat knows."""

from copy import deepcopy
from random import Random

from rulewright import GM, Seat, Viewer

from .abilities import PERSONALITIES, Trait
from .rules.sides import mates, team, winning_sides
from .state import MAFIA, Past, State
from .views import role_is_public, sees_order

_DEALS_TRIED = 50


def guess_state(state: State, viewer: Viewer, rng: Random) -> State:
    """The hidden cards change hands, and what they have done in secret is forgotten."""
    guess = deepcopy(state)
    if viewer == GM:
        return guess
    guess.orders = [order for order in guess.orders if sees_order(state, viewer, order)]
    guess.done = [seat for seat in guess.done if seat == viewer]
    for seat, player in guess.players.items():
        old, player.past = player.past, Past()
        if seat == viewer:
            player.past = Past(old.uses, old.last_target, old.results, old.checks)
            player.past.personalities_spent = rng.sample(
                PERSONALITIES, len(old.personalities_spent)
            )
            player.past.aimed = old.aimed
    hidden = [s for s, p in state.players.items() if s != viewer and not role_is_public(state, p)]
    friends = mates(state, viewer) if viewer else []
    groups = [[s for s in hidden if s in friends], [s for s in hidden if s not in friends]]
    for _ in range(_DEALS_TRIED):
        for group in groups:
            _deal_again(guess, state, group, rng)
        if _believable(guess, viewer):
            break
    return guess


def _deal_again(guess: State, state: State, seats: list[Seat], rng: Random) -> None:
    """A lone leader whom somebody follows keeps the card, or the side would fall apart."""
    leaders = {team(state, seat) for seat in state.players if state.card(seat).leader}
    seats = [seat for seat in seats if seat not in leaders]
    cards = [guess.card(seat) for seat in seats]
    rng.shuffle(cards)
    for seat, card in zip(seats, cards, strict=True):
        guess.players[seat].card = card


def _believable(guess: State, viewer: Viewer) -> bool:
    """The game would still be running, and the viewer's investigations would have come out so."""
    checks = guess.players[viewer].past.checks if viewer else {}
    return winning_sides(guess, guess.living) is None and all(
        guilty == (guess.card(seat).side == MAFIA and not guess.has(seat, Trait.INNOCENT))
        for seat, guilty in checks.items()
    )
