"""The one parser for actions."""

from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulewright import Action, Bare, FreeText, Names, Pick, Seat, Unclear, parse_action, usage


class Vote(Action):
    target: Seat


class Swap(Action):
    one: Seat
    other: Seat


class Say(Action):
    words: FreeText


class Cast(Action):
    verb_optional = True
    spell: Annotated[str, Pick("spell", lambda state, seat: ["Fire Ball", "Fire", "Vote Rigging"])]
    targets: Annotated[tuple[Seat, ...], Bare("on")] = ()
    power: int = 1
    quietly: bool = False
    hand: Literal["left", "right"] = "right"


KINDS = (Vote, Swap, Say, Cast)
PLAYERS = ["Dan", "Dani", "Søren", "Big Mo", "Big", "Mo", "Onyx", "Power", "Smith, J."]


def parse(text):
    names = Names({name: name for name in PLAYERS} | {"tidecaller": "Dani"})
    return parse_action(text, KINDS, None, "Mo", names)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("vote dan", Vote(target="Dan")),
        ("VOTE  soren", Vote(target="Søren")),
        ("vote bigmo", Vote(target="Big Mo")),
        ("vote @tide", Vote(target="Dani")),
        ("vote myself", Vote(target="Mo")),
        ("vote smith, j.", Vote(target="Smith, J.")),
        ("swap big mo dan", Swap(one="Big Mo", other="Dan")),
        ("swap big, mo", Swap(one="Big", other="Mo")),
        ('swap "Big" Mo', Swap(one="Big", other="Mo")),
        ("say  Hello,  there", Say(words="Hello,  there")),
        ("fire ball on dan and dani", Cast(spell="Fire Ball", targets=("Dan", "Dani"))),
        ("fire on dan and quietly", Cast(spell="Fire", targets=("Dan",), quietly=True)),
        ("fire on", Cast(spell="Fire", targets=("Onyx",))),
        ("vote rigging", Cast(spell="Vote Rigging")),
        ("power 3 fire dan hand l", Cast(spell="Fire", targets=("Dan",), power=3, hand="left")),
        ("cast fire power quietly", Cast(spell="Fire", targets=("Power",), quietly=True)),
    ],
)
def test_words_are_read_as_an_action(text, action):
    assert parse(text) == action


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("vote da", '"da" could be Dan or Dani'),
        ("vote Sren", 'Did you mean "Søren"?'),
        ("vtoe Dan", 'Did you mean "vote"?'),
        ("cast vote rgiging", 'Did you mean "Vote Rigging"?'),
        ("swap Dan", "Write: swap ONE OTHER"),
        ("vote Dan twice", '"twice" is more than'),
        ("cast fire hand middle", "left or right"),
        ("", "lacks its verb"),
    ],
)
def test_a_near_miss_is_refused_with_a_suggestion(text, says):
    with pytest.raises(Unclear) as unclear:
        parse(text)
    assert says in unclear.value.reason


seats = st.sampled_from(PLAYERS)
casts = st.builds(
    Cast,
    spell=st.sampled_from(["Fire Ball", "Fire", "Vote Rigging"]),
    targets=st.lists(seats, max_size=3).map(tuple),
    power=st.integers(-9, 99),
    quietly=st.booleans(),
)


@given(casts | st.builds(Swap, one=seats, other=seats))
def test_an_action_is_read_back_from_its_own_words(action):
    assert parse(str(action)) == action


def test_equal_actions_are_one_key():
    assert len({Vote(target="Dan"), Vote(target="Dan")}) == 1


def test_usage_comes_from_the_fields():
    assert usage(Cast) == "[cast] SPELL [on TARGETS] [power N] [quietly] [hand HAND]"


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("TCT", "Tin Can Telephone"),
        ("mothman", "xXMothmanXx"),
        ("tin telephone", "Tin Can Telephone"),
        ("Dr Oolnog", "Dr. Oolong"),
        ("for Mothy", "xXMothmanXx"),
    ],
)
def test_a_name_may_be_written_for_short(typed, means):
    players = Names(["Tin Can Telephone", "xXMothmanXx", "Dr. Oolong"])
    assert parse_action(f"vote {typed}", KINDS, None, "Dr. Oolong", players) == Vote(target=means)


def test_a_slip_of_the_gms_is_only_suggested():
    with pytest.raises(Unclear, match="Did you mean"):
        parse_action("vote Dr Oolnog", KINDS, None, "gm", Names(["Dr. Oolong"]))
