"""The blocks that draw a game: in the text formats, and on their way through a save."""

import json

import pytest

from rulewright import (
    Card,
    Cards,
    Lineup,
    Meter,
    Panel,
    Report,
    StatBlock,
    Text,
    Voter,
    Votes,
    Wagon,
)
from rulewright.blocks import block_from_json, block_to_json
from rulewright.builtin.chat import bbcode, markdown
from rulewright.report.terminal import as_text

HAND = Cards(
    [
        Card("Ember", "Deals 3.", "spell", "2 mana", state="playable"),
        Card("Wall", meters=[Meter("HP", 1, 4)], state="spent", note="ready in 2 turns"),
    ],
    "Hand",
)
FIGHT = Lineup(
    [
        StatBlock("Ana", [Meter("HP", 5, 10), Meter("EN", 1, 2)], "friend", stats=[("Agility", 3)]),
        StatBlock("Orc", [Meter("HP", 0, 4, "down")], "foe", fallen=True),
        StatBlock("Imp", side="foe", about="far off", tags=["hidden"]),
    ]
)
POST = "https://forum.example/t?p=1#p_1"
COUNT = Votes([Wagon("Bo", 3, [Voter("Ana", "×2", POST), Voter("Cy")])], "Day 1", 4, ["Bo"])


def test_a_panel_comes_back_from_json_as_it_was():
    panel = Panel("You", [HAND, FIGHT, COUNT, Panel("More", [Text("x", "death")])], yours=True)
    back = block_from_json(json.loads(json.dumps(block_to_json(panel))))
    assert as_text([back]) == as_text([panel])
    assert back.yours and back.blocks[1].members[0].meters[1].reading == "1/2"


def test_cards_say_what_can_be_played():
    assert markdown.render(Report([HAND], {})).splitlines() == [
        "**Hand**",
        "- Ember (spell, 2 mana) [playable]: Deals 3.",
        "- Wall (1/4 HP) [not now: ready in 2 turns]",
    ]


def test_a_lineup_tells_friend_from_foe_and_hides_secret_numbers():
    lines = [" ".join(line.split()) for line in markdown.messages([FIGHT])[0].splitlines()]
    assert f"Ana {'█' * 10}{'░' * 10} 5/10 1/2 EN" in lines
    assert f"Orc {'░' * 20} down foe, †" in lines
    assert lines[-2:] == ["- Ana: Agility 3", "- Imp: far off, foe, hidden"]


def test_bare_names_share_a_line():
    assert as_text([Lineup([StatBlock("Ana"), StatBlock("Bo")], "Alive")]) == "Alive: Ana, Bo"


def test_a_vote_links_to_its_post():
    report = Report([COUNT], {})
    assert f"- Bo (3): [Ana](<{POST}>) ×2, Cy\n- Not voting (1): Bo" in markdown.render(report)
    assert f"• Bo (3): [url={POST}]Ana[/url] ×2, Cy" in bbcode.render(report)
    assert "- Bo (3): Ana ×2, Cy" in as_text([COUNT])


@pytest.mark.parametrize(
    ("link", "drawn"),
    [("javascript:alert(1)", "Ana"), ("https://a/>)[b]", "[Ana](<https://a/%3E%29%5Bb%5D>)")],
)
def test_a_link_cannot_carry_markup(link, drawn):
    votes = Votes([Wagon("Bo", 1, [Voter("Ana", link=link)])])
    assert markdown.messages([votes]) == [f"- Bo (1): {drawn}"]


def test_a_long_wagon_of_links_is_cut_between_them():
    voters = [Voter(f"P{number}", link=POST) for number in range(200)]
    messages = markdown.messages([Votes([Wagon("Bo", 200, voters)])])
    assert max(map(len, messages)) <= 2000
    assert sum(message.count(f"](<{POST}>)") for message in messages) == 200


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("See https://a.example/my_game~1.", "See <https://a.example/my_game~1>."),
        ("https://a.example/**b**", r"<https://a.example/>\*\*b\*\*"),
        ("https://a.example/@everyone", "<https://a.example/>@\u200beveryone"),
        ("[free](https://a.example)", r"[free\](<https://a.example>)"),
    ],
)
def test_an_address_in_markdown_gets_no_backslash(text, drawn):
    assert markdown.messages([Text(text)]) == [drawn]
