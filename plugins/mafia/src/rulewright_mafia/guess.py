"""The game as it might be, for all that one seat knows."""

from copy import deepcopy
from random import Random

from rulewright import GM, Seat, Viewer

from .abilities import PERSONALITIES
from .rules.results import appears_mafia
from .rules.sides import mates, partners, team, winning_sides
from .state import Past, RoleCard, State
from .traits import BONDS, Trait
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
        player.past = _own_past(player.past, player.card, rng) if seat == viewer else Past()
    circles = _circles(state, viewer)
    for _ in range(_DEALS_TRIED):
        for circle in circles:
            _deal_again(guess, circle, rng)
        if _believable(guess, viewer):
            break
    if viewer:
        _keep_bonds(guess, state, viewer)
    return guess


def _own_past(past: Past, card: RoleCard, rng: Random) -> Past:
    """A player knows how often they have used an ability, but not a trait."""
    return Past(
        uses={verb: uses for verb, uses in past.uses.items() if verb in card.abilities},
        last_used={verb: day for verb, day in past.last_used.items() if verb in card.abilities},
        last_target=past.last_target,
        results=past.results,
        checks=past.checks,
        learnt=past.learnt,
        personalities_spent=rng.sample(PERSONALITIES, len(past.personalities_spent)),
        aimed=past.aimed,
    )


def _circles(state: State, viewer: Viewer) -> list[list[Seat]]:
    """The seats whose cards may be exchanged: the viewer's side, their masons, and the rest.

    A lone leader whom somebody follows keeps the card, or the side would fall apart.
    """
    kept = {team(state, seat) for seat in state.players if state.card(seat).leader}
    if viewer:
        kept |= {viewer, *state.players[viewer].past.learnt}
    friends = set(mates(state, viewer)) if viewer else set()
    masons = set(partners(state, viewer, Trait.MASON)) if viewer else set()
    circles: dict[tuple[bool, bool], list[Seat]] = {}
    for seat, player in state.players.items():
        if seat not in kept and not role_is_public(state, player):
            circles.setdefault((seat in friends, seat in masons), []).append(seat)
    return list(circles.values())


def _deal_again(guess: State, seats: list[Seat], rng: Random) -> None:
    cards = [guess.card(seat) for seat in seats]
    rng.shuffle(cards)
    for seat, card in zip(seats, cards, strict=True):
        guess.players[seat].card = card


def _keep_bonds(guess: State, state: State, viewer: Seat) -> None:
    """The viewer knows who their neighbours and lovers are, whatever else those may be."""
    for bond in BONDS:
        true, dealt = partners(state, viewer, bond), partners(guess, viewer, bond)
        for seat in dealt:
            if seat not in true:
                guess.card(seat).traits.remove(bond)
        for seat in true:
            if seat not in dealt:
                guess.card(seat).traits.append(bond)
                guess.card(seat).group = state.card(viewer).group


def _believable(guess: State, viewer: Viewer) -> bool:
    """The game would still be running, and the viewer's investigations would have come out so."""
    checks = guess.players[viewer].past.checks if viewer else {}
    return winning_sides(guess, guess.living) is None and all(
        guilty == appears_mafia(guess.card(seat)) for seat, guilty in checks.items()
    )
