"""Oh Hell: bid how many tricks you will take, then take just so many.

Each deal has one card fewer than the last. A trick scores 1, and an exact bid 10 more. The dealer
bids last, and may not make the bids add up to the tricks.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Annotated

from pydantic import Field

import rulewright as rw
from rulewright import EVERYONE, GM, Action, Message, Pick, Refused, Seat, Table, Viewer

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]
EXACT_BID = 10


class Options(rw.Options):
    cards: int = Field(default=5, ge=1, le=7, description="The size of the first hands.")


class OhHellSetup(rw.Setup):
    options: Options = Field(default_factory=Options)
    players: tuple[rw.PlayerRow, ...] = Field(default=(), min_length=3, max_length=7)


class Bid(Action):
    """Say how many tricks you will take."""

    tricks: int


class Play(Action):
    """Play a card, such as 10H or QS."""

    card: Annotated[str, Pick("card", lambda state, seat: DECK)]


@dataclass(slots=True)
class State:
    scores: dict[Seat, int]
    cards: int
    """The size of this deal's hands."""
    deal: int = 0
    queue: list[Seat] = field(default_factory=list)
    """Who has yet to bid, or to play to this trick."""
    hands: dict[Seat, list[str]] = field(default_factory=dict)
    turned: str = ""
    """The card that shows the trump suit."""
    bids: dict[Seat, int] = field(default_factory=dict)
    tricks: dict[Seat, int] = field(default_factory=dict)
    trick: dict[Seat, str] = field(default_factory=dict)
    played: list[str] = field(default_factory=list)

    @property
    def bidding(self) -> bool:
        return len(self.bids) < len(self.scores)

    def around_from(self, first: Seat) -> list[Seat]:
        seats = list(self.scores)
        return seats[seats.index(first) :] + seats[: seats.index(first)]


class OhHell(rw.Ruleset[State]):
    """Oh Hell: a trick-taking game in which only an exact bid pays."""

    Setup = OhHellSetup
    content = Path(__file__).with_name("setup.toml")
    actions = (Bid, Play)
    rounds = ("deal",)

    def start(self, setup: OhHellSetup, table: Table) -> State:
        state = State(dict.fromkeys(table.seats, 0), setup.options.cards)
        deal(state, table)
        return state

    def waiting_on(self, state: State) -> list[Seat]:
        return state.queue[:1]

    def moves(self, state: State, seat: Seat) -> list[Action]:
        if seat not in state.queue[:1]:
            return []
        if state.bidding:
            return [Bid(tricks=number) for number in fair_bids(state)]
        return [Play(card=card) for card in playable(state, seat)]

    def check(self, state: State, seat: Seat, action: Action) -> None:
        if seat != state.queue[0]:
            raise Refused(f"It is {state.queue[0]}'s turn.", public=True)
        if action not in (moves := self.moves(state, seat)):
            # Not in public: the choices show the hand.
            raise Refused(f"You may {rw.listed([str(move) for move in moves], 'or')}.")

    def apply(self, state: State, seat: Seat, action: Bid | Play, table: Table) -> None:
        state.queue.remove(seat)
        if isinstance(action, Bid):
            state.bids[seat] = action.tricks
            table.tell(Message(f"{seat} bids {action.tricks}."), to=EVERYONE)
            state.queue = state.queue or state.around_from(next(iter(state.bids)))
            return
        state.hands[seat].remove(action.card)
        state.played.append(action.card)
        state.trick[seat] = action.card
        table.tell(Message(f"{seat} plays {action.card}."), to=EVERYONE)
        if not state.queue:
            take_trick(state, table)

    def view(self, state: State, seat: Viewer) -> dict[str, object]:
        players = [
            {"player": player, "score": score, "bid": state.bids.get(player)}
            | {"tricks": state.tricks[player], "plays": state.trick.get(player)}
            | ({"hand": state.hands[player]} if seat in (player, GM) else {})
            for player, score in state.scores.items()
        ]
        return {"trumps": state.turned, "played": state.played, "players": players}

    def outcome(self, state: State) -> list[Seat] | None:
        best = max(state.scores.values())
        return None if state.cards else [s for s, score in state.scores.items() if score == best]

    def guess(self, state: State, seat: Viewer, rng: Random) -> State:
        guess = deepcopy(state)
        known = {player: hand for player, hand in state.hands.items() if seat in (player, GM)}
        seen = {state.turned, *state.played, *(card for hand in known.values() for card in hand)}
        unseen = [card for card in DECK if card not in seen]
        rng.shuffle(unseen)
        for player, hand in state.hands.items():
            if player not in known:
                guess.hands[player] = [unseen.pop() for _ in hand]
        return guess


def deal(state: State, table: Table) -> None:
    number = state.deal = state.deal + 1
    table.turn("deal", number)
    deck = list(DECK)
    table.shuffle(deck)
    state.turned = deck.pop()
    table.tell(Message(f"Deal {number}: {state.turned} is turned up for trumps."), to=EVERYONE)
    for seat in state.scores:
        state.hands[seat] = sorted((deck.pop() for _ in range(state.cards)), key=DECK.index)
        table.tell(Message(f"Your hand: {' '.join(state.hands[seat])}"), to=seat)
    state.queue = state.around_from(table.seats[(number - 1) % len(state.scores)])
    state.bids, state.tricks, state.played = {}, dict.fromkeys(state.scores, 0), []


def fair_bids(state: State) -> list[int]:
    """The dealer's bid must leave somebody short."""
    barred = state.cards - sum(state.bids.values()) if len(state.queue) == 1 else None
    return [number for number in range(state.cards + 1) if number != barred]


def playable(state: State, seat: Seat) -> list[str]:
    """A player follows suit if they can."""
    hand, led = state.hands[seat], next(iter(state.trick.values()), None)
    return [card for card in hand if led and card[-1] == led[-1]] or hand


def take_trick(state: State, table: Table) -> None:
    """The highest trump wins, or else the highest card of the suit that was led."""
    led = next(iter(state.trick.values()))

    def strength(seat: Seat) -> tuple[bool, bool, int]:
        card = state.trick[seat]
        return card[-1] == state.turned[-1], card[-1] == led[-1], RANKS.index(card[:-1])

    winner = max(state.trick, key=strength)
    table.tell(Message(f"{winner} takes the trick."), to=EVERYONE)
    state.tricks[winner] += 1
    state.trick, state.queue = {}, state.around_from(winner)
    if not state.hands[winner]:
        score(state, table)


def score(state: State, table: Table) -> None:
    for seat, tricks in state.tricks.items():
        points = tricks + EXACT_BID if tricks == state.bids[seat] else tricks
        state.scores[seat] += points
        words = f"{seat} bid {state.bids[seat]}, took {tricks} and scores {points}."
        table.tell(Message(words), to=EVERYONE)
    table.end_turn("deal", state.deal)
    state.cards -= 1
    if state.cards:
        deal(state, table)
