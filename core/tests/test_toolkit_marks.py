"""Marks on setups and states: references, secrets, and a changed setup."""

from dataclasses import dataclass, field
from random import Random
from typing import Annotated

import pytest

import rulewright as rw
from rulewright import GM, Game, InputError, Refused, Seat
from rulewright.toolkit.declared import DeclaredRuleset
from rulewright.toolkit.references import AtMost, Health, LinkedSetup, Refers, SameAsKey
from rulewright.toolkit.revising import merged, take_changes
from rulewright.toolkit.secrets import Secret

RoomName = Annotated[rw.Name, Refers("rooms", "room")]
CARDS = Secret()


class RoomRow(rw.Row):
    name: rw.Name
    exits: rw.Several[RoomName] = ()


class GuestRow(rw.PlayerRow):
    hp: int = 10
    room: RoomName | None = None


class Options(rw.Options):
    cards: int = 9


class HouseSetup(LinkedSetup):
    options: Options = Options()
    players: tuple[GuestRow, ...] = ()
    rooms: tuple[RoomRow, ...] = ()


@dataclass
class Guest:
    name: Annotated[str, SameAsKey()] = ""
    hp: Annotated[int, Health("max_hp")] = 10
    max_hp: int = 10
    wits: Annotated[int, AtMost("max_hp")] = 0
    room: RoomName | None = None
    hand: Annotated[list[int], CARDS] = field(default_factory=list)
    fear: Annotated[int, Secret(range(100), until="unmasked")] = 0
    unmasked: bool = False


@dataclass
class House:
    rooms: list[str]
    guests: dict[Seat, Guest]
    deck: Annotated[list[int], CARDS]
    ghosts: dict[RoomName, int] = field(default_factory=dict)


class Wait(rw.Action):
    pass


class Haunting(DeclaredRuleset[House]):
    Setup = HouseSetup
    actions = (Wait,)

    def start(self, setup, table) -> House:
        deck = list(range(setup.options.cards))
        table.shuffle(deck)
        guests = {
            seat: Guest(seat, row.hp, row.hp, room=row.room, hand=[deck.pop(), deck.pop()])
            for seat, row in zip(table.seats, setup.players, strict=True)
        }
        return House([room.name for room in setup.rooms], guests, deck)

    def waiting_on(self, state):
        return list(state.guests)

    def moves(self, state, seat):
        return [Wait()]

    def check(self, state, seat, action):
        pass

    def apply(self, state, seat, action, table):
        pass

    def view(self, state, seat):
        return {guest.name: guest.hp for guest in state.guests.values()}

    def outcome(self, state):
        return None


TABLES = {
    "players": [{"name": "Ana", "room": "hall"}, {"name": "Bo"}],
    "rooms": [{"name": "Hall", "exits": "ATTIC"}, {"name": "Attic"}],
}


@pytest.fixture
def game():
    return Game.new(Haunting, TABLES, seed=1)


def revise(game, **tables):
    old, new = (rw.load_setup(game.ruleset, each) for each in (TABLES, TABLES | tables))
    game.ruleset.revise(game.state, old, new, game.table)


def test_a_name_is_spelt_as_its_row_spells_it(game):
    assert (game.setup.players[0].room, game.setup.rooms[0].exits) == ("Hall", ("Attic",))


@pytest.mark.parametrize(
    ("rooms", "fault"),
    [
        ([{"name": "Hall", "exits": "Hal"}], '"exits".*"Hal" is not a room. Did you mean "Hall"'),
        ([{"name": "Hall"}, {"name": "hall"}], "two rooms have this name"),
        ([{"name": "Attic"}], '"room".*"hall" is not a room'),
    ],
)
def test_a_name_needs_just_one_row(rooms, fault):
    with pytest.raises(InputError, match=fault):
        Game.new(Haunting, TABLES | {"rooms": rooms})


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("Bo.room", "Atic", 'Did you mean "Attic"'),
        ("ghosts", '{"Cellar": 1}', '"Cellar" is not a room'),
        ("Bo.hp", "11", "guests.Bo.hp would be 11, which is above the maximum of 10"),
        ("Bo.name", "Ana", "a name is fixed"),
    ],
)
def test_an_edit_must_keep_to_the_marks(game, path, value, reason):
    with pytest.raises(InputError, match=reason):
        game.edit(path, value)


def test_a_guess_keeps_what_the_viewer_knows_and_deals_the_rest_again(game):
    ana, bo = game.table.seats
    guesses = [game.guess("Ana", Random(seed)).state for seed in range(10)]
    assert all(guess.guests[ana] == game.state.guests[ana] for guess in guesses)
    assert len({guess.guests[bo].fear for guess in guesses}) > 1
    assert len({tuple(guess.guests[bo].hand) for guess in guesses}) > 1
    for guess in guesses:
        assert sorted(guess.deck + guess.guests[ana].hand + guess.guests[bo].hand) == [*range(9)]
    assert game.guess(GM, Random(0)).state == game.state
    game.edit("Bo.unmasked", "true")
    assert game.guess(None, Random(0)).state.guests[bo].fear == 0


@pytest.mark.parametrize(
    ("live", "was", "now", "expected"),
    [
        (7, 10, 15, 12),
        (2, 10, 5, 0),
        (-2, 1, -1, -4),
        ("edited", "old", "old", "edited"),
        ("edited", "old", "new", "new"),
        (["rope", "found"], ["rope", "used"], ["lamp", "used"], ["found", "lamp"]),
        ({"a": 3, "b": 1}, {"a": 1, "b": 1}, {"a": 2, "c": 1}, {"a": 4, "c": 1}),
        ({}, {"dead": Guest(hp=5)}, {"dead": Guest(hp=6)}, {}),
    ],
)
def test_only_the_difference_is_made(live, was, now, expected):
    assert merged(live, was, now) == expected


@pytest.mark.parametrize(("hp", "most", "expected"), [(3, 5, 1), (0, 20, 0), (3, 20, 13)])
def test_a_new_maximum_fells_nobody_and_revives_nobody(hp, most, expected):
    guest = Guest(hp=hp, wits=8)
    assert take_changes(guest, Guest(), Guest(hp=most, max_hp=most))
    assert (guest.hp, guest.max_hp, guest.wits) == (expected, most, min(8, most))


def test_a_changed_setup_keeps_wounds_and_cards_even_after_a_replacement(game):
    game.edit("Bo.hp", "4")
    game.act(GM, "replace Bo Cy")
    deck = list(game.state.deck)
    revise(game, players=[{"name": "Cy", "hp": 12}, TABLES["players"][0]])
    assert (game.view(), game.state.deck) == ({"Ana": 10, "Cy": 6}, deck)


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ({"options": {"cards": 20}}, "dealt by chance"),
        ({"players": [{"name": "Ana"}]}, "must stay"),
        ({"players": [*TABLES["players"], {"name": "Cy"}]}, "Cy cannot join"),
    ],
)
def test_what_cannot_be_taken_in_is_refused(game, tables, reason):
    with pytest.raises(Refused, match=reason):
        revise(game, **tables)
