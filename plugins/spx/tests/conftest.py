import pytest

from rulewright import Game, Refused


class Bout:
    """Ana and Bo against an Ogre, past the opening round. With no attributes, every blow hits.

    All have 100 health and 20 energy. The Blade does 30 cutting, and the Club 10 blunt.
    """

    def __init__(
        self, ana=(), bo=(), ogre=(), blade=(), disk=(), hide=(), *, more=(), start="", **tables
    ):
        setup = {
            "players": [
                {"name": "Ana", "weapon": "Blade", "armor": "Disk", **dict(ana)},
                {"name": "Bo", "weapon": "Bow", **dict(bo)},
            ],
            "enemies": [{"name": "Ogre", "weapon": "Club", "armor": "Hide", **dict(ogre)}, *more],
            "weapons": [
                {"name": "Blade", "kind": "Swords", "damage": 30, **dict(blade)},
                {"name": "Club", "kind": "Bats", "damage": 10},
            ],
            "armors": [{"name": "Disk", **dict(disk)}, {"name": "Hide", **dict(hide)}],
            "fights": [],
            **tables,
        }
        setup["options"] = {"answer_chance": 0, **tables.get("options", {})}
        rules = setup.pop("house_rules", ())
        self.game = Game.new("spx", setup, seed=1, house_rules=rules)
        if start is not None:
            names = ", ".join(row["name"] for row in setup["enemies"])
            self.act("gm", f"fight {names} {start}")
            if not tables.get("fights"):
                self.game.state.battle.opening.clear()

    def __getitem__(self, name):
        return self.game.state.enemies.get(name) or self.game.state.players[self.game.seat(name)]

    def act(self, name, words, dice=None):
        """What the public is told."""
        events = self.game.act(name, words, dice=dice)
        return " ".join(filter(None, (event.text_for(None) for event in events)))

    def again(self, name, words, dice=None):
        """Acts without waiting for another player."""
        self.game.state.battle.last = None
        return self.act(name, words, dice)

    def refusal(self, name, words):
        before = self.game.snapshot()
        with pytest.raises(Refused) as refused:
            self.game.act(name, words)
        assert self.game.snapshot() == before
        return refused.value.reason

    def afflict(self, name, condition):
        self.act("gm", f"inflict {name} {condition}")

    def tag(self, enemy, player):
        self[enemy].tag = self.game.seat(player)


@pytest.fixture
def bout():
    return Bout
