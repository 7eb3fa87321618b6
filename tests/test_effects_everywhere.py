"""A status or a trigger that is written once means the same in every ruleset that has effects."""

from random import Random

import pytest

from rulewright import Damage, Game, Refused, board

STATUSES = [
    {"name": "Rot", "effect": "each round: hurt self amount", "amount": 1, "lasts": 2},
    {"name": "Knit", "effect": "when damaged: heal 2"},
    {"name": "Shell", "effect": "absorb 4"},
    {"name": "Curse", "effect": "cannot be healed"},
    {"name": "Omen", "effect": "when healed: hurt self 3", "hidden": True},
]

pytestmark = pytest.mark.parametrize(
    "ruleset", ["mas-arena", "raid-boss", "dungeon", "spx", "spirit-summoner"]
)


class Table:
    """A shipped game with those statuses, played at random until one can be given to a player."""

    def __init__(self, ruleset, status):
        self.game, self.rng = Game.new(ruleset, {"statuses": STATUSES}, seed=3), Random(3)
        self.name = self.game.players[0]
        for _ in range(100):
            try:
                self.gm(f"inflict {self.name} {status}")
                return
            except Refused:
                self.play()
        raise AssertionError(f"{status} could never be inflicted")

    def gm(self, words):
        return changes(self.game.act("gm", words))

    def play(self):
        name = self.game.waiting_on[0]
        return self.game.act(name, self.rng.choice(self.game.moves(name)))


def changes(told, cause=None):
    hits = [news.event for news in told if isinstance(news.event, Damage)]
    return [h.amount if h.healing else -h.amount for h in hits if cause in (None, h.cause)]


@pytest.mark.parametrize(("given", "ticks"), [("Rot", [-1, -1]), ("Rot 2 for 1", [-2])])
def test_a_status_acts_once_in_each_of_its_rounds_and_then_ends(ruleset, given, ticks):
    table, seen = Table(ruleset, given), []
    for _ in range(120):
        if not table.game.outcome:
            seen += changes(table.play(), "Rot")
    assert seen == ticks


def test_a_trigger_answers_damage_until_it_is_cured(ruleset):
    table = Table(ruleset, "Knit")
    assert table.gm(f"hurt {table.name} 5") == [-5, 2]
    table.gm(f"cure {table.name} Knit")
    assert table.gm(f"hurt {table.name} 5") == [-5]


def test_a_barrier_is_used_up(ruleset):
    table = Table(ruleset, "Shell")
    assert [table.gm(f"hurt {table.name} 3") for _ in range(3)] == [[0], [-2], [-3]]


def test_a_ban_on_healing_meets_the_gms_healing_too(ruleset):
    table = Table(ruleset, "Curse")
    table.gm(f"hurt {table.name} 5")
    assert table.gm(f"heal {table.name} 5") == [0]


def shown(game, viewer):
    """All that a viewer is shown of the game as it stands, and of its last step."""
    told = [news.text_for(viewer) for news in game.events]
    return repr([told, game.view(viewer), board(game, viewer)])


def test_a_hidden_status_shows_only_to_the_gm_until_it_acts(ruleset):
    table = Table(ruleset, "Omen")
    game = table.game
    assert "Omen" in shown(game, "gm")
    for viewer in (None, *game.players):
        assert "Omen" not in shown(game, viewer)
    table.gm(f"hurt {table.name} 5")
    for viewer in (None, *game.players):
        assert "Omen" not in shown(game, viewer)
    assert table.gm(f"heal {table.name} 1") == [1, -3]
