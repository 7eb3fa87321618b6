"""Private messages on the first night."""

from datetime import UTC, datetime

import pytest

from rulewright import Line, Post, Span, Style, Understood
from rulewright.toolkit.reading import read_post


@pytest.fixture(scope="module")
def read(town):
    night = town(Ana="cop", Cyd="vigilante", Hal="mafioso", Ivy="mafioso", Bob="townie")
    night.act("gm", "advance")
    game = night.game

    def actions(author, text):
        """None, if it is listed as unclear."""
        lines = tuple(
            Line.of(Span(part, Style(n % 2)) for n, part in enumerate(line.split("**")))
            for line in text.splitlines()
        )
        time = datetime(2027, 1, 5, tzinfo=UTC)
        found = read_post(game, Post(game.seat(author), time, lines, True, game.roster))
        if all(isinstance(item, Understood) for item in found):
            return "; ".join(game.named(str(item.action)) for item in found)
        return None

    return actions


@pytest.mark.parametrize(
    ("author", "text", "means"),
    [
        ("Ana", "Cop: Hal", "investigate Hal"),
        ("Ana", "N1: Hal", "investigate Hal"),
        ("Ana", "Hal is scummy, so I'd like to check him, please", "investigate Hal"),
        ("Cyd", "kill Bob", "shoot Bob"),
        ("Cyd", "cancel that, holstering", "pass"),
        ("Cyd", "shoot Bob, and then shoot Hal N2", "shoot Bob"),
        ("Hal", "**Ivy kills Bob**", "kill Bob by Ivy"),
        ("Hal", "**Kill: Ana** (Ivy performs it)", "kill Ana by Ivy"),
        ("Ana", "Hal's vote was odd. Inspect Hal.", "investigate Hal"),
        ("Hal", "Ivy: kill Cyd", "kill Cyd by Ivy"),
        ("Hal", "Have Ivy kill Cyd. Good night!", "kill Cyd by Ivy"),
        ("Hal", "kill Cyd (Ivy)", "kill Cyd by Ivy"),
        ("Hal", "Kill Cyd. Let Ivy handle this one for us.", None),
        ("Hal", "I shoot Cyd, Ivy tracks Ana", None),
        ("Ana", "Inspect Hal. Ivy as a spare.", None),
        ("Ana", "Inspect Hal. Bob is town to me.", "investigate Hal"),
        ("Hal", "Kill Ana (I'm carrying it)", "kill Ana"),
        ("Ana", "If I investigate a godfather, what do I get?", ""),
        ("Hal", "**Vote: Bob**", None),
        ("Hal", "**Kill Ana**\nTomorrow I will open with\n**Vote: Bob**", None),
        ("Hal", "**FoS: Bob**", None),
        ("Ana", "Check Hal, or maybe Ivy", None),
        ("Ana", "Not Hal tonight, Ivy", None),
        ("Bob", "Kindly mark me as V/LA until Friday", "vla"),
        ("Hal", "Who worries me most? Bob.", None),
    ],
)
def test_a_private_message(read, author, text, means):
    assert read(author, text) == means
