"""The kit finds what the effects call secret, though `guess` leaves it as it is."""

from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from rulewright import EVERYONE, GM, Action, Message, Ruleset
from rulewright.testing import Failure, check_ruleset
from rulewright.toolkit.effects import (
    Cast,
    EffectHooks,
    Language,
    Load,
    Passive,
    Stage,
    StatusRow,
)


@dataclass
class Witch:
    name: str
    charm: str
    cell: str
    hp: int = 10
    max_hp: int = 10
    hexes: int = 0
    load: Load = field(default_factory=Load)


class Circle(Stage[Witch]):
    language = Language()

    def bodies(self):
        return self.state.values()

    def allied(self, one, other):
        return False

    def passives(self, body):
        return [Passive(body.charm, body.cell, secret=True)]

    def statuses(self):
        return {"Doom": StatusRow(name="Doom", hidden=True).status()}


class Hex(Action):
    """Doom the other witch."""


class Coven(Ruleset[dict[str, Witch]]):
    actions = (Hex,)
    hooks = (EffectHooks(Circle),)

    def start(self, setup, table) -> dict[str, Witch]:
        return {
            seat: Witch(seat, f"Charm {number}", f"when hit: heal {number}")
            for number, seat in enumerate(table.seats, 1)
        }

    def waiting_on(self, state):
        return [seat for seat, witch in state.items() if witch.hexes < 5]

    def moves(self, state, seat):
        return [Hex()] if seat in self.waiting_on(state) else []

    def apply(self, state, seat, action, table):
        me, others = state[seat], [witch for witch in state.values() if witch.name != seat]
        me.hexes += 1
        Circle(state, table).run(Cast("Hex", me, by=me, cell="inflict Doom"), others)

    def view(self, state, seat):
        return {name: self.face(witch, seat) for name, witch in state.items()}

    def face(self, witch, viewer):
        known = [held.name for held in witch.load.known_to(viewer)]
        return [*known, witch.charm, witch.cell] if viewer in (GM, witch.name) else known

    def outcome(self, state):
        return None if self.waiting_on(state) else []

    def guess(self, state, seat, rng):
        return deepcopy(state)


class CountsEffects(Coven):
    def face(self, witch, viewer):
        return len(witch.load.held)


class NamesCharms(Coven):
    def face(self, witch, viewer):
        return witch.charm


class DescribesCharms(Coven):
    def face(self, witch, viewer):
        return Circle.language.describe(witch.cell)


class Cackles(Coven):
    def apply(self, state, seat, action, table):
        super().apply(state, seat, action, table)
        table.tell(Message(f"{seat} casts Doom."), to=EVERYONE)


def test_a_ruleset_that_keeps_them_passes():
    check_ruleset(Coven, players=2)


@pytest.mark.parametrize(
    ("ruleset", "fault"),
    [
        (CountsEffects, "shows a hidden effect"),
        (NamesCharms, "shows a secret passive"),
        (DescribesCharms, "shows a secret passive"),
        (Cackles, 'an event shows the hidden status "Doom"'),
    ],
)
def test_one_that_shows_them_fails(ruleset, fault):
    with pytest.raises(Failure, match=fault):
        check_ruleset(ruleset, players=2)
