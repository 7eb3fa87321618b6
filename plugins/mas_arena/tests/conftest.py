import pytest

from rulewright import Game, Refused, load_setup

CAST = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")
# No skill here has a property, so each does just what it says.
KIT = (
    {"name": "Punch", "kind": "primary", "damage": 40},
    {"name": "Jab", "kind": "secondary", "damage": 20},
    {"name": "Zap", "kind": "skill", "damage": 50, "vp": 30, "ap": 2},
    {"name": "Mend", "kind": "skill", "damage": -30, "vp": 20, "ap": 2, "seconds": 4},
    {"name": "Comet", "kind": "strong", "damage": 100, "vp": 50},
    {"name": "Focus", "kind": "active", "vp": 10, "ap": 2, "effect": "boost self 50"},
)
AREAS = ("North", "East", "South", "West")


class Bout:
    """A game, with short ways to play a chapter and to look at a sheet."""

    def __init__(self, game):
        self.game = game

    def act(self, name, words, dice=None, reader=None):
        """What the public, or `reader`, is told."""
        events = self.game.act(name, words, dice=dice)
        return "\n".join(filter(None, (event.text_for(reader) for event in events)))

    def chapter(self, dice=None, reader=None, **posts):
        """Posts these in order, Nothing for everyone else, and advances."""
        for name, words in posts.items():
            self.act(name, words)
        for name in set(self.game.waiting_on) - {"gm"}:
            self.act(name, "nothing")
        return self.act("gm", "advance", dice, reader)

    def turns(self, *actions):
        """Plays turns of a duel, each by whoever is up."""
        return "\n".join(self.act(self.game.waiting_on[0], words) for words in actions)

    def set(self, name, **values):
        for key, value in values.items():
            self.game.edit(f"players.{name}.{key}", str(value))

    def revise(self, tables):
        game, new = self.game, load_setup(self.game.ruleset, tables)
        with game.all_or_nothing():
            game.ruleset.revise(game.state, game.setup, new, game.table)

    def refusal(self, name, words):
        before = self.game.snapshot()
        with pytest.raises(Refused) as caught:
            self.game.act(name, words)
        assert self.game.snapshot() == before
        return caught.value

    def hp(self, *names):
        return [self[name]["hp"] for name in names]

    @property
    def view(self):
        return self.game.view("gm")

    def __getitem__(self, name):
        return next(
            player
            for player in (*self.view["players"], *self.view["creatures"])
            if player["name"] == name
        )


@pytest.fixture
def tables():
    """A setup of players with 300 HP, 100 VP and the same kit. `skills` are Ana's besides."""

    def make(count=2, *, skills=(), **changes):
        plain = {"hp": 300, "vp": 100, "properties": ["Blade"]}
        names = CAST[:count]
        return {
            "players": [{"name": name} | plain | changes.get(name, {}) for name in names],
            "skills": [{"owner": name} | skill for name in names for skill in KIT]
            + [{"owner": "Ana", "kind": "skill"} | skill for skill in skills],
        }

    return make


@pytest.fixture
def arena(tables):
    def start(count=2, *, areas=AREAS, seed=1, options=None, house_rules=(), more=None, **changes):
        setup = tables(count, **changes) | {"areas": [{"name": name} for name in areas]}
        setup |= more or {}
        return Bout(Game.new("mas-arena", setup, None, seed, house_rules, options))

    return start


@pytest.fixture
def trick(arena):
    """A game in which Ana has one more skill, Trick."""

    def start(effect="", count=2, *, more=None, others=(), who=None, **cells):
        skills = [{"name": "Trick", "effect": effect} | cells, *others]
        return arena(count, skills=skills, more=more, **(who or {}))

    return start


@pytest.fixture
def raid_tables(tables):
    """The same players against a Troll, who by default takes two Swipes of 10 a chapter."""

    def make(count=1, *, boss=None, phases=({},), **changes):
        setup = tables(count, **changes)
        setup["skills"] += [
            {"owner": "Troll", "name": "Swipe", "kind": "primary", "damage": 10},
            {"owner": "Troll", "name": "Rockfall", "kind": "unique", "damage": 100},
            {"owner": "Troll", "name": "Roar", "kind": "skill", "ap": 1, "effect": "heal self 5"},
        ]
        return setup | {
            "areas": [{"name": name} for name in AREAS],
            "bosses": [{"name": "Troll", "hp": 1000, "aim": "strongest"} | (boss or {})],
            "phases": [{"boss": "Troll", "name": "Calm", "script": "Swipe"} | p for p in phases],
        }

    return make


@pytest.fixture
def raid(raid_tables):
    def start(count=1, *, house_rules=(), **changes):
        return Bout(Game.new("raid-boss", raid_tables(count, **changes), None, 1, house_rules))

    return start
