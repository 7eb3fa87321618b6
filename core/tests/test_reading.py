"""The reader, on a ruleset that tells it nothing, and on one with a phrasebook."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, ClassVar
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright as rw
from rulewright import GM, Action, Bare, FreeText, Line, Pick, Post, Span, Style, Target
from rulewright.toolkit.reading import Phrasebook, read_post

SPELLS = ("Frost Nail", "Warm Hands")


class Attack(Action):
    target: Target
    with_: Annotated[str | None, Pick("weapon", lambda state, seat: ["Rapier", "Boat Hook"])] = None


class Cast(Action):
    verb_optional = True
    spell: Annotated[str, Pick("spell", lambda state, seat: SPELLS)]
    target: Annotated[Target | None, Bare("on")] = None


class Bid(Action):
    coins: int


class Dodge(Action):
    pass


class Next(Action):
    pass


class Toast(Action):
    words: FreeText


class Order(Action):
    by = "gm"
    foe: Annotated[str, Pick("foe", targets=True)]
    deed: Attack | Dodge


@dataclass
class State:
    done: list[str] = field(default_factory=list)


class Harbour(rw.Ruleset[State]):
    """Everything is allowed, but for a bid of over 100."""

    actions = (Attack, Cast, Bid, Dodge, Next, Toast, Order, rw.Advance)

    def start(self, setup, table) -> State:
        self.seats = table.seats
        return State()

    def targets(self, state):
        return ["Red Baron", "Dock Rat 1", "Dock Rat 2"]

    def waiting_on(self, state):
        return [*self.seats, GM]

    def moves(self, state, seat):
        return [Dodge(), Next(), *(Attack(target=foe) for foe in self.targets(state))]

    def check(self, state, seat, action):
        if isinstance(action, Bid) and action.coins > 100:
            raise rw.Refused("Nobody has so much.")

    def apply(self, state, seat, action, table):
        state.done.append(str(action))

    def view(self, state, seat):
        return {"done": state.done}

    def outcome(self, state):
        return None


class Slang(Phrasebook[State]):
    words: ClassVar = {"bid": "offer, stump up", "attack with Boat Hook": "gaff"}
    unspoken = ("bid", "attack")


class SlangyHarbour(Harbour):
    def phrasebook(self):
        return Slang


def game_of(ruleset):
    return rw.Game.new(ruleset, {"players": [{"name": "Ana"}, {"name": "Bartholomew"}]}, seed=1)


def line_of(text):
    if text.startswith(">"):
        return Line.of([Span(text[1:], Style.QUOTE)])
    return Line.of(Span(part, Style(n % 2)) for n, part in enumerate(text.split("**")))


def read(text, author="Ana", game=None):
    """The actions, or `?` and the guess."""
    game = game or game_of(Harbour)
    lines = tuple(map(line_of, text.split("\n")))
    time = datetime(2027, 1, 4, tzinfo=UTC)
    items = read_post(game, Post(game.seat(author), time, lines, False, game.roster))
    if doubts := [item for item in items if isinstance(item, rw.Unclear)]:
        assert doubts == items
        return f"? {'; '.join(doubts[0].guess)}".strip()
    return "; ".join(game.named(str(item.action)) for item in items)


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("attack Red Baron", "attack Red Baron"),
        ("I'll attack the baron with my rapier!", "attack Red Baron with Rapier"),
        ("Ana draws her rapier and lunges at the second rat.", "attack Dock Rat 2 with Rapier"),
        ("She glares at rat 1. **Frost Nail on the Baron**", "cast Frost Nail on Red Baron"),
        ("Hit the Baron with Frost Nail", "cast Frost Nail on Red Baron"),
        ("Bart is hurt, so I cast Warm Hands on him", "cast Warm Hands on Bartholomew"),
        ("Action: attack\nTarget: Rat 1", "attack Dock Rat 1"),
        ("bidding five, then dodging", "bid 5; dodge"),
        ("dodge bid 3", "dodge; bid 3"),
        ("I'll bid 3 rather than dodge", "bid 3"),
        ("atack the Baron", "attack Red Baron"),
        ("/bid 500", "bid 500"),
        ("toast the king, and all who sail", "toast the king, and all who sail"),
        ("Next time, Baron!\nattack Red Baron", "attack Red Baron"),
        ("next", "next"),
        ("Attack rat 1.\n\nEDIT: make that rat 2", "attack Dock Rat 2"),
        ("Attack rat 1\nno wait, dodge instead", "dodge"),
        ("Attack rat 1\nEDIT: also bid 3", "attack Dock Rat 1; bid 3"),
        ("Attack the Baron, is he in reach?", "attack Red Baron"),
        ("rapier on rat 2", "attack Dock Rat 2 with Rapier"),
        ("Ana thumps the Baron with the boat hook.", "attack Red Baron with Boat Hook"),
        ("I spend this round dodging", "dodge"),
        ("She winces while she **casts Warm Hands on Bart**.", "cast Warm Hands on Bartholomew"),
        ("Ana says a prayer and attacks the Baron.", "attack Red Baron"),
        ("Attack rat 1\nEDIT: rat 2, I mean, who bit me", "attack Dock Rat 2"),
        ("Frost Nial on the Barron\nFrost Nail on the Baron", "cast Frost Nail on Red Baron"),
    ],
)
def test_what_is_clear_is_read(text, means):
    assert read(text) == means


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("attach the Baron", "attack Red Baron"),
        ("Frost Nial on the Baron", "cast Frost Nail on Red Baron"),
        ("Attack the Baron if he is still up", "attack Red Baron"),
        ("Attack the Baron when he lands", "attack Red Baron"),
        ("Last turn:\nAttack the Baron", "attack Red Baron"),
        ("Attack the Baron or rat 1", "attack Red Baron"),
        ("Attack the Baron\nscratch that", "attack Red Baron"),
        ("Maybe dodge", "dodge"),
        ("**Defenestrate the Baron**", "attack Red Baron"),
        ("My move:\n> Frost Nail on the Baron", "cast Frost Nail on Red Baron"),
        ("bid 3\nattack the rat", ""),
        ("attack Bart's friend", "attack Bartholomew"),
        ("same as last time", ""),
        ("the left one", ""),
        ("Ana once attacked the Baron.", "attack Red Baron"),
        ("Ana ducks low and dodges the spray.", "dodge"),
    ],
)
def test_a_doubt_holds_back_the_whole_post_and_comes_with_a_guess(text, guess):
    assert read(text) == f"? {guess}".strip()


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("Attack the Baron, or possibly rat 1", "attack Red Baron"),
        ("Attack the Baron. Perhaps rat 1.", "attack Red Baron"),
        ("Attack the Baron. If he has fled, rat 2.", "attack Red Baron"),
        ("Attack the Baron so long as he stays", "attack Red Baron"),
        ("Attack the Baron\nEDIT: hold on", "attack Red Baron"),
        ("Attack the Baron\nEDIT: swap that to rat 2", "attack Dock Rat 2"),
        ("bid 3 and the rest on whatever", "bid 3"),
        ("Ana attacks the Baron.\n((bid 3))", "attack Red Baron; bid 3"),
        ("Boat hook out, and dodge", "dodge"),
        ("She counts out ten coins, then dodges.", "dodge"),
        ("bid 3, then rat 2", "bid 3"),
        ("Attack the man Bart insulted", "attack Bartholomew"),
    ],
)
def test_what_is_left_over_beside_an_action_is_not_lost(text, guess):
    assert read(text) == f"? {guess}"


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("Could you have Ana dodge for me?", "dodge"),
        ("GM, please handle this round for me", ""),
        ("/summon a kraken", ""),
        ("Ana tries to bribe the rat.", ""),
        ("hitting whoever needs it", ""),
        ("hit the one who bit me", ""),
        ("Whatever Bart thinks is wise", ""),
        ("The Baron again", "attack Red Baron"),
        ("This is what **Frost Nail** is for", "cast Frost Nail"),
    ],
)
def test_a_post_about_acting_is_never_passed_over(text, guess):
    assert read(text) == f"? {guess}".strip()


@pytest.mark.parametrize(
    "text",
    [
        '"Attack the Baron!" she cries.',
        "Should I attack the Baron?",
        "I will not attack the Baron.",
        "I could dodge and then attack the Baron",
        "Bart, attack the Baron",
        "Bartholomew attacks the Baron",
        "I attacked the Baron last round",
        "I'll cast Frost Nail next turn",
        "I was going to cast Frost Nail, but no.",
        "Dodging is for cowards",
        "That Frost Nail hurt",
        "Spells:\n- Frost Nail\n- Warm Hands",
        "> attack Red Baron\nGood idea.",
        "Next time, Baron!",
        "hang on do i have to dodge",
        "You bar the door, I attack the Baron. Agreed?",
        "If he moves next round I cast Frost Nail",
        "Ana circles round and menaces the Baron. Move to follow.",
        "Could you explain Frost Nail, please?",
        "Somebody attack the Baron please",
        "So far:\n- Red Baron: hurt\n- Dock Rat 1: fine\n- Dock Rat 2: fine",
        "/me yawns",
    ],
)
def test_talk_holds_nothing(text):
    assert read(text) == ""


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("I stump up 7", "bid 7"),
        ("Ana gaffs the Baron", "attack Red Baron with Boat Hook"),
        ("The Baron.", "attack Red Baron"),
        ("The Baron gets my attack", "attack Red Baron"),
        ("Which one was hurt? Baron.", "? attack Red Baron"),
        ("Who has my coat? bar it", ""),
    ],
)
def test_a_phrasebook_adds_words(text, means):
    assert read(text, game=game_of(SlangyHarbour)) == means


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("The tide turns. The Red Baron attacks Ana.", "order Red Baron attack Ana"),
        (
            "Rat 1 bites Bart, and rat 2 dodges!",
            "order Dock Rat 1 attack Bartholomew; order Dock Rat 2 dodge",
        ),
        ("order Red Baron dodge", "order Red Baron dodge"),
        ("**Baron: attack @Ana**", "order Red Baron attack Ana"),
        ("+order Red Baron attack Zed", "?"),
        ("Baron: you shall not pass", ""),
        ("The Baron attacked Ana.", ""),
        ("If you run, the Baron attacks Ana.", ""),
        ("advance\nnote keep an eye on Ana\nreplace Ana Zed", ""),
    ],
)
def test_the_gm_gives_only_clear_orders(text, means):
    assert read(text, GM) == means


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("Attack the Baron (provisional)", "? attack Red Baron"),
        ("Dodge. Though you choose, really.", "? dodge"),
        ("Dodge, Bartholomew", "? dodge"),
        ("Attack the Baron if I can reach him", "? attack Red Baron"),
        ("Attack the Baron if I can", "attack Red Baron"),
        ("I want to attack the Baron but it feels rash", "? attack Red Baron"),
        ("Attack anyone but the Baron", "?"),
        ("I swim under the pier", "?"),
        ("I agree with all of that", ""),
        ("Sky Hammer on Bartholomew", "?"),
        ("Ana rings the harbour bell. That's my move.", "?"),
        ('>Attack Red Baron\n"Have at you!"', "? attack Red Baron"),
        ("Bid 1.5k", "bid 1500"),
    ],
)
def test_a_post_that_wavers_or_has_no_verb_of_the_game(text, means):
    assert read(text) == means


def test_a_rulesets_own_reading_comes_first_and_never_sees_the_gms_posts():
    class Own(Harbour):
        def read_post(self, state, post):
            assert post.seat != GM
            return [Bid(coins=1)] if "penny" in post.lines[0].text else None

    game = game_of(Own)
    assert [read(text, game=game) for text in ("a penny", "dodge")] == ["bid 1", "dodge"]
    assert read("a penny", GM, game) == ""


WORDS = """attack cast bid dodge toast Frost Nail Baron rat 1 ² Ana Bart me him with on and or
    if not EDIT: instead ** " ? . , : ( - -> @""".split()


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*WORDS, "\n", "\n>"]), max_size=14))
def test_reading_changes_nothing_and_is_the_same_every_time(words):
    game, text = game_of(Harbour), " ".join(words)
    before = game.snapshot()
    assert read(text, game=game) == read(text, game=game)
    assert game.snapshot() == before


CHATTER = "well Bart I would say the tide is high barn Barron frots nail dogde whatever , . ? !"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(CHATTER.split()), max_size=5))
def test_the_quick_glance_changes_no_verdict(words):
    text = " ".join(words)
    glanced = read(text)
    with patch("rulewright.toolkit.reading.verdict.is_only_chatter", return_value=False):
        assert read(text) == glanced
