"""Posts as players write them."""

from datetime import UTC, datetime

import pytest

from rulewright import Line, Post, Refused, Span, Style, Unclear, Understood
from rulewright.toolkit.reading import read_post


@pytest.fixture
def read(lay):
    lamp = {"name": "St. Elmo's Lamp", "kind": "active item", "active": "hurt target 1"}
    game = lay(lamp, Bo="Ogre Monk")

    def line(text):
        if text.startswith(">"):
            return Line.of([Span(text[1:], Style.QUOTE)])
        return Line.of(Span(part, Style(n % 2)) for n, part in enumerate(text.split("**")))

    def actions(text):
        lines = tuple(map(line, text.splitlines()))
        post = Post(game.seat("Ana"), datetime.now(UTC), lines, False, game.roster)
        found = read_post(game, post)
        for doubt in (item for item in found if isinstance(item, Refused)):
            raise doubt
        found = [item.action if isinstance(item, Understood) else item for item in found]
        return [game.named(str(each)) for each in found]

    return actions


@pytest.mark.parametrize(
    ("post", "actions"),
    [
        ("play wasp\nuse wasp on bo\nattack the host", "play Wasp; use Wasp on Bo; attack Host"),
        ("I play Wasp, then attack Bo's Ogre.", "play Wasp; attack Bo Ogre"),
        ("Play Tea and tap Tea; attack @Bo directly!", "play Tea; tap Tea; attack Bo"),
        ("1. Summon: Nun\n2) swap with Nun", "play Nun; switch Nun"),
        ("Well met. I'll activate my Overdrive on Bo’s Monk.", "overdrive on Bo Monk"),
        ("She grins: **play Wasp**. **Attack Bo** with all her might", "play Wasp; attack Bo"),
        ("I **attack** Bo's active character", "attack Bo active"),
        ("tap St. Elmo's Lamp on Bo", "tap St. Elmo's Lamp on Bo"),
        ("The Ogre annoys Bo too. Attack it.", "attack Bo Ogre"),
        ("**BLOCK!**", "block"),
        ("Standing order: best", "order best"),
        ("always dodge", "order dodge"),
        ("> attack Bo\ndodge", "dodge"),
        ("play Wasp, Nun and Tea", "play Wasp; play Nun; play Tea"),
        ("discard Tea & Sling", "discard Tea; discard Sling"),
        ("Okay, I'm playing Nun as an assist and attacking Bo", "play Nun; attack Bo"),
        ("Draw, play Wasp -> attack Bo, end turn", "play Wasp; attack Bo"),
        ("attack Bo's Ogre with my Knight", "attack Bo Ogre"),
        ("My Knight attacks the Host", "attack Host"),
        ("use Knight's overdrive on Bo", "overdrive on Bo"),
        ("activate Wasp's ability targeting Bo", "use Wasp on Bo"),
        ("tap the lamp on Bo", "tap St. Elmo's Lamp on Bo"),
        ("tap Sling on my active", "tap Sling on Ana active"),
        ("swap Knight for Nun", "switch Nun"),
        ("swap Nun with Knight", "switch Nun"),
        ("I choose to block pls 🙏", "block"),
        ("gonna try to dodge :pray:", "dodge"),
        ("Always a pleasure. Draw your own conclusions.", ""),
        (
            "I play Wasp. Knight uses Overdrive on Bo's Monk! Then I attack Bo.",
            "play Wasp; overdrive on Bo Monk; attack Bo",
        ),
        ("Should I block or dodge?", ""),
        ("I won't attack Bo", ""),
        ("Blocking is for cowards, players", ""),
    ],
)
def test_a_post_is_read(read, post, actions):
    assert "; ".join(read(post)) == actions


@pytest.mark.parametrize(
    "post",
    [
        "play Wsap",
        "block if she rolls high",
        "play Wasp\nattack Bo's Orge",
        "Ha: **play Wsap**",
        "Playing Wsap\nattack Bo",
        "attack Bo with Sling",
        "If she rolls high, block",
    ],
)
def test_a_near_miss_or_a_condition_is_never_guessed(read, post):
    with pytest.raises(Unclear):
        read(post)
