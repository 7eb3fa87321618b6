from datetime import UTC, datetime, timedelta

import pytest
import tomlkit

from rulewright import Game, Refused
from rulewright.testing import run

START = datetime(2027, 1, 4, 12, tzinfo=UTC)
EXTRAS = ("Uma", "Vic", "Wes", "Xia", "Yul")


def seats(cast, extras):
    rows = [{"name": n} | (r if isinstance(r, dict) else {"role": r}) for n, r in cast.items()]
    return rows + [{"name": name, "role": "townie"} for name in EXTRAS[:extras]]


class Town:
    """A game in memory, with short ways to play a day and a night."""

    def __init__(self, extras=5, roles=(), seed=1, options=None, rules=(), **cast):
        setup = {"players": seats(cast, extras), "roles": list(roles)}
        self.game = Game.new(
            "mafia", setup, seed=seed, options=options, house_rules=rules, at=START
        )
        self.events = self.game.events

    def act(self, name, words, dice=None, hours=0):
        self.events = self.game.act(name, words, dice=dice, at=START + timedelta(hours=hours))
        return self.told(None)

    def told(self, reader):
        return "\n".join(filter(None, (event.text_for(reader) for event in self.events)))

    def refusal(self, name, words, hours=0):
        with pytest.raises(Refused) as caught:
            self.act(name, words, hours=hours)
        return caught.value

    def night(self, dice=None, **orders):
        """Plays a night, after a day with no execution if need be. Returns who died in it."""
        if self.view["phase"] != "night":
            self.act("gm", "advance")
        before = self.view["alive"]
        for name, words in orders.items():
            for order in words.split("; "):
                self.act(name, order)
        self.act("gm", "advance", dice)
        return [name for name in before if name not in self.view["alive"]]

    def votes(self, **targets):
        for voter, target in targets.items():
            self.act(voter, f"vote {target}")

    def condemn(self, target):
        voters = iter(self.view["alive"])
        while self.view["phase"] == "day":
            self.act(next(voters), f"vote {target}")

    def execute(self, target):
        self.condemn(target)
        return self.act("gm", "advance")

    def side(self, name):
        return self.game.view(name)["you"]["side"]

    @property
    def view(self):
        return self.game.view()

    @property
    def winners(self):
        return self.game.outcome and self.game.outcome.winners


class Forum:
    """A saved game, and a thread to read into it through the command line."""

    def __init__(self, folder, players, **options):
        self.folder, self.path, self.count = folder, folder / "test.game", 0
        (folder / "setup.toml").write_text(tomlkit.dumps({"players": players, "options": options}))
        run("new", "mafia", self.path, "--setup", folder / "setup.toml", "--at", START, "--seed", 1)

    def run(self, command, *words, code=0):
        return run(command, self.path, *words, code=code)

    def act(self, name, words, hours=0):
        return self.run("act", name, words, "--at", START + timedelta(hours=hours))

    def typed(self, *posts):
        """Each post is its author, its text and maybe the hour."""
        lines = []
        for author, text, *hours in posts:
            self.count += 1
            time = START + (timedelta(hours=hours[0]) if hours else timedelta(minutes=self.count))
            lines.append(f"[{time:%Y-%m-%d %H:%M}] {author}\n{text}\n")
        return "\n".join(lines)

    def page(self, author, html):
        return (
            f'<div id="p7" class="post bg1"><p class="author">by <strong>{author}</strong> &raquo; '
            f'Mon Jan 04, 2027 6:02 pm</p><div class="content">{html}</div></div>'
        )

    def read(self, text, *options):
        (self.folder / "thread").write_text(text, encoding="utf-8")
        return self.run("read", self.folder / "thread", "--format", "json", *options).json

    def view(self, *viewer):
        return self.run("status", "--format", "json", *viewer).json["view"]


@pytest.fixture(scope="session")
def town():
    return Town


@pytest.fixture(scope="session")
def forum_in():
    return Forum


@pytest.fixture
def forum(tmp_path):
    return Forum(tmp_path, seats({"Ana": "cop", "Bo": "mafioso", "Cy": "actor"}, 4))
